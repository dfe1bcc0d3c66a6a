"""A checkout's build on a real SLURM. test_package.py builds an article there."""

import pytest

import srnlab
from tests.forked import forked_python
from tests.project import SMALL, Project, execute
from tests.workflow.cluster import HAS_CLUSTER, ON_CLUSTER

pytestmark = pytest.mark.slow
ONE_PAPER = ["--config", "papers=harris_elman", "corpora={anbn: null}"]


@pytest.mark.skipif(not HAS_CLUSTER, reason="no test cluster is up; .ci/slurm starts one")
def test_a_cluster_run_gives_the_local_weights(built, tmp_path):
    project = Project.checkout(tmp_path, SMALL)
    command = [forked_python(), "-m", "snakemake", "--configfile", "config.yaml", *ONE_PAPER]
    output = execute([*command, *ON_CLUSTER], tmp_path).stdout
    assert output.count("has been submitted with SLURM jobid") == 7  # the trivial steps stay local
    for name in ("training", "pronouns", "claims"):
        ours, local = (
            srnlab.table(f"harris_elman/fitted/{name}", p.data) for p in (project, built)
        )
        assert ours.equals(local)
    assert set(srnlab.table("claims", project.data).paper) == {"harris_elman"}
    assert "Nothing to be done" in execute([*command, "--cores", "1"], tmp_path).stdout


def test_a_path_that_a_cluster_cannot_use_is_refused_with_advice(built, tmp_path):
    project = built.copy(tmp_path / "with space")
    output = project.run("--profile", "profiles/slurm", "--config", "seeds=11", check=False).stdout
    assert "Move the environment and the project to a plain path" in output

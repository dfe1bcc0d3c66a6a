"""A checkout's build on a real SLURM. test_package.py builds an article there."""

import pytest

import srnlab
from tests.project import SMALL, Project
from tests.workflow.cluster import HAS_CLUSTER, ON_CLUSTER

pytestmark = pytest.mark.slow
TRAINING = "data/harris_elman/fitted/blocks/0-9/training.parquet"


@pytest.mark.skipif(not HAS_CLUSTER, reason="no test cluster is up; .ci/slurm starts one")
def test_a_cluster_run_gives_the_local_weights(built, tmp_path):
    project = Project.checkout(tmp_path, SMALL)
    assert project.run(TRAINING, *ON_CLUSTER).stdout.count("submitted with SLURM jobid") == 2
    for name in ("training", "margins"):
        table = f"harris_elman/fitted/blocks/0-9/{name}"
        assert srnlab.table(table, project.data).equals(srnlab.table(table, built.data))
    assert "Nothing to be done" in project.run(TRAINING).stdout


def test_a_path_that_a_cluster_cannot_use_is_refused_with_advice(built, tmp_path):
    project = built.copy(tmp_path / "with space")
    output = project.run("--profile", "profiles/slurm", "--config", "seeds=11", check=False).stdout
    assert "Move the environment and the project to a plain path" in output

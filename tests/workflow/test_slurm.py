"""The build on a real SLURM. `.ci/run` starts one with `.ci/slurm`."""

import os
import sys

import pytest

import srnlab
from tests.project import SMALL, Project, execute
from tests.workflow.article import assert_article_is_right, write_article

pytestmark = pytest.mark.workflow
# The test cluster keeps no accounts, so the plugin's default polling through sacct would hang.
POLLING = ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "3"]
ONE_PAPER = ["--config", "papers=harris_elman", "corpora={anbn: null}"]


needs_cluster = pytest.mark.skipif(
    "SRNLAB_TEST_SLURM" not in os.environ, reason="no test cluster is up; .ci/slurm starts one"
)


@needs_cluster
def test_an_article_builds_on_a_cluster(tmp_path):
    write_article(tmp_path)
    command = [sys.executable, "-m", "srnlab", "run", "--configfile", "config.yaml"]
    always = ["--config", "depends_on=null"]
    output = execute([*command, *always, "--profile", "profiles/slurm", *POLLING], tmp_path).stdout
    assert "rule_article_drawing" in output  # the folder of its job's log
    assert_article_is_right(tmp_path, tmp_path / "config.yaml")


@needs_cluster
def test_a_cluster_run_gives_the_local_weights(built, tmp_path):
    project = Project.checkout(tmp_path, SMALL)
    command = [sys.executable, "-m", "snakemake", "--configfile", "config.yaml", *ONE_PAPER]
    output = execute([*command, "--profile", "profiles/slurm", *POLLING], tmp_path).stdout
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

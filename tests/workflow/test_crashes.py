"""After a crash the same command resumes, keeps what was finished, and gives the same weights."""

import contextlib
import os
import signal
import subprocess
import time

import psutil
import pytest

import srnlab
from tests.project import TINY, TRAINING, Project, assert_all_end, execute, with_files_up_to

pytestmark = pytest.mark.slow
LONG = "1500, target_accuracy: null, error_clip: 1"
CONFIG = TINY.replace("block_size: 2", "block_size: 1").replace("40", LONG)


@pytest.fixture(scope="module")
def first_seed_done(tmp_path_factory):
    project = Project.checkout(tmp_path_factory.mktemp("crashes"), CONFIG)
    project.run(TRAINING, "--config", "seeds=1")
    return project


@pytest.fixture
def project(first_seed_done, tmp_path):
    return first_seed_done.copy(tmp_path / "copy")


def second_training_job(process):
    for _ in range(3000):
        for child in psutil.Process(process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                line = child.cmdline()
                if "srnlab.jobs" in line and any("kirov_frank_train" in word for word in line):
                    return child
        time.sleep(0.02)
    pytest.fail("the job never started")


def assert_resumes(project, kept):
    project.run(TRAINING)
    assert kept.items() <= project.networks().items()
    expected = srnlab.train("kirov_frank/author/backward", 1, project.root / "config.yaml")
    assert (
        srnlab.load("kirov_frank/author/backward", 1, project.data).weight_hash()
        == expected.weight_hash()
    )
    assert not list(project.data.rglob(".partial-*"))


@pytest.mark.parametrize("victim", ["terminal", "job", "snakemake"])
def test_an_interrupted_run_resumes(project, victim):
    kept = project.networks()
    with subprocess.Popen(
        project.command(TRAINING),
        cwd=project.root,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        # Tests that a shell started in the background would pass on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        job = second_training_job(process)
        started = psutil.Process(process.pid).children(recursive=True)
        if victim == "terminal":
            os.killpg(process.pid, signal.SIGINT)
        elif victim == "job":
            job.kill()
        else:
            process.kill()
    assert process.returncode != 0
    assert_all_end(started)
    assert project.networks() == kept
    if victim == "snakemake":
        assert "--unlock" in project.run(TRAINING, check=False).stdout
        project.run("--unlock")
    assert_resumes(project, kept)


def test_a_run_that_cannot_write_a_whole_file_resumes(project):
    kept = project.networks()
    failed = execute(with_files_up_to(30_000, project.command(TRAINING)), project.root, check=False)
    assert "File too large" in failed.stdout
    assert project.networks() == kept
    assert_resumes(project, kept)

import fcntl
import gc
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from tests.forked import forked_python, serving
from tests.project import SMALL, Project, execute
from tests.workflow.browser import headless_chromium

OF_A_NOTEBOOK = "module://matplotlib_inline.backend_inline"
LONGEST_FILES = {"docs", "examples", "own_paper", "package", "slurm"}

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores
gc.set_threshold(100_000)  # as in a job: most objects come from imports, and are no garbage
settings.register_profile("quick", deadline=None, max_examples=40, derandomize=True, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    stack.enter_context(serving())


def pytest_collection_modifyitems(items):
    """Begin with the longest files, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in LONGEST_FILES)


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """A small whole build, in a checkout whose path would trip careless quoting. Read only.

    SRNLAB_TEST_BUILD names a folder in which several runs of pytest on one source share it.
    """
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent
    shared = Path(os.environ.get("SRNLAB_TEST_BUILD", shared))
    project, log = Project(shared / "Bob's runs" / "é"), shared / "first-run.log"
    with (shared / "built.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # one worker builds it for all
        if not log.exists():
            assert not project.root.exists(), "the build has failed in an earlier test"
            Project.checkout(project.root, SMALL, pictures="full")
            run = execute(project.command(), project.root, MPLBACKEND=OF_A_NOTEBOOK)
            log.write_text(run.stdout, "utf-8")
    project.first_output = log.read_text("utf-8")
    return project


@pytest.fixture
def moved(built, tmp_path):
    """That build under another path, free to be changed."""
    return built.copy(tmp_path / "moved")


@pytest.fixture(scope="module")
def browser():
    """One for each file of tests. While Playwright runs, no other event loop can."""
    with headless_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="module")
def general_kernel():
    """Train every size with one kernel. The tuned one takes three seconds to compile for each."""
    from srnlab.engine import learners

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learners, "Learner", learners.BatchLearner)
        yield


@pytest.fixture
def forked_user_code(monkeypatch):
    """Spare the process of a user's code its imports."""
    monkeypatch.setattr(sys, "executable", forked_python())


@pytest.fixture
def saved(tmp_path):
    def save(text, name="file.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save

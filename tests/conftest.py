import fcntl

import pytest
from hypothesis import settings

from tests.project import SMALL, Project

OF_A_NOTEBOOK = "module://matplotlib_inline.backend_inline"

settings.register_profile("quick", deadline=None, max_examples=40, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """A small whole build, in a checkout whose path would trip careless quoting. Read only."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent
    project, log = Project(shared / "Bob's runs" / "é"), shared / "first-run.log"
    with (shared / "built.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # one worker builds it for all
        if not log.exists():
            checkout = Project.checkout(project.root, SMALL, small_pictures=False)
            run = checkout.run(MPLBACKEND=OF_A_NOTEBOOK)
            log.write_text(run.stdout, "utf-8")
    project.first_output = log.read_text("utf-8")
    return project


@pytest.fixture
def moved(built, tmp_path):
    """That build under another path, free to be changed."""
    return built.copy(tmp_path / "moved")


@pytest.fixture
def saved(tmp_path):
    def save(text, name="file.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save

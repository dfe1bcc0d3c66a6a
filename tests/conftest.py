import pytest
from hypothesis import settings

from tests.project import SMALL, Project

settings.register_profile("quick", deadline=None, max_examples=40, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A small whole build, in a checkout whose path would trip careless quoting. Read only."""
    project = Project.checkout(tmp_path_factory.mktemp("built") / "Bob's runs" / "é", SMALL)
    project.first_output = project.run().stdout
    return project


@pytest.fixture
def moved(built, tmp_path):
    """That build under another path, free to be changed."""
    return built.copy(tmp_path / "moved")

"""Training a stored network again."""

import pytest

import srnlab
from tests.project import Project

STUDIES = ["corpora/anbn/cells/hidden_units-3", "harris_elman/fitted", "kirov_frank/author/mixed"]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return Project.with_cache_of("61ed22e", tmp_path_factory.mktemp("old"))


@pytest.mark.parametrize("study", STUDIES)
def test_checkpoints_pass_through_the_stored_network_and_go_on(old, study):
    stored = srnlab.load_all(study, old.data)[1]
    last = stored.training.epochs
    found = srnlab.checkpoints(stored, epochs=[0, last, last + 1])
    assert [net.weight_hash() == stored.weight_hash() for net in found.values()] == [
        False,
        True,
        False,
    ]
    assert found[last + 1].training.epochs == last + 1


def test_only_the_network_as_it_was_stored_can_be_trained_again(old, tmp_path):
    stored = srnlab.load(STUDIES[0], 0, old.data)
    with pytest.raises(srnlab.InputError, match="training is not stored"):
        srnlab.checkpoints(stored.replace(b_hidden=0), epochs=[1])
    with pytest.raises(srnlab.InputError, match="its own seed and settings"):
        srnlab.checkpoints(stored, epochs=[1], learning_rate=0.5)
    edited = old.copy(tmp_path / "copy")
    other = srnlab.load(STUDIES[0], 0, edited.data)
    edited.edit(f"data/{STUDIES[0]}/corpus/train.csv", "0.5", "50")
    with pytest.raises(srnlab.InputError, match="takes another course"):
        srnlab.checkpoints(other, epochs=[1])

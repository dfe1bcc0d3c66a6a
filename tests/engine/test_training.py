import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srnlab.config.loading import load_config
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Run, cyclic_stage
from srnlab.inspection.verify import committed_hashes

CONFIG = load_config()


def train_study(study, seeds, changes):
    kind = CONFIG.kind_of(study)
    return [kind.start(study, kind.changed_settings(study, changes), s).finish() for s in seeds]


def outcome(**changes):
    return train_study("kirov_frank/author/backward", [0], changes)[0]


def test_training_stops_at_the_first_epoch_that_reaches_the_target():
    result = outcome()
    assert result.status == "converged"
    assert result.curve.test_accuracy[-1] >= 0.8 > result.curve.test_accuracy[:-1].max()
    assert result.curve.presented[-1] == 500 * result.epochs


def test_the_cap_and_the_target_change_only_where_training_stops():
    whole, capped = outcome(target_accuracy=None, max_epochs=40), outcome(max_epochs=3)
    assert (whole.status, whole.epochs, capped.status, capped.epochs) == (
        "finished",
        40,
        "capped",
        3,
    )
    assert np.array_equal(np.array(whole.curve)[:, :3], capped.curve)


def test_a_network_that_blows_up_is_marked_and_stopped():
    result = outcome(learning_rate=50)
    assert (result.status, result.epochs) == ("diverged", 1)


@pytest.mark.parametrize("study", sorted({study for study, _ in committed_hashes()}))
def test_the_committed_hashes_are_those_of_todays_code(study):
    for result in train_study(study, [0, 19], {}):
        assert result.network.weight_hash() == committed_hashes()[study, result.seed]


def test_every_default_network_has_a_committed_hash():
    names = CONFIG.study_names()
    assert set(committed_hashes()) == {(name, seed) for name in names for seed in range(20)}


@given(st.lists(st.sampled_from([0, 1e-3, 0.1, 1, 1, 7]), min_size=1, max_size=30).filter(any))
def test_draws_follow_the_weights(weights):
    weights = np.array(weights, float)
    counts = np.bincount(Sampler(weights).draw(Stream("test"), 100_000), minlength=len(weights))
    expected = 100_000 * weights / weights.sum()
    assert (np.abs(counts - expected) <= 6 * np.sqrt(expected)).all()


def test_streams_depend_on_their_name_alone():
    assert np.array_equal(Stream("a", 1).words(5), Stream("a", 1).words(5))
    assert not np.array_equal(Stream("a", 1).words(5), Stream("a", 2).words(5))
    draws = Stream("a").uniform(0.5, 10_000)
    assert -0.5 <= draws.min() < -0.49
    assert 0.49 < draws.max() < 0.5


def test_a_cycle_pauses_at_the_first_end_of_an_example_after_each_mark():
    class Recorder(list):
        def learn(self, order):
            self.extend(order)
            return float(len(order))

        def network(self):
            return outcome(max_epochs=1).network

    seen = Recorder()
    curve = (
        Run(seen, 0, [cyclic_stage(seen, np.array([2, 3, 4]), [1, 2, 9, 10, 20], 20)])
        .finish()
        .curve
    )
    assert list(curve.presented) == [2, 9, 11, 20]
    assert seen == [0, 1, 2, 0, 1, 2, 0]

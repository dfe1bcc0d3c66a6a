"""Models from elsewhere, and experiments on them."""

import copy
import json
import pickle
import tracemalloc

import numpy as np
import pytest

import srnlab
from srnlab import InputError, TrainingWarning, measure
from tests.project import ROOT

LAYERS = json.loads((ROOT / "tests/fixtures/torch-layers.json").read_text())
STUDY = "kirov_frank/author/backward"


@pytest.fixture(scope="module")
def net():
    return srnlab.train(STUDY, 0)


def brought_in(name, **changes):
    layer = LAYERS[name]
    options = {
        "inputs": "abc",
        "outputs": "xy",
        "nonlinearity": "relu" if name == "relu" else "tanh",
    }
    return srnlab.from_torch(layer["rnn"] | changes, layer["readout"], **options)


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_gives_what_pytorch_gave(name):
    np.testing.assert_allclose(
        brought_in(name).run("abcacbba").output, LAYERS[name]["outputs"], atol=1e-6
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"weight_ih_l1": 0}, "more than one layer"),
        ({"weight_ih_l0_reverse": 0}, "two directions"),
        ({"weight_hr_l0": 0}, "a projection"),
        ({"weight_ih_l0": np.zeros((16, 8))}, "3 one-hot inputs"),
    ],
)
def test_a_layer_that_cannot_be_run_is_refused_by_name(changes, message):
    with pytest.raises(InputError, match=message):
        brought_in("lstm", **changes)


class Shuffled:
    """A user's own class: a network written out, with its symbols in another order."""

    inputs, outputs = "FB10", "N10"

    def __init__(self, net):
        self.net, self.initial_state = net, np.zeros(net.hidden_units)

    def step(self, states, inputs):
        net = self.net
        return np.tanh(states @ net.w_recurrent.T + net.w_input.T[3 - inputs] + net.b_hidden)

    def read_out(self, states):
        return (states @ self.net.w_output.T)[:, ::-1]


@pytest.mark.parametrize("name", ["errors", "rates", "packing", "influence"])
def test_a_users_class_measures_like_the_network_that_it_copies(net, name):
    ours, theirs = (getattr(measure, name)(m, "backward") for m in (net, Shuffled(net)))
    np.testing.assert_allclose(
        ours.select_dtypes("number"), theirs.select_dtypes("number"), atol=1e-6
    )


def test_a_machine_recalls_strings_of_any_length_and_has_no_gradient_to_separate_by():
    two_stores = srnlab.machine("independent")
    assert (measure.errors(two_stores, "mixed", lengths=[3, 14], max_strings=50).error == 0).all()
    assert measure.separation(two_stores, lengths=[4]).score.isna().all()


def test_noise_is_seeded_and_has_its_size(net):
    inputs = np.zeros((4000, 1), int)
    first, again, other = (srnlab.perturb(net, 0.1, seed=s).states(inputs) for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert (first - net.states(inputs)).std() == pytest.approx(0.1, rel=0.02)
    quiet, noisy = (measure.errors(net, "backward", 5, noise=sd).error.mean() for sd in (0, 1))
    assert noisy > quiet + 0.1


def test_a_lesion_is_the_same_as_cutting_a_units_weights(net):
    alive = ~np.isin(np.arange(20), [3, 7])
    cut = net.replace(w_recurrent=net.w_recurrent * alive, w_output=net.w_output * alive)
    lesioned = measure.errors(net, "backward", 6, lesion=[3, 7]).error.tolist()
    assert lesioned == measure.errors(cut, "backward", 6).error.tolist()
    assert lesioned != measure.errors(net, "backward", 6).error.tolist()


def test_own_examples_are_scored_by_position():
    rows = measure.errors(srnlab.machine("stack"), examples=[("01BB", "NN10"), ("11BB", "NN10")])
    assert rows.set_index("position").error.to_dict() == {3: 0, 4: 0.5}


def test_patching_the_whole_state_follows_the_donor_and_patching_none_does_not(net):
    whole, none = (measure.patching(net, "backward", rows) for rows in (np.eye(20), np.zeros(20)))
    assert (set(whole.follows), set(none.follows)) == ({1}, {0})


def test_the_fixed_points_of_one_unit_are_those_of_its_equation():
    unit = srnlab.Network(
        w_input=[[0, 0.05, -0.05]], w_recurrent=[[2]], w_output=[[1]], inputs="abc", outputs="x"
    )
    rows = measure.fixed_points(unit, "a").sort_values("hidden_1")
    assert rows.hidden_1.tolist() == pytest.approx([-0.957504, 0, 0.957504], abs=1e-6)
    assert rows.real.tolist() == pytest.approx(2 * (1 - rows.hidden_1**2), abs=1e-6)
    assert rows.kind.tolist() == ["attractor", "repeller", "attractor"]


def test_checkpoints_are_the_networks_that_shorter_trainings_give(net):
    stages = srnlab.checkpoints(STUDY, 0, epochs=[0, 2, net.training.epochs])
    shorter = [srnlab.train(STUDY, 0, max_epochs=epochs) for epochs in (0, 2)]
    assert [each.weight_hash() for each in stages.values()] == [
        each.weight_hash() for each in (*shorter, net)
    ]
    assert [each.training.status for each in (*shorter, net)] == [
        "untrained",
        "capped",
        "converged",
    ]
    assert net.training.curve.test_accuracy.iloc[-1] >= 0.8


def test_a_network_comes_back_whole_and_immutable(net, tmp_path):
    coded = net.replace(input_codes=np.eye(4)[::-1], output_activation="softmax")
    for number, original in enumerate([net, coded], 1):
        original.save(path := tmp_path / f"{number}.npz")
        assert np.load(path)["format_version"] == 3
        for twin in (
            srnlab.load(path),
            copy.deepcopy(original),
            pickle.loads(pickle.dumps(original)),
        ):
            assert np.array_equal(twin.run("01BB").output, original.run("01BB").output)
            assert not twin.w_input.flags.writeable
            assert repr(twin.training) == repr(original.training)
    assert coded.training is None


def test_a_notebook_shows_a_users_symbols_as_text():
    net = srnlab.Network(
        w_input=[[1]], w_recurrent=[[0]], w_output=[[1]], inputs=["<b>"], outputs="x"
    )
    for html in (net._repr_html_(), net.run(["<b>"])._repr_html_()):
        assert "&lt;b&gt;" in html


def test_divergence_warns_and_names_no_winner():
    with pytest.warns(TrainingWarning, match="diverged.*Lower learning_rate"):
        blown = srnlab.train(STUDY, learning_rate=5)
    assert blown.run("0B").symbols == ["", ""]
    assert (measure.errors(blown, "backward", 2).error == 1).all()


def test_a_late_collapse_is_flagged_and_clipping_prevents_it():
    long = {"max_epochs": 1500, "target_accuracy": None}
    with pytest.warns(TrainingWarning, match="collapsed"):
        assert srnlab.train(STUDY, **long).training.collapsed
    clipped = srnlab.train(STUDY, error_clip=1, **long).training
    assert not clipped.collapsed
    assert clipped.curve.test_accuracy.tail().mean() > 0.9


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda net: srnlab.fit(net, [("0B", "N0")], learning_rate="0.1"), "learning_rate must"),
        (lambda net: srnlab.fit(net, ["0B"]), "example 1 must be a pair"),
        (lambda net: srnlab.fit(net, [("0B", "N0")], train_bias=5), "True or False"),
        (lambda net: net.run(101), "text or a list"),
        (lambda net: net.replace(b_hidden=None), "b_hidden"),
        (lambda net: net.replace(w_inputs=0), "Did you mean 'w_input'"),
        (lambda net: net.save("mine.txt"), "must end in .npz"),
        (lambda net: measure.errors(net, "sideways"), "unknown task"),
        (lambda net: measure.errors(net, "backward", lesion=[20]), "from 0 to 19"),
        (lambda net: measure.errors({}, "backward"), "empty"),
        (lambda net: measure.packing(brought_in("gru")), "about recall"),
        (lambda net: measure.rates("net"), "is no model"),
        (lambda net: srnlab.examples("mixed", [200], max_strings=10**9), "Lower max_strings"),
        (lambda net: srnlab.machine("stack", 10**9), "at most 10,000"),
        (lambda net: brought_in("gru", weight_hh_l0=[[1, 2], [3]]), "rows of one length"),
        (lambda net: brought_in("gru", weight_ih_l0=[[1, 2], [3]]), "weight_ih_l0"),
        (lambda net: measure.patching(net, "backward", [[1, 2], [3]]), "rows of one length"),
        (lambda net: measure.errors(net, examples=[("0B", "N0")], ignore=["N"]), "one symbol"),
        (
            lambda net: srnlab.plot.errors(measure.errors(net, "backward", 2), ["seed"]),
            "one column",
        ),
        (lambda net: srnlab.checkpoints(STUDY, epochs=[-1]), "whole number"),
        (lambda net: srnlab.plot.errors(measure.rates(net)), "needs a table with the columns"),
    ],
)
def test_a_mistake_raises_an_input_error(net, mistake, message):
    with pytest.raises(InputError, match=message):
        mistake(net)


def test_the_band_of_an_error_rate_stays_between_0_and_1(net):
    rows = measure.errors({0: net, 1: srnlab.perturb(net, 1)}, "backward", 4)
    [band] = srnlab.plot.errors(rows).axes[0].collections
    heights = band.get_paths()[0].vertices[:, 1]
    assert (heights.min(), heights.max()) == (0, 1)


def test_influence_on_long_strings_takes_little_memory(net):
    tracemalloc.start()
    rows = measure.influence(net, "backward", sequences=["01" * 100 + "B" * 50] * 60)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(rows) == 250 * 250
    assert peak < 250e6  # all the changed strings at once would take 1,800 MB

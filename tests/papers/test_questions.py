"""Each direct test says yes to a system with the property, and no to one without it."""

import numpy as np
import pandas as pd
import pytest

from srnlab.config.loading import load_config
from srnlab.engine.model import Subject
from srnlab.kirov_frank.extensions.controls.answers import answers
from srnlab.kirov_frank.extensions.controls.questions import Questions, joined_parts
from srnlab.kirov_frank.machines import machine
from srnlab.kirov_frank.probes.cantor import cantor_network
from srnlab.kirov_frank.probes.packing import densest, packing
from srnlab.kirov_frank.probes.rates import rates
from srnlab.kirov_frank.probes.separation import separation
from srnlab.kirov_frank.probes.systems import Glued, Register, SharedStore
from srnlab.kirov_frank.probes.trials import Trials
from srnlab.kirov_frank.training import untrained_network

RECALL = load_config().kirov_frank
SETTINGS = RECALL.settings("printed")


@pytest.fixture(scope="module")
def networks():
    def trained(task):
        outcomes = [
            RECALL.start(f"kirov_frank/printed/{task}", SETTINGS, s).finish() for s in range(10)
        ]
        return {each.seed: each.network for each in outcomes}

    return {task: trained(task) for task in ("forward", "backward", "mixed")}


@pytest.fixture(scope="module")
def tables(networks):
    questions = Questions(SETTINGS, brief=True)
    parts = [
        *questions.of_machines(),
        *questions.of_built_systems(networks["forward"], networks["backward"]),
    ]
    for task, trained in networks.items():
        untrained = {seed: untrained_network(SETTINGS, task, seed) for seed in trained}
        states = {"trained": trained, "untrained": untrained}
        parts += questions.of_networks(task, states)
    return joined_parts(parts)


def test_each_rule_passes_its_controls(tables):
    found = answers(tables.get, SETTINGS)
    assert found.on_positive.tolist() == found.on_lifelike.tolist() == ["yes", "yes"]
    assert found.on_negative.tolist() == ["no", "no"]
    assert set(found.on_untrained) <= {"no", "undecided"}
    assert "undecided" not in set(found.answer)


def test_the_fractal_answer_counts_the_networks_that_pass_in_either_subspace(tables):
    rows = tables["packing"].copy()
    is_searched = rows.state.eq("trained") & rows.task.ne("mixed") & rows.dimensions.eq(1)
    rows.loc[is_searched, "searched_bits"] = np.where(rows.seed[is_searched] < 2, 2.5, 1)
    evidence = answers((tables | {"packing": rows}).get, SETTINGS).evidence[0]
    assert "0 of 20 networks pass 2 bits" in evidence
    assert "that a search finds, 4 of 20 do" in evidence


def relabelled(tables, name, source, target):
    """The tables, with one state's rows copied over another's."""
    rows = tables[name]
    return tables | {
        name: pd.concat(
            [rows[rows.state != target], rows[rows.state == source].assign(state=target)]
        )
    }


def test_networks_with_two_stores_would_get_yes(tables):
    assert (
        answers(relabelled(tables, "separation", "glued", "trained").get, SETTINGS).answer[1]
        == "yes"
    )


@pytest.mark.parametrize(
    ("source", "target"), [("shared", "glued"), ("glued", "shared"), ("glued", "untrained")]
)
def test_an_answer_is_withheld_when_a_control_fails(tables, source, target):
    found = answers(relabelled(tables, "separation", source, target).get, SETTINGS).iloc[1]
    assert found.answer == "undecided"
    assert "did not pass its controls" in found.evidence


def test_nine_networks_decide_nothing(tables):
    fewer = {
        name: rows.query("seed < 9") if "seed" in rows else rows for name, rows in tables.items()
    }
    assert set(answers(fewer.get, SETTINGS).answer) == {"undecided"}


@pytest.mark.parametrize(("base", "length"), [(2, 6), (3, 4)])
def test_an_expansion_packs_a_string_into_one_dimension_and_a_register_one_symbol(base, length):
    subjects = {"stack": machine("stack", base), "register": Register(base, length)}
    rows = packing(subjects, Trials(base, length, "backward"))
    assert densest(rows, []).density.tolist() == pytest.approx(
        np.log2(base) * np.array([length, 1])
    )


class Rebased(Subject):
    """The same system, with its state in another basis."""

    def __init__(self, inner, basis):
        self.inner, self.basis, self.back = inner, basis, np.linalg.inv(basis)
        self.inputs, self.outputs = inner.inputs, inner.outputs
        self.initial_state = inner.initial_state @ basis

    def step(self, states, inputs):
        return self.inner.step(states @ self.back, inputs) @ self.basis

    def read_out(self, states):
        return self.inner.read_out(states @ self.back)


def test_separation_is_unchanged_by_a_skewed_basis(networks):
    glued = Glued(networks["forward"][0], networks["backward"][0])
    skew = np.eye(41) + np.random.default_rng(0).normal(0, 0.25, (41, 41))
    assert np.linalg.cond(skew) > 20
    scores = separation({0: glued, 1: Rebased(glued, skew)}, 2, delays=[2]).score
    assert scores.tolist() == pytest.approx([1, 1], abs=0.02)


def test_the_search_finds_a_store_that_the_principal_axes_miss(networks):
    """Stretching an unimportant direction makes it the first component, and changes no recall."""
    network, trials = networks["backward"][0], Trials(2, 6, "backward")
    states = network.states(trials.strings)[:, -1]
    faint = np.linalg.svd(states - states.mean(axis=0))[2][7]
    gain = 1.5 * states.var(axis=0).sum() ** 0.5 / (states @ faint).std()
    rows = packing({0: Rebased(network, np.eye(20) + gain * np.outer(faint, faint))}, trials, True)
    assert rows.bits[0] < 0.3 < 0.7 < rows.searched_bits[0]


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_the_search_finds_the_whole_string_in_a_network_built_to_be_fractal(direction):
    rows = packing({0: cantor_network(direction)}, Trials(2, 6, direction), searched=True)
    assert rows.bits[0] < 1.5
    assert rows.searched_bits[0] == pytest.approx(6)


@pytest.mark.parametrize("direction", ["forward", "backward"])
@pytest.mark.parametrize("delay", [0, 2])
def test_gradients_by_backpropagation_agree_with_finite_differences(networks, direction, delay):
    forward, backward = networks["forward"][0], networks["backward"][0]
    inputs = Trials(2, 4, direction).inputs
    for subject in (backward, Glued(forward, backward), SharedStore(backward, [4])):
        start = subject.states(inputs[:, : 4 - delay])[:, -1]
        outputs, pullback = subject.with_pullback(inputs[:, 4 - delay :], start)
        expected, by_differences = Subject.with_pullback(subject, inputs[:, 4 - delay :], start)
        weights = np.random.default_rng(0).normal(size=outputs.shape)
        weights[:, :delay] = 0
        np.testing.assert_allclose(outputs, expected)
        np.testing.assert_allclose(pullback(weights), by_differences(weights), atol=2e-3)


@pytest.mark.parametrize(
    ("name", "direction", "factors"),
    [
        ("stack", "backward", [0.5, 2, 0]),
        ("queue", "forward", [1, 2, 0]),
        ("pointer", "forward", [0.5, 1, 1]),
    ],
)
def test_the_rates_of_a_machine_are_those_of_its_equations(name, direction, factors):
    row = rates({0: machine(name)}, Trials(2, 4, direction)).iloc[0]
    assert [row.push, row.waiting, row.recalled] == pytest.approx(factors)

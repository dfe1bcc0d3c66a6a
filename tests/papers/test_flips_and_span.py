"""The flip map and the span formula, on systems whose answers are known."""

import math
from itertools import product

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

import srnlab
from srnlab import InputError, measure
from srnlab.analysis.similarity import kappa
from srnlab.kirov_frank.probes.span import Formula, with_majority


def plain_formula(p, string, direction, asked):
    """The formula for one answer, written out term by term."""
    length, x = len(string), {i: 2 * symbol - 1 for i, symbol in enumerate(string, 1)}

    def a(position):
        due = position if direction == "forward" else length + 1 - position
        return 1 / (1 + math.exp(-(p.span - due) / p.softness))

    blur = sum(
        (1 - a(i))
        * (p.decay ** (length - i) + p.first * (i <= 2))
        * (p.plain + p.alternating * (-1) ** abs(i - asked))
        * x[i]
        for i in x
    )
    return a(asked) * x[asked] + (1 - a(asked)) * (p.bias + blur)


class Answering:
    """Keeps the string whole, and answers by `leaning(string, direction, position asked for)`."""

    inputs, outputs = "01BF", "01N"
    initial_state = np.zeros(4)  # the string as a number, its length, the F and the B cues

    def __init__(self, leaning):
        self.leaning = leaning

    def step(self, states, inputs):
        is_symbol = inputs < 2
        stored = np.where(is_symbol, 2 * states[:, 0] + inputs, states[:, 0])
        return np.column_stack([stored, states[:, 1:] + np.c_[is_symbol, inputs == 3, inputs == 2]])

    def read_out(self, states):
        outputs = np.tile([0.0, 0, -9], (len(states), 1))
        for output, (stored, length, f, b) in zip(outputs, states.astype(int), strict=True):
            if f or b:
                string = [int(bit) for bit in f"{stored:0{length}b}"]
                case = ("forward", f) if f else ("backward", length + 1 - b)
                output[1] = self.leaning(string, *case)
        return outputs


def as_map(rows):
    return rows.pivot(index="position", columns="changed", values="share").to_numpy()


@pytest.mark.parametrize("alphabet_size", [2, 3])
def test_a_perfect_store_gives_a_diagonal(alphabet_size):
    rows = measure.flips(srnlab.machine("independent", alphabet_size), length=5)
    for _, one_way in rows.groupby("direction"):
        np.testing.assert_array_equal(as_map(one_way), np.eye(5))


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_the_map_is_that_of_flipping_each_string_by_hand(direction):
    net = srnlab.train("kirov_frank/author/mixed", 0, max_epochs=8)

    def answers(string):
        given = net.run("".join(map(str, string)) + direction[0].upper() * 4).symbols[4:]
        return np.array(given if direction == "forward" else given[::-1])

    expected = np.zeros((4, 4))
    for string, i in product(product((0, 1), repeat=4), range(4)):
        flipped = [*string[:i], 1 - string[i], *string[i + 1 :]]
        expected[:, i] += (answers(string) != answers(flipped)) / 16
    assert not np.allclose(expected, expected.T)
    np.testing.assert_allclose(as_map(measure.flips(net, direction, length=4)), expected)


@pytest.mark.parametrize(
    ("direction", "truth"),
    [
        ("forward", Formula(2.2, 0.4, 0.05, 0.7, 0, 0.4, -0.05)),
        ("backward", Formula(3.7, 0.8, -0.03, 0.75, 0.5, 0.2, 0.25)),
    ],
)
def test_the_fit_recovers_the_parameters_of_data_made_by_the_formula(direction, truth):
    model = Answering(lambda *answer: plain_formula(truth, *answer))
    row = measure.span(model, direction).iloc[0]
    assert row[list(Formula._fields)].tolist() == pytest.approx(truth, abs=1e-4)
    assert (row.kappa, row.flips_r) == pytest.approx((1, 1))
    assert np.isnan(row.majority_kappa)


def test_mistakes_of_another_kind_are_not_foreseen():
    def by_parity(string, direction, asked):
        is_wrong = asked > 1 and sum(string) % 2
        return (2 * string[asked - 1] - 1) * (-1 if is_wrong else 1)

    rows = measure.span(dict.fromkeys("abc", Answering(by_parity)), "forward")
    assert rows.seed.tolist() == ["a", "b", "c"]
    assert (rows.kappa < 0.3).all()
    assert (rows.majority_kappa == 1).all()


def test_a_network_that_recalls_nothing_gets_no_fit():
    rows = measure.span(srnlab.train("kirov_frank/author/mixed", 0, max_epochs=0))
    assert rows[["span", "kappa"]].isna().all(axis=None)
    with pytest.raises(InputError, match="two symbols"):
        measure.span(srnlab.machine("stack", 3))


def test_the_majority_leaves_out_the_network_that_it_foresees():
    marks = ["xx..", "x.x.", "x..x", "xx.."]
    rows = pd.DataFrame({"direction": "forward", "kappa": 0.0, "mistakes": marks})
    # The others' majorities are x..., xx.., xx.. and x...
    assert with_majority(rows).majority_kappa.tolist() == pytest.approx([0.5, 0, 0, 0.5])


def test_kappa_agrees_with_statsmodels():
    one, noise = np.random.default_rng(0).random((2, 200)) < [[0.3], [0.2]]
    other = one ^ noise
    assert kappa(one, other) == pytest.approx(cohens_kappa(pd.crosstab(one, other)).kappa)


def test_interleaved_recall_is_tested_with_switches_of_the_cue():
    class Committed:
        """Keeps to its first cue, so that it fails only when the cue switches."""

        store = srnlab.machine("independent")
        inputs, outputs = store.inputs, store.outputs
        initial_state = np.append(store.initial_state, 0)

        def step(self, states, inputs):
            cue = np.where(states[:, -1] > 0, states[:, -1], inputs * (inputs >= 2)).astype(int)
            return np.c_[self.store.step(states[:, :-1], np.where(cue, cue, inputs)), cue]

        def read_out(self, states):
            return self.store.read_out(states[:, :-1])

    assert (measure.errors(Committed(), "mixed", 4).query("recall == 1").error == 0).all()
    rows = measure.errors(Committed(), "interleaved", 4)
    assert set(rows.recall) == {1}
    assert rows.error.max() > 0.2
    assert (measure.errors(Committed.store, "interleaved", 4).error == 0).all()


@pytest.mark.parametrize("task", ["interleaved", "extended"])
@pytest.mark.parametrize(
    "name", ["flips", "span", "packing", "rates", "depletion", "influence", "running_sums"]
)
def test_no_measure_gives_another_tasks_table_under_this_name(name, task):
    with pytest.raises(InputError, match=f"cannot test {task} recall"):
        getattr(measure, name)(srnlab.machine("independent"), task)

"""Each method is first proved on the idealized machines, where the answer is known."""

import pytest

from srnlab.analysis.memory import decoding
from srnlab.kinds.kirov_frank.controls.method_checks import machine_tables
from srnlab.recall.machines import Independent, Machine, machine
from srnlab.recall.probes import Probe, interleaved_tables


@pytest.fixture(scope="module")
def machines():
    return machine_tables(2, 9, 0.05)


def influence(machines, model, direction):
    rows = machines["machine_maps"].query(f"model == '{model}' and direction == '{direction}'")
    return rows.pivot(index="position", columns="step", values="influence")


def test_influence_halves_with_each_place_of_the_expansion(machines):
    halves = [2.0**-k for k in range(1, 7)]
    assert influence(machines, "queue", "forward")[6].tolist() == halves
    assert influence(machines, "stack", "backward")[6].tolist() == halves[::-1]


def test_depletion_erases_a_recalled_symbol_and_a_pointer_does_not(machines):
    assert influence(machines, "depleting", "forward").loc[2, 8:9].tolist() == [2**-5, 0]
    assert influence(machines, "pointer", "forward").loc[2, 7:].tolist() == [2**-5] * 6


def test_the_fair_contrast_is_1_for_every_pointer_and_0_for_full_depletion(machines):
    retained = machines["machine_memory"].groupby("model").past_retained.max()
    assert retained[["pointer", "pointer_queue"]].tolist() == pytest.approx([1, 1])
    assert retained[["stack", "queue", "depleting"]].tolist() == [0, 0, 0]
    assert 0 < retained["independent"] < 0.5


def test_what_each_method_can_tell_apart(machines):
    checks = machines["method_checks"].groupby("question", sort=False)
    can = [set(rows.method[rows.tells_apart]) for _, rows in checks]
    assert can[0] == {
        "similarity fit",
        "off-diagonal fit",
        "influence map",
        "decoding map",
        "learned fractal",
    }
    assert can[1] == {"extended recall", "fair contrast", "influence map"}
    assert can[2] == can[1] | {"decoding map"}
    assert not can[3] & {"extended recall", "interleaved recall"}


def test_a_store_that_commits_to_its_first_cue_pays_for_switching():
    class Committing(Independent):
        def finish(self, state, cue):
            x1, x2, y = super().finish(state, cue)
            return (0 * x1, x2, y) if cue == "F" else (x1, 0 * x2, y)

    tables = interleaved_tables({0: machine("independent"), 1: Machine(Committing)}, 2, 6)
    free, costly = tables["switch_cost"].switch_cost
    assert free == 0
    assert costly > 0.3
    assert (tables["interleaved"].query("switches == 0").error == 0).all()


def test_noise_hides_a_trace_that_is_too_faint_to_use():
    strings = Probe(2, 6, "forward").strings
    states = (strings * [1, 1, 1, 1, 1e-4, 0])[:, None, :]
    folds = strings[:, ::2].sum(axis=1) % 2 * 2 + strings[:, 1::2].sum(axis=1) % 2
    assert decoding(states, strings, folds, 1e-7)[:, 0] == pytest.approx([1] * 5 + [0.5], abs=0.05)
    assert decoding(states, strings, folds, 0.05)[:, 0] == pytest.approx(
        [1] * 4 + [0.5] * 2, abs=0.05
    )

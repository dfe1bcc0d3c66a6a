"""Each probe of the state is first proved on the idealized machines, where the answer is known."""

import pytest

import srnlab
from srnlab import measure
from srnlab.analysis.memory import decoding
from srnlab.kirov_frank.probes.contrast import contrast
from srnlab.kirov_frank.probes.trials import Trials


def influence(model, direction, alphabet_size=2):
    rows = measure.influence(srnlab.machine(model, alphabet_size), direction)
    return rows.pivot(index="position", columns="step", values="influence")


def test_influence_shrinks_with_each_place_of_the_expansion():
    halves = [2.0**-k for k in range(1, 7)]
    assert influence("queue", "forward")[6].tolist() == halves
    assert influence("stack", "backward")[6].tolist() == halves[::-1]
    thirds = influence("queue", "forward", 3)[6]
    assert (thirds / thirds.shift()).dropna().tolist() == pytest.approx([1 / 3] * 5)


def test_depletion_erases_a_recalled_symbol_and_a_pointer_does_not():
    assert influence("depleting", "forward").loc[2, 8:9].tolist() == [2**-5, 0]
    assert influence("pointer", "forward").loc[2, 7:].tolist() == [2**-5] * 6


def test_the_fair_contrast_is_1_for_every_pointer_and_0_for_full_depletion():
    names = ["pointer", "pointer_queue", "queue", "depleting", "independent"]
    machines = {name: srnlab.machine(name) for name in names}
    *exact, independent = contrast(machines, Trials(2, 6, "forward")).past_retained
    assert exact == pytest.approx([1, 1, 0, 0])
    assert 0 < independent < 0.5


def test_noise_hides_a_trace_that_is_too_faint_to_use():
    trials = Trials(2, 6, "forward")
    states = (trials.strings * [1, 1, 1, 1, 1e-4, 0])[:, None, :]
    for noise, readable in ((1e-7, 5), (0.05, 4)):
        accuracy = decoding(states, trials.strings, trials.folds, noise)[:, 0]
        assert accuracy == pytest.approx([1] * readable + [0.5] * (6 - readable), abs=0.05)

"""The model of running sums, and the network that is built to be fractal."""

import numpy as np
import pytest

import srnlab
from srnlab import measure
from srnlab.errors import InputError
from srnlab.kirov_frank.probes.cantor import cantor_network
from srnlab.kirov_frank.probes.running_sums import _CANDIDATES, _best_few
from srnlab.kirov_frank.probes.systems import Register


@pytest.mark.parametrize(
    ("way", "decay"), [("forward", 0.4), ("backward", 0.4), ("backward", -0.4)]
)
def test_the_built_network_recalls_and_only_its_use_shows_the_fractal(way, decay):
    network = cantor_network(way, decay)
    assert (measure.errors(network, way, range(1, 9)).error == 0).all()
    [first] = measure.packing(network, way).query("dimensions == 1").itertuples()
    assert first.bits < 1 < first.used_bits == pytest.approx(6)


@pytest.mark.parametrize(
    ("model", "way", "wanted"),
    [
        (srnlab.machine("stack"), "backward", [0.5, 1]),
        (srnlab.machine("queue"), "forward", [1, 0.5]),
        (cantor_network("backward", -0.4), "backward", [-0.4, 1]),
        (cantor_network("forward"), "forward", [1, 0.4]),
    ],
)
def test_the_sum_of_a_known_system_is_recovered(model, way, wanted):
    assert measure.running_sums(model, way).loc[0, ["decay", "intake"]].tolist() == wanted
    agreement = measure.substitution(model, way).set_index("code").agreement
    assert agreement["slots"] < 0.85 < agreement["sums"] == 1


def test_a_row_of_slots_recalls_well_and_is_no_four_running_sums():
    rows = measure.substitution(Register(2, 7))
    assert (rows.error == 0).all()
    assert (rows.agreement < 0.85).all()


def test_the_search_ends_among_sums_that_are_nearly_parallel():
    """A trace of the first symbol of the shortest strings alone takes four tiny decays to fit."""
    candidates = _CANDIDATES["sums"]
    wanted = np.eye(candidates.shape[1])[:, :1]
    chosen = candidates[_best_few(candidates, wanted, 4)].T
    assert chosen @ np.linalg.lstsq(chosen, wanted)[0] == pytest.approx(wanted, abs=1e-3)


def test_other_alphabets_are_refused_with_the_reason():
    with pytest.raises(InputError, match="two symbols"):
        measure.running_sums(srnlab.machine("stack", 3))

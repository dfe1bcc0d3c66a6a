"""Trying each method on the idealized machines, where the answer is known."""

import numpy as np
import pandas as pd

from srnlab.analysis.learning import responses, wrong_steps
from srnlab.analysis.similarity import distance_map
from srnlab.analysis.subjects import labelled
from srnlab.papers.kirov_frank.encoding import as_maps, map_fit, map_strings
from srnlab.papers.kirov_frank.machines import MACHINES, Machine
from srnlab.papers.kirov_frank.probes import Probe, interleaved_tables
from srnlab.papers.kirov_frank.tasks import CUE, example, recall_corpus

# Two machines are told apart when a statistic, all of which are of order 1, differs by this.
CLEAR_DIFFERENCE = 0.1

# Each method's statistic for how symbols are stored, and for what recall does to them.
_METHODS = {
    "similarity fit": ("stack_fit", "stack_fit"),
    "off-diagonal fit": ("stack_fit_off_diagonal", "stack_fit_off_diagonal"),
    "extended recall": ("second_error", "second_error"),
    "fair contrast": ("past_retained", "past_retained"),
    "influence map": ("influence_slope", "influence_kept"),
    "decoding map": ("decoding_slope", "decoded_after"),
    "learned fractal": ("stack_geometry", "stack_geometry"),
    "interleaved recall": ("switch_cost", "switch_cost"),
}
_STORAGE, _RECALL = 0, 1
_QUESTIONS = {
    "stack or queue": (("stack", "backward"), ("queue", "forward"), _STORAGE),
    "depletion or pointer, forward": (("depleting", "forward"), ("pointer", "forward"), _RECALL),
    "depletion or pointer, backward": (("depleting", "backward"), ("pointer", "backward"), _RECALL),
    "two stores or one": (("independent", "forward"), ("pointer", "forward"), _STORAGE),
}


def _second_error(machine: Machine, probe: Probe, direction: str) -> float:
    [other] = set(CUE) - {direction}
    cues = CUE[direction] * probe.length + CUE[other] * probe.length
    corpus = recall_corpus([example(s, cues) for s in probe.strings.tolist()], probe.base)
    wrong = wrong_steps(responses(machine, corpus), corpus).reshape(len(probe.strings), -1)
    return float(wrong[:, -probe.length :].mean())


def machine_tables(
    alphabet_size: int, max_length: int, noise: float, ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Every probe of every machine, in each direction that it can recall."""
    probes = {direction: Probe(alphabet_size, max_length, direction) for direction in CUE}
    stack_map = as_maps(ideal, "model")["stack"]
    maps, statistics = [], []
    for name, kind in MACHINES.items():
        machine = kind(alphabet_size)
        fit = map_fit(distance_map(machine, map_strings(alphabet_size, max_length)), stack_map)
        two_way = len(machine.directions) == 2
        switching = interleaved_tables({0: machine} if two_way else {}, alphabet_size, max_length)
        for direction in machine.directions:
            probe = probes[direction]
            tables = probe.tables({0: machine}, noise)
            row = tables["memory"].assign(
                stack_fit=fit[0],
                stack_fit_off_diagonal=fit[1],
                second_error=_second_error(machine, probe, direction) if two_way else np.nan,
                switch_cost=switching["switch_cost"].switch_cost.mean(),
            )
            maps.append(labelled(tables["memory_maps"], model=name, direction=direction))
            statistics.append(labelled(row, model=name, direction=direction))
    memory = pd.concat(statistics).drop(columns="seed")
    return {
        "machine_maps": pd.concat(maps).drop(columns="seed"),
        "machine_memory": memory,
        "method_checks": method_checks(memory),
    }


def method_checks(memory: pd.DataFrame) -> pd.DataFrame:
    known = memory.set_index(["model", "direction"])
    rows = []
    for method, statistics in _METHODS.items():
        for question, (one, other, aspect) in _QUESTIONS.items():
            statistic = statistics[aspect]
            a, b = known.at[one, statistic], known.at[other, statistic]
            apart = bool(abs(a - b) > CLEAR_DIFFERENCE)
            rows.append((method, question, statistic, one[0], a, other[0], b, apart))
    columns = ["method", "question", "statistic", "one", "one_value", "other", "other_value"]
    return pd.DataFrame(rows, columns=[*columns, "tells_apart"])

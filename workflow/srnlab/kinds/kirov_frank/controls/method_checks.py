"""Trying each method on the idealized machines, where the answer is known."""

import numpy as np
import pandas as pd

from srnlab.analysis.learning import responses, wrong_steps
from srnlab.analysis.similarity import distance_map
from srnlab.analysis.subjects import labelled
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.recall.encoding import map_fit, map_strings
from srnlab.recall.machines import AUTOMATA, Machine
from srnlab.recall.probes import Probe, interleaved_tables
from srnlab.recall.settings import Shape
from srnlab.recall.tasks import CUE, example, recall_corpus

# Two machines are told apart when a statistic, all of which are of order 1, differs by this.
CLEAR_DIFFERENCE = 0.1

# Each method's statistic for how symbols are stored, and for what recall does to them.
_METHODS = {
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
    corpus = recall_corpus([example(s, cues) for s in probe.strings.tolist()], probe.alphabet_size)
    wrong = wrong_steps(responses(machine, corpus), corpus).reshape(len(probe.strings), -1)
    return float(wrong[:, -probe.length :].mean())


def machine_tables(alphabet_size: int, max_length: int, noise: float) -> dict[str, pd.DataFrame]:
    """Put every probe to every machine, in each direction in which it can recall."""
    probes = {direction: Probe(alphabet_size, max_length, direction) for direction in CUE}
    maps, statistics, distances = [], [], {}
    for name, automaton in AUTOMATA.items():
        machine = Machine(automaton, alphabet_size)
        distances[name] = distance_map(machine, map_strings(alphabet_size, max_length))
        two_way = len(machine.directions) == 2
        switching = interleaved_tables({0: machine} if two_way else {}, alphabet_size, max_length)
        for direction in machine.directions:
            probe = probes[direction]
            tables = probe.tables({0: machine}, noise)
            row = tables["memory"].assign(
                second_error=_second_error(machine, probe, direction) if two_way else np.nan,
                switch_cost=switching["switch_cost"].switch_cost.mean(),
            )
            maps.append(labelled(tables["memory_maps"], model=name, direction=direction))
            statistics.append(labelled(row, model=name, direction=direction))
    memory = pd.concat(statistics).drop(columns="seed")
    return {
        "machine_maps": pd.concat(maps).drop(columns="seed"),
        "machine_memory": memory,
        "method_checks": method_checks(memory, distances),
    }


def method_checks(memory: pd.DataFrame, distances: dict[str, np.ndarray]) -> pd.DataFrame:
    """Say which methods tell which two machines apart.

    For the paper's own method, the statistic is each machine's fit to the first one's map.
    """
    known = memory.set_index(["model", "direction"])
    rows = []
    for question, (one, other, aspect) in _QUESTIONS.items():
        own, cross = (map_fit(distances[name], distances[one[0]]) for name, _ in (one, other))
        values = {
            "similarity fit": ("r", own[0], cross[0]),
            "off-diagonal fit": ("r_off_diagonal", own[1], cross[1]),
        } | {
            method: (names[aspect], known.at[one, names[aspect]], known.at[other, names[aspect]])
            for method, names in _METHODS.items()
        }
        rows += [
            (method, question, statistic, one[0], a, other[0], b, abs(a - b) > CLEAR_DIFFERENCE)
            for method, (statistic, a, b) in values.items()
        ]
    columns = ["method", "question", "statistic", "one", "one_value", "other", "other_value"]
    return pd.DataFrame(rows, columns=[*columns, "tells_apart"])


def run(files: Files, shape: Shape, noise: float) -> None:
    write_tables(files, machine_tables(shape.alphabet_size, shape.max_length, noise))

"""Measurements beyond the paper, of what a state holds before, during and after recall.

They take networks and idealized machines alike, so each can be tried where the answer is known.
"""

from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from srnlab.analysis.memory import decoding, influence
from srnlab.analysis.similarity import pearson
from srnlab.analysis.subjects import Subject, Subjects, grid, per_seed
from srnlab.recall.machines import machine
from srnlab.recall.tasks import input_symbols, recalled_positions, strings
from srnlab.recall.trials import PROBE_LENGTH, Trials

_MOST_INTERLEAVED = 64


class MemoryStatistics(NamedTuple):
    """The columns of `memory.csv`. "Before" and "after" are as in `Probe`."""

    influence_slope: float  # log2 of the factor by which influence grows with each position
    influence_kept: float  # the recalled symbols' influence after, as a share of theirs before
    decoding_slope: float  # accuracy for the string's second half minus its first, before
    decoded_before: float  # accuracy for the symbols that are recalled first, before
    decoded_after: float  # and once they have been recalled
    past_before: float  # the fair contrast: see `Probe._past_share`
    past_after: float
    past_retained: float  # past_after / past_before: 1 for a pointer, 0 for depletion
    queue_geometry: float  # r between the strings' distances here and in the queue, before
    stack_geometry: float


def _distances(states: np.ndarray) -> np.ndarray:
    """Give the distance between every two states."""
    return np.concatenate(
        [np.linalg.norm(states[n + 1 :] - one, axis=1) for n, one in enumerate(states)]
    )


class Probe(Trials):
    """Measures what the state holds of strings of one length, recalled in one direction.

    "Before" is the end of encoding. "After" is the paper's matched step: half the string has
    been recalled, and the next symbol is being given.
    """

    def __init__(self, alphabet_size: int, max_length: int, direction: str) -> None:
        super().__init__(alphabet_size, min(PROBE_LENGTH, max_length), direction)
        half = self.length // 2
        self.before, self.after = self.length - 1, self.length + half
        self.past, self.remainder = self.order[:half], self.order[half:]
        self._variants = [self._varied(self.past), self._varied(self.remainder)]
        self._in_queue = _distances(
            machine("queue", self.alphabet_size).states(self.strings)[:, -1]
        )
        self._in_stack = _distances(
            machine("stack", self.alphabet_size).states(self.strings)[:, -1]
        )

    def _varied(self, positions: np.ndarray) -> np.ndarray:
        """Give the inputs with every non-zero binary pattern added at these positions."""
        shifts = strings(2, len(positions), 2 ** len(positions))[1:]
        varied = np.repeat(self.inputs[None, :, : self.after + 1], len(shifts), axis=0)
        varied[:, :, positions] = (varied[:, :, positions] + shifts[:, None]) % self.alphabet_size
        return varied.reshape(-1, self.after + 1)

    def _past_share(self, subject: Subject, states: np.ndarray) -> np.ndarray:
        """Give, before and after, the past's share of the distances between strings.

        That is d(other past, same remainder) over itself plus d(same past, other remainder).

        A pointer machine also holds early symbols faintly, so a low share proves nothing. Only
        a fall of the share during recall shows depletion.
        """
        steps = [self.before, self.after]
        past, remainder = (
            np.linalg.norm(
                subject.states(varied)[:, steps].reshape(-1, *states[:, steps].shape)
                - states[:, steps],
                axis=-1,
            ).mean(axis=(0, 1))
            for varied in self._variants
        )
        return past / (past + remainder)

    def measure(self, subject: Subject, noise: float) -> tuple[np.ndarray, MemoryStatistics]:
        """Give the influence and decoding maps, as (positions, steps, 2), and their statistics."""
        states = subject.states(self.inputs)
        moved = influence(subject, self.inputs, self.length, self.alphabet_size)
        read = decoding(states, self.strings, self.folds, noise)
        half = self.length // 2
        with np.errstate(all="ignore"):
            past_before, past_after = self._past_share(subject, states)
            centred = np.arange(self.length) - (self.length - 1) / 2
            distances = _distances(states[:, self.before])
            statistics = MemoryStatistics(
                influence_slope=centred @ np.log2(moved[:, self.before]) / (centred @ centred),
                influence_kept=moved[self.past, self.after].sum()
                / moved[self.past, self.before].sum(),
                decoding_slope=read[-half:, self.before].mean() - read[:half, self.before].mean(),
                decoded_before=read[self.past, self.before].mean(),
                decoded_after=read[self.past, self.after].mean(),
                past_before=past_before,
                past_after=past_after,
                past_retained=past_after / past_before,
                queue_geometry=pearson(distances, self._in_queue),
                stack_geometry=pearson(distances, self._in_stack),
            )
        defined = MemoryStatistics(*(s if np.isfinite(s) else np.nan for s in statistics))
        return np.stack([moved, read], axis=-1), defined

    def tables(self, subjects: Subjects, noise: float) -> dict[str, pd.DataFrame]:
        measured = {seed: self.measure(subject, noise) for seed, subject in subjects.items()}
        cells = grid(position=range(1, self.length + 1), step=range(1, 2 * self.length + 1))
        return {
            "memory_maps": per_seed(measured, cells, ["influence", "decoding"], lambda m: m[0]),
            "memory": per_seed(measured, None, MemoryStatistics._fields, lambda m: m[1]),
        }


def interleaved_tables(
    subjects: Subjects, alphabet_size: int, max_length: int
) -> dict[str, pd.DataFrame]:
    """Give the error under every sequence of F and B cues, by the number of switches in it."""
    length = min(PROBE_LENGTH, max_length)
    listed = strings(alphabet_size, length, _MOST_INTERLEAVED)
    orders, symbols = list(product("FB", repeat=length)), input_symbols(alphabet_size)
    cues = np.repeat(
        [[symbols.index(cue) for cue in order] for order in orders], len(listed), axis=0
    )
    targets = np.concatenate([listed[:, recalled_positions(length, order)] for order in orders])
    switches = np.array([sum(a != b for a, b in pairwise(order)) for order in orders])

    def error_by_order(subject: Subject) -> np.ndarray:
        stored = np.tile(subject.states(listed)[:, -1], (len(orders), 1))
        return (subject.respond(cues, stored) != targets).reshape(len(orders), -1).mean(axis=1)

    errors = {seed: error_by_order(subject) for seed, subject in subjects.items()}
    return {
        "interleaved": per_seed(
            errors,
            grid(switches=range(length)),
            ["error"],
            lambda error: np.bincount(switches, error) / np.bincount(switches),
        ),
        "switch_cost": per_seed(
            errors,
            None,
            ["switch_cost"],
            lambda e: e[switches > 0].mean() - e[switches == 0].mean(),
        ),
    }

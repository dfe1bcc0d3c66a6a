"""What do the networks store? A model of the state as a few running sums of the symbols.

With a symbol as x = ±1, a *running sum* is z ← decay × z + intake^(t − 1) × x at step t. A stack is
the sum (0.5, 1), and a queue is (1, 0.5). The model of the state after a string of length L is the
mean state of that length, plus one fixed vector for each sum times its value.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.engine.randomness import Stream
from srnlab.recall.gradients import read_scatter, weighting
from srnlab.recall.separation import LENGTHS as READ_LENGTHS
from srnlab.recall.tasks import STREAMS, directions, strings, with_cues
from srnlab.recall.trials import Trials

LONGEST = 7
_LENGTHS, _TESTED = range(3, LONGEST + 1), range(5, LONGEST + 1)
_PLACES = [(length, position) for length in _LENGTHS for position in range(1, length + 1)]
_SUMS = np.array(list(product(np.arange(-20, 21) / 20, np.arange(11) / 10)))  # decay, intake
_CLOCK_AHEAD, _CLOCK_LENGTH = 2, 4


def position_weights(decay: Any, intake: Any, length: Any, position: Any) -> np.ndarray:
    """Give how much the symbol at a position weighs in a sum, once the whole string is read."""
    return np.power(decay, length - position) * np.power(intake, position - 1)


def _candidates() -> dict[str, np.ndarray]:
    """Give, for each code, the weight of each of its candidates at every place of every length.

    The rival of the sums is `slots`, each of which holds one position, counted from either end.
    """
    length, position = np.array(_PLACES).T
    slots = np.arange(1, LONGEST + 1)[:, None]
    return {
        "sums": position_weights(_SUMS[:, :1], _SUMS[:, 1:], length, position),
        "slots": np.vstack([position == slots, length + 1 - position == slots]).astype(float),
    }


_CANDIDATES = _candidates()


@cache
def _halves(length: int) -> tuple[np.ndarray, np.ndarray]:
    """Give the strings of a length that the model is fitted to, and those that it is tested on."""
    listed = strings(2, length, 2**length)
    if length not in _TESTED:
        return listed, listed[:0]
    fitted, tested = np.split(listed[Stream(STREAMS, "sums", length).permutation(len(listed))], 2)
    return fitted, tested


def _best_few(candidates: np.ndarray, wanted: np.ndarray, count: int) -> list[int]:
    """Add the candidate that explains most, and choose each again until nothing new comes."""

    def gains(others: list[int]) -> np.ndarray:
        basis = np.linalg.qr(candidates[others].T)[0]
        new = candidates - candidates @ basis @ basis.T
        sizes = np.square(new).sum(axis=1)
        return np.where(sizes > 1e-9, np.square(new @ wanted).sum(axis=1) / sizes.clip(1e-9), -1)

    chosen: list[int] = []
    least_gain = 1e-9 * np.square(wanted).sum()
    while len(chosen) < count:
        chosen.append(int(gains(chosen).argmax()))
        # Nearly parallel candidates can replace each other in a circle, so any repeat ends it.
        seen = []
        while chosen not in seen:
            seen.append(chosen.copy())
            for place, own in enumerate(chosen):
                gain = gains(chosen[:place] + chosen[place + 1 :])
                if gain.max() > gain[own] + least_gain:
                    chosen[place] = int(gain.argmax())
    return chosen


class _Model:
    """One subject's stored states, fitted by each code. A sum that recall uses more comes first."""

    def __init__(self, subject: Subject, ways: Sequence[str], count: int) -> None:
        self.subject, self._means, by_place = subject, {}, []
        for length in _LENGTHS:
            fitted, _ = _halves(length)
            design = np.column_stack([np.ones(len(fitted)), 2 * fitted - 1])
            states = np.nan_to_num(subject.states(fitted)[:, -1])
            self._means[length], *vectors = np.linalg.lstsq(design, states)[0]
            by_place += vectors
        scatters = [
            sum(read_scatter(subject, _trials(n, way)) for n in READ_LENGTHS) for way in ways
        ]
        by_use = weighting(np.sum([each / (np.trace(each) or 1) for each in scatters], axis=0))
        self.chosen, self._vectors = {}, {}
        for code, candidates in _CANDIDATES.items():
            chosen = np.array(_best_few(candidates, by_place @ by_use, count))
            vectors = np.linalg.lstsq(candidates[chosen].T, by_place)[0]
            use = np.linalg.norm(candidates[chosen], axis=1) * np.linalg.norm(
                vectors @ by_use, axis=1
            )
            order = np.argsort(-use, kind="stable")
            self.chosen[code], self._vectors[code] = chosen[order], vectors[order]

    def states(self, code: str, listed: np.ndarray, kept: Any = True) -> np.ndarray:
        """Give the model's states for strings of one length, with only the sums that are `kept`."""
        first = _PLACES.index((listed.shape[1], 1))
        weights = _CANDIDATES[code][self.chosen[code], first : first + listed.shape[1]]
        values = (2 * listed - 1) @ weights.T * kept
        return self._means[listed.shape[1]] + values @ self._vectors[code]

    def recalls(self, way: str, code: str, kept: Any = True) -> np.ndarray:
        """Recall the test strings from a code's states, or for `network` from the subject's own."""
        given = []
        for length in _TESTED:
            _, tested = _halves(length)
            if code == "network":
                stored = self.subject.states(tested)[:, -1]
            else:
                stored = self.states(code, tested, kept)
            chosen = self.subject.respond(with_cues(tested, way, 2)[:, length:], stored)
            given.append(chosen[:, _trials(length, way).order].ravel())
        return np.concatenate(given)


@cache
def _trials(length: int, way: str) -> Trials:
    return Trials(2, length, way)


def _kappa(one: np.ndarray, other: np.ndarray) -> float:
    """Give Cohen's κ of two lists of yes and no: their agreement beyond chance, up to 1."""
    chance = one.mean() * other.mean() + (1 - one.mean()) * (1 - other.mean())
    return float((np.mean(one == other) - chance) / (1 - chance)) if chance < 1 else np.nan


def sum_tables(
    subjects: Subjects, task: str, count: int = 4, brief: bool = False
) -> dict[str, pd.DataFrame]:
    """Fit the model to subjects that recall binary strings, and put it in place of their states.

    `running_sums` lists the sums. `substitution` scores the model's recall against the subject's
    own, and `substitution_errors` has both by position in the longest strings. `sum_removal` gives
    the rise in error without the alternating sums, whose decay is negative, or without the others.
    `brief` gives the first two tables only.
    """
    ways, codes = directions(task), ["network", *_CANDIDATES]
    models = {seed: _Model(subject, ways, count) for seed, subject in subjects.items()}
    given = {s: {(w, c): m.recalls(w, c) for w in ways for c in codes} for s, m in models.items()}
    symbols = np.concatenate([_halves(length)[1].ravel() for length in _TESTED])

    def scores(recalls: Mapping[tuple[str, str], np.ndarray]) -> list[list[float]]:
        pairs = [
            (recalls[way, "network"], recalls[way, code]) for way in ways for code in _CANDIDATES
        ]
        return [
            [
                np.mean(own == model),
                _kappa(own != symbols, model != symbols),
                np.mean(own != symbols),
            ]
            for own, model in pairs
        ]

    def curves(recalls: Mapping[tuple[str, str], np.ndarray]) -> list[np.ndarray]:
        longest = _halves(LONGEST)[1]
        return [
            (own[-longest.size :].reshape(longest.shape) != longest).mean(axis=0)
            for own in recalls.values()
        ]

    def removal(seed: Any) -> list[float]:
        alternates = _SUMS[models[seed].chosen["sums"], 0] < 0
        return [
            np.mean(models[seed].recalls(way, "sums", kept) != symbols)
            - np.mean(given[seed][way, "sums"] != symbols)
            for way in ways
            for kept in (~alternates, alternates)
        ]

    tables = {
        "running_sums": per_seed(
            models,
            grid(sum=range(1, count + 1)),
            ["decay", "intake"],
            lambda m: _SUMS[m.chosen["sums"]],
        ),
        "substitution": per_seed(
            given, grid(direction=ways, code=_CANDIDATES), ["agreement", "kappa", "error"], scores
        ),
    }
    if brief:
        return tables
    places = grid(direction=ways, code=codes, position=range(1, LONGEST + 1))
    removed = grid(direction=ways, removed=["alternating", "plain"])
    return tables | {
        "substitution_errors": per_seed(given, places, ["error"], curves),
        "sum_removal": per_seed({seed: seed for seed in models}, removed, ["cost"], removal),
    }


def clock(subjects: Subjects, task: str) -> pd.DataFrame:
    """Test whether the mean state is a clock, by starting a string where two symbols would end.

    If it is, the first symbol is stored as a third would be, and comes out third (`shifted`). From
    the usual start that happens by chance only. `first_right` is the first output's accuracy.
    """
    keys = grid(direction=directions(task), start=["usual", "ahead"])

    def measure(subject: Subject) -> list[list[float]]:
        ahead = subject.states(_trials(_CLOCK_AHEAD, "forward").strings)[:, -1].mean(axis=0)
        rows = []
        for way, start in keys.itertuples(index=False):
            trials = _trials(_CLOCK_LENGTH, way)
            states = np.tile(
                ahead if start == "ahead" else subject.initial_state, (len(trials.strings), 1)
            )
            chosen = subject.respond(trials.inputs, states)[:, _CLOCK_LENGTH:]
            shifted = chosen[:, _CLOCK_AHEAD] == trials.strings[:, 0]
            rows.append([shifted.mean(), np.mean(chosen[:, 0] == trials.targets[:, 0])])
        return rows

    return per_seed(subjects, keys, ["shifted", "first_right"], measure)

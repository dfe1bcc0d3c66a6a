"""A model of the state as a few running sums of the symbols.

With a symbol as x = ±1, a *running sum* is z ← decay × z + intake^(t − 1) × x at step t. A stack is
the sum (0.5, 1), and a queue is (1, 0.5). The model of the state after a string of length L is the
mean state of that length, plus one fixed vector for each sum times its value.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis.similarity import kappa
from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.engine.randomness import Stream
from srnlab.kirov_frank.corpus import STREAMS, directions, strings, with_cues
from srnlab.kirov_frank.probes.gradients import read_scatter, weighting
from srnlab.kirov_frank.probes.separation import LENGTHS as READ_LENGTHS
from srnlab.kirov_frank.probes.trials import Trials

LONGEST = 7
_LENGTHS, _TESTED = range(3, LONGEST + 1), range(5, LONGEST + 1)
_PLACES = [(length, position) for length in _LENGTHS for position in range(1, length + 1)]
_SUMS = np.array(list(product(np.arange(-20, 21) / 20, np.arange(11) / 10)))  # decay, intake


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
            for place, choice in enumerate(chosen):
                gain = gains(chosen[:place] + chosen[place + 1 :])
                if gain.max() > gain[choice] + least_gain:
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

    def states(self, code: str, listed: np.ndarray) -> np.ndarray:
        """Give the model's states for strings of one length."""
        first = _PLACES.index((listed.shape[1], 1))
        weights = _CANDIDATES[code][self.chosen[code], first : first + listed.shape[1]]
        values = (2 * listed - 1) @ weights.T
        return self._means[listed.shape[1]] + values @ self._vectors[code]

    def recalls(self, way: str, code: str) -> np.ndarray:
        """Recall the test strings from a code's states, or for `network` from the subject's own."""
        given = []
        for length in _TESTED:
            _, tested = _halves(length)
            if code == "network":
                stored = self.subject.states(tested)[:, -1]
            else:
                stored = self.states(code, tested)
            chosen = self.subject.respond(with_cues(tested, way, 2)[:, length:], stored)
            given.append(chosen[:, _trials(length, way).order].ravel())
        return np.concatenate(given)


@cache
def _trials(length: int, way: str) -> Trials:
    return Trials(2, length, way)


def running_sums(subjects: Subjects, task: str, count: int) -> pd.DataFrame:
    """List the sums that best describe the states of subjects that recall binary strings."""

    def measure(subject: Subject) -> np.ndarray:
        return _SUMS[_Model(subject, directions(task), count).chosen["sums"]]

    return per_seed(subjects, grid(sum=range(1, count + 1)), ["decay", "intake"], measure)


def substitution(subjects: Subjects, task: str, count: int) -> pd.DataFrame:
    """Put each code in place of the subjects' states, and score its recall against theirs."""
    cases = grid(direction=directions(task), code=_CANDIDATES)
    symbols = np.concatenate([_halves(length)[1].ravel() for length in _TESTED])

    def measure(subject: Subject) -> list[list[float]]:
        model, scores = _Model(subject, directions(task), count), []
        for way, code in cases.itertuples(index=False):
            usual, rebuilt = model.recalls(way, "network"), model.recalls(way, code)
            wrong = usual != symbols
            scores.append(
                [np.mean(usual == rebuilt), kappa(wrong, rebuilt != symbols), wrong.mean()]
            )
        return scores

    return per_seed(subjects, cases, ["agreement", "kappa", "error"], measure)

"""A formula for a network's answers: a short span of exact recall, and a blur of the rest.

Write symbols as x = ±1. In a string of L, answer k asks for position t, and symbol i is due at
answer rᵢ. With a(r) = logistic((span − r) / softness), the answer is the sign of

    y = a(k) xₜ + (1 − a(k)) (bias + Σᵢ wᵢ xᵢ)
    wᵢ = (1 − a(rᵢ)) (decay^(L − i) + first · [i ≤ 2]) (plain + alternating · (−1)^(i − t))
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import least_squares
from scipy.special import expit

from srnlab.analysis.similarity import kappa, pearson
from srnlab.analysis.subjects import Subjects, per_seed
from srnlab.engine.model import NO_WINNER, Subject
from srnlab.engine.randomness import Stream
from srnlab.kirov_frank.corpus import STREAMS, strings, with_cues
from srnlab.kirov_frank.probes.flips import FLIP_LENGTH, flip_map
from srnlab.kirov_frank.probes.lists import answers_by_position
from srnlab.kirov_frank.probes.trials import Trials

_FITTED_LENGTHS, _TESTED_LENGTHS = range(1, 9), (5, 6, 7)
_FOLLOWS = 0.75  # halfway from chance: the share of first answers that must be right for a fit
_WRONG, _RIGHT = "x", "."

# Every answer that the formula is fitted to, as (length, position asked for, position heard).
_LENGTH, _ASKED, _HEARD = np.meshgrid(*[_FITTED_LENGTHS] * 3, indexing="ij", sparse=True)


class Formula(NamedTuple):
    """The formula's parameters. The defaults are where every fit starts."""

    span: float = 3  # how many answers follow their own symbol
    softness: float = 0.6  # how gradually that ends
    bias: float = 0
    decay: float = 0.85  # of a symbol's weight in the blur, with each later symbol
    first: float = 0  # extra weight for the first two symbols, in backward recall only
    plain: float = 0.25
    alternating: float = 0.1  # extra weight for symbols an even number of places away

    def weights(self, direction: str) -> tuple[np.ndarray, np.ndarray]:
        """Give y's weights by (length, asked, heard), and its constants by (length, asked)."""

        def exactness(position: np.ndarray) -> np.ndarray:
            due = position if direction == "forward" else _LENGTH + 1 - position
            return expit((self.span - due) / self.softness)

        age = np.maximum(_LENGTH - _HEARD, 0)
        strength = self.decay**age + self.first * (_HEARD <= 2)
        parity = self.plain + self.alternating * (-1.0) ** (_HEARD - _ASKED)
        blur = (1 - exactness(_HEARD)) * strength * parity
        exact = exactness(_ASKED) * np.ones_like(_LENGTH)
        weights = exact * (_HEARD == _ASKED) + (1 - exact) * blur
        return weights, (1 - exact[..., 0]) * self.bias

    def outputs(self, batches: list[np.ndarray], direction: str) -> list[np.ndarray]:
        """Give y at each position, for each batch of strings of one length."""
        weights, constants = self.weights(direction)
        found = []
        for batch in batches:
            length = batch.shape[1]
            summed = (2.0 * batch - 1) @ weights[length - 1, :length, :length].T
            found.append(summed + constants[length - 1, :length])
        return found

    def answers(self, batch: np.ndarray, direction: str) -> np.ndarray:
        [y] = self.outputs([batch], direction)
        return (y > 0).astype(int)


@cache
def _halves(length: int) -> tuple[np.ndarray, np.ndarray]:
    """Give the strings of a length that the formula is fitted to, and those kept back."""
    listed = strings(2, length, 2**length)
    if length < min(_TESTED_LENGTHS):
        return listed, listed[:0]
    order = Stream(STREAMS, "span", length).permutation(len(listed))
    fitted, kept_back = np.split(listed[order], 2)
    return fitted, kept_back


def _leanings(subject: Subject, batch: np.ndarray, direction: str) -> np.ndarray:
    """Give output 1 less output 0, when each position of each string is asked for."""
    states = subject.states(with_cues(batch, direction, 2))
    outputs = subject.read_out(states[:, batch.shape[1] :])
    leanings = outputs[..., 1] - outputs[..., 0]
    return leanings if direction == "forward" else leanings[:, ::-1]


def fit(subject: Subject, direction: str) -> Formula | None:
    """Fit the formula by Levenberg–Marquardt, with every length weighted alike."""
    batches = [_halves(length)[0] for length in _FITTED_LENGTHS]
    observed = np.concatenate([_leanings(subject, b, direction).ravel() for b in batches])
    if not np.isfinite(observed).all():
        return None
    scale = np.concatenate([np.full(batch.size, batch.size**-0.5) for batch in batches])
    free = [name for name in Formula._fields if name != "first" or direction == "backward"]

    def formula(values: np.ndarray) -> Formula:
        return Formula(**dict(zip(free, values, strict=True)))

    def residuals(values: np.ndarray) -> np.ndarray:
        outputs = formula(values).outputs(batches, direction)
        return scale * (np.concatenate([y.ravel() for y in outputs]) - observed)

    start = [Formula._field_defaults[name] for name in free]
    return formula(least_squares(residuals, start, method="lm").x)


class _Comparison(NamedTuple):
    """One subject beside its formula. Without a fit, all that needs one is NaN."""

    mistakes: np.ndarray  # whether each answer to the strings that were kept back is wrong
    scores: np.ndarray  # the parameters, κ, and the correlation between the flip maps


def _formula_flip_map(formula: Formula, trials: Trials) -> np.ndarray:
    usual = formula.answers(trials.strings, trials.direction)
    flipped = [trials.strings ^ change for change in np.eye(trials.length, dtype=int)]
    changes = [formula.answers(batch, trials.direction) != usual for batch in flipped]
    return np.mean(changes, axis=1).T


def _compare(subject: Subject, trials: Trials) -> _Comparison:
    direction, tested = trials.direction, [_halves(length)[1] for length in _TESTED_LENGTHS]
    wrong = [answers_by_position(subject, batch, direction) != batch for batch in tested]
    given = answers_by_position(subject, trials.strings, direction)
    has_diverged = (given == NO_WINNER).any()  # and so has no vote in the majority
    mistakes = np.zeros(0, bool) if has_diverged else np.concatenate(wrong, axis=None)
    first_right = np.mean(given == trials.strings, axis=0)[trials.order[0]]
    # A network that always gives one answer would fit perfectly, and that would mean nothing.
    formula = fit(subject, direction) if first_right > _FOLLOWS else None
    if formula is None:
        no_scores = np.full(len(Formula._fields) + 2, np.nan)
        return _Comparison(mistakes, no_scores)
    foreseen = [formula.answers(batch, direction) != batch for batch in tested]
    scores = [
        *formula,
        kappa(mistakes, np.concatenate(foreseen, axis=None)),
        pearson(flip_map(subject, trials).ravel(), _formula_flip_map(formula, trials).ravel()),
    ]
    return _Comparison(mistakes, np.array(scores))


def span_fits(subjects: Subjects, direction: str) -> pd.DataFrame:
    """Fit the formula to subjects that recall binary strings.

    The table has the parameters, `kappa`, `flips_r`, and the `mistakes` that `with_majority` needs.
    """
    trials = Trials(2, FLIP_LENGTH, direction)
    compared = {seed: _compare(subject, trials) for seed, subject in subjects.items()}
    span = per_seed(compared, None, [*Formula._fields, "kappa", "flips_r"], lambda c: c.scores)
    marks = ["".join(np.where(each.mistakes, _WRONG, _RIGHT)) for each in compared.values()]
    return span.assign(mistakes=pd.array(marks, "str"))


def with_majority(span: pd.DataFrame) -> pd.DataFrame:
    """Replace `mistakes` by the κ of the formula's rival, which needs no theory.

    The rival calls an answer wrong if most of the other networks of the same kind get it wrong.
    """
    span = span.reset_index(drop=True).assign(majority_kappa=np.nan)
    cases = [name for name in ("task", "state", "direction") if name in span]
    for _, rows in span[span.mistakes != ""].groupby(cases):
        if len(rows) > 1:
            wrong = np.array([list(marks) for marks in rows.mistakes]) == _WRONG
            by_majority = wrong.sum(axis=0) - wrong > (len(rows) - 1) / 2
            span.loc[rows.index, "majority_kappa"] = list(map(kappa, wrong, by_majority))
    span["majority_kappa"] = span.majority_kappa.where(span.kappa.notna())
    return span.drop(columns="mistakes")

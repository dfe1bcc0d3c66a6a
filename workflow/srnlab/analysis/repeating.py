"""The chance that another set of as many seeds would give the same verdict."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, betaln, gammaln

from srnlab.engine.randomness import Stream

_RESAMPLES, _FEWEST_RESAMPLES = 2_000, 100
_VALUES_IN_ALL, _VALUES_AT_ONCE = 50_000_000, 1_000_000
# Takes an array for each group, (resamples, seeds, …), and gives one outcome for each resample.
Outcomes = Callable[..., np.ndarray]


def by_resampling(groups: Iterable[ArrayLike], outcomes: Outcomes) -> float:
    """Give the share of bootstrap resamples of the seeds that have the seeds' own outcome."""
    arrays = [np.asarray(group, float) for group in groups]
    if any(len(each) < 2 or not np.isfinite(each).all() for each in arrays):
        return np.nan
    size, stream = sum(each.size for each in arrays), Stream("would repeat")
    resamples = min(_RESAMPLES, max(_FEWEST_RESAMPLES, _VALUES_IN_ALL // size))
    at_once = min(resamples, max(1, _VALUES_AT_ONCE // size))
    [own] = outcomes(*(each[None] for each in arrays))
    same = [
        outcomes(*(each[stream.below(len(each), at_once, len(each))] for each in arrays)) == own
        for _ in range(resamples // at_once)
    ]
    return float(np.mean(same))


def chances_of_counts(count: int, total: int) -> np.ndarray:
    """Give the chance of each count from 0 to `total` in another set, under Jeffreys' prior.

    Resampling would be blind at 0 of 20, where every resample is the same.
    """
    counts, a, b = np.arange(total + 1), count + 0.5, total - count + 0.5
    ways = gammaln(total + 1) - gammaln(counts + 1) - gammaln(total - counts + 1)
    return np.exp(ways + betaln(counts + a, total - counts + b) - betaln(a, b))


def chance_of_enough(usable: Iterable[int], seeds: int, needed: int) -> float:
    """Give the chance that each group again has enough networks, as so many of `seeds` had."""
    if seeds < needed:
        return 0.0
    return float(np.prod([1 - bdtr(needed - 1, seeds, min(1, count / seeds)) for count in usable]))

"""Means and differences of means, with intervals that allow for seeds and items together.

An estimate has a squared standard error by seeds, a, and one by items, b. Its interval uses a + b,
with Satterthwaite's degrees of freedom, which is Clark's (1973) min F′. Where a score has no
items, b is 0 and this is the t interval over seeds. A yes or no gets Wilson's or Newcombe's.

Items that are all right have no variance, and yet the next item may be wrong. So the items of a
share are joined by two imaginary ones, one at each extreme, which add to their sum of squares.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from srnlab.analysis.failures import Failures, total_failures
from srnlab.analysis.intervals import LEVEL, wilson_interval
from srnlab.analysis.paired_shares import newcombe_test

_ROUNDING = 1e-12  # of the scores' size; a difference or a standard error below this is none

Stratum = tuple[str, ...]  # a level of each factor
Weights = Mapping[Stratum, float]


class Scale(Enum):
    """The values that a measure can take, which decide its interval."""

    NUMBER = auto()
    SHARE = auto()  # from 0 to 1
    YES_OR_NO = auto()  # 1 or 0


@dataclass(frozen=True)
class Observations:
    """One measure's values, with a row for each cell, or for each pair of stimuli in each cell."""

    levels: pd.DataFrame  # a column of text for each factor, which is empty where a row has none
    values: np.ndarray  # rows × seeds, and not finite where a network has no score
    items: np.ndarray | None = None  # each row's item. Those of the same name are the same.
    scale: Scale = Scale.NUMBER
    failures: Mapping[Stratum, Failures] = field(default_factory=dict)  # by cell

    def failures_in(self, strata: Iterable[Stratum]) -> Failures:
        """Count the failures in the cells of some strata, whose levels begin with a cell's."""
        if not self.failures:
            return Failures()
        axes = len(next(iter(self.failures)))
        return total_failures(self.failures[cell] for cell in {key[:axes] for key in strata})


class Estimate(NamedTuple):
    """A weighted sum of means, over `n` seeds. Without a test, `obstacle` says why."""

    mean: float
    low: float
    high: float
    p: float
    n: int
    failures: Failures
    obstacle: str = ""


class _Test(NamedTuple):
    low: float = np.nan
    high: float = np.nan
    p: float = np.nan
    obstacle: str = ""


class Strata:
    """The means of some observations at each combination of some factors' levels."""

    def __init__(self, observations: Observations, factors: Sequence[str]) -> None:
        levels = observations.levels[list(factors)].to_numpy(object)
        is_used = (levels != "").all(axis=1) & np.isfinite(observations.values).any(axis=1)
        self._numbers: dict[Stratum, int] = {}
        strata = np.array(
            [self._numbers.setdefault(tuple(row), len(self._numbers)) for row in levels[is_used]],
            int,
        )
        values = observations.values[is_used]
        values = np.where(np.isfinite(values), values, np.nan)
        self._size = np.nanmax(np.abs(values), initial=0)
        self._by_seed = pd.DataFrame(values).groupby(strata).mean(skipna=False).to_numpy()
        self._observations = observations
        if observations.items is not None and len(strata):
            items = pd.factorize(observations.items[is_used])[0]
            self._take_items(strata, items, np.nanmean(values, axis=1))

    def _take_items(self, strata: np.ndarray, items: np.ndarray, means: np.ndarray) -> None:
        """Note what each item adds to the error of each stratum's mean."""
        rows = np.bincount(strata)
        self._means = np.bincount(strata, means) / rows
        deviations = pd.Series((means - self._means[strata]) / rows[strata])
        by_member = deviations.groupby([strata, items]).sum()  # in the order of the strata
        owners, members = (by_member.index.get_level_values(n).to_numpy() for n in (0, 1))
        self._item_counts = np.bincount(owners)
        unbiased = np.sqrt(self._item_counts / np.maximum(self._item_counts - 1, 1))
        self._item_weights = unbiased / self._item_counts
        ends = self._item_counts.cumsum()[:-1]
        self._items = np.split(members, ends)
        self._item_errors = np.split(by_member.to_numpy() * unbiased[owners], ends)

    def __iter__(self) -> Iterator[Stratum]:
        return iter(self._numbers)

    def by_seed(self, stratum: Stratum) -> np.ndarray:
        return self._by_seed[self._numbers[stratum]]

    def item_count(self, stratum: Stratum) -> int:
        return int(self._item_counts[self._numbers[stratum]])

    def weighted_by_seed(self, weights: Weights) -> np.ndarray:
        """Give each seed's weighted sum of some strata's means, or NaN if it lacks one."""
        numbers = [self._numbers[stratum] for stratum in weights]
        sums = np.array(list(weights.values())) @ self._by_seed[numbers]
        if len(numbers) > 1:
            sums[np.abs(sums) <= _ROUNDING * self._size] = 0
        return sums

    def _item_variances(
        self, numbers: list[int], weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give the squared standard error of each sample of items, and its degrees of freedom.

        A sample is the items that lie in the same ones of these strata.
        """
        items = np.concatenate([self._items[number] for number in numbers])
        errors = np.concatenate([self._item_errors[number] for number in numbers])

        def sum_by_item(by_stratum: np.ndarray, factors: np.ndarray | int = 1) -> np.ndarray:
            return np.bincount(items, by_stratum.repeat(self._item_counts[numbers]) * factors)

        marks = np.random.default_rng(0).random(len(numbers))  # no two sets have the same sum
        _, first_items, samples, sizes = np.unique(
            sum_by_item(marks), return_index=True, return_inverse=True, return_counts=True
        )
        variances = np.bincount(samples, sum_by_item(weights, errors) ** 2)
        if self._observations.scale is Scale.SHARE:
            for extreme in (weights > 0, weights < 0):  # the highest weighted sum, and the lowest
                imaginary = (extreme - self._means[numbers]) * self._item_weights[numbers]
                variances += sum_by_item(weights * imaginary)[first_items] ** 2
        return variances, np.maximum(sizes - 1, 1)

    def _t_test(
        self, numbers: list[int], weights: np.ndarray, by_seed: np.ndarray, null: float
    ) -> _Test:
        has_items = self._observations.items is not None
        seeds = len(by_seed)
        if seeds < 2:
            return _Test(obstacle="A test needs two seeds that have all their scores.")
        variances = np.array([by_seed.var(ddof=1) / seeds])
        dfs = np.array([seeds - 1])
        if has_items:
            if self._item_counts[numbers].min() < 2:
                return _Test(obstacle="A test needs two items at each level.")
            item_variances, item_dfs = self._item_variances(numbers, weights)
            variances = np.append(variances, item_variances)
            dfs = np.append(dfs, item_dfs)
        error = np.sqrt(variances.sum())
        if error <= _ROUNDING * self._size:
            unit = "seed and item" if has_items else "seed"
            return _Test(
                obstacle=f"It is the same for every {unit}, so there is no variance to test."
            )
        df = variances.sum() ** 2 / (variances**2 / dfs).sum()
        mean = by_seed.mean()
        half = stdtrit(df, (1 + LEVEL) / 2) * error
        low, high = mean - half, mean + half
        if has_items and self._observations.scale is Scale.SHARE and len(numbers) == 1:
            # The imaginary items also pull the inner end toward ½, as they would pull a mean.
            # Otherwise a true share just beyond that end gets every item right in one run of eight.
            pull = 2 / (self._item_counts[numbers[0]] + 2)
            low -= pull * max(low - 0.5, 0)
            high += pull * max(0.5 - high, 0)
        return _Test(low, high, 2 * stdtr(df, -abs(mean - null) / error))

    def estimate(self, weights: Weights, null: float = 0) -> Estimate:
        """Weigh some strata's means, over the seeds that have them all, and test against `null`.

        The weights are those of one stratum's mean, or of a difference.
        """
        numbers = [self._numbers[stratum] for stratum in weights]
        coefficients = np.array(list(weights.values()), float)
        by_seed = self.weighted_by_seed(weights)
        is_scored = np.isfinite(by_seed)
        by_seed = by_seed[is_scored]
        seeds = len(by_seed)
        scale = self._observations.scale
        if scale is not Scale.YES_OR_NO:
            test = self._t_test(numbers, coefficients, by_seed, null)
        elif len(numbers) == 1:
            test = _Test(*wilson_interval(int(by_seed.sum()), seeds)[1:])
        elif seeds < 3:  # two that differ alike would count as reliable, and do so by chance
            test = _Test(obstacle="A test needs three seeds that have all their scores.")
        else:
            test = _Test(*newcombe_test(self._by_seed[numbers][:, is_scored], coefficients))
        low, high = test.low, test.high
        if scale is not Scale.NUMBER:
            lowest, highest = coefficients.clip(max=0).sum(), coefficients.clip(min=0).sum()
            low, high = np.clip([low, high], lowest, highest).tolist()
        mean = float(by_seed.mean()) if seeds else np.nan
        if len(numbers) > 1 and abs(mean) <= _ROUNDING * self._size:
            mean = 0.0
        failures = self._observations.failures_in(weights)
        return Estimate(mean, low, high, test.p, seeds, failures, test.obstacle)

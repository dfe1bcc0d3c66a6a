"""Means and differences of means, with intervals that allow for seeds and items together.

An estimate has a squared standard error by seeds, a, and one by items, b. Its interval uses a + b,
with Satterthwaite's degrees of freedom, which is Clark's (1973) min F′. Where a score has no
items, b is 0 and this is the t interval over seeds.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import stdtr, stdtrit

from srnlab.analysis.intervals import LEVEL

_ROUNDING = 1e-12  # of the scores' size; a standard error below this is none

Stratum = tuple[str, ...]  # a level of each factor
Weights = Mapping[Stratum, float]


@dataclass(frozen=True)
class Observations:
    """One measure's values, with a row for each cell, or for each pair of stimuli in each cell."""

    levels: pd.DataFrame  # a column of text for each factor, which is empty where a row has none
    values: np.ndarray  # rows × seeds, and not finite where a network has no score
    items: np.ndarray | None = None  # each row's item. Those of the same name are the same.


class Estimate(NamedTuple):
    """A weighted sum of means, over `n` seeds. Without a test, `obstacle` says why."""

    mean: float
    low: float
    high: float
    p: float
    n: int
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
        self._has_items = observations.items is not None
        if observations.items is not None and len(strata):
            items = pd.factorize(observations.items[is_used])[0]
            self._take_items(strata, items, np.nanmean(values, axis=1))

    def _take_items(self, strata: np.ndarray, items: np.ndarray, means: np.ndarray) -> None:
        """Note what each item adds to the error of each stratum's mean."""
        members = pd.DataFrame({"stratum": strata, "item": items}).drop_duplicates()
        self._item_counts = np.bincount(members.stratum)
        rows = np.bincount(strata)
        deviations = means - (np.bincount(strata, means) / rows)[strata]
        unbiased = np.sqrt(self._item_counts / np.maximum(self._item_counts - 1, 1))
        self._by_item = sparse.csr_array((deviations * (unbiased / rows)[strata], (strata, items)))
        self._is_member = sparse.csr_array(
            (np.ones(len(members)), (members.stratum, members["item"]))
        )

    def __iter__(self) -> Iterator[Stratum]:
        return iter(self._numbers)

    def by_seed(self, stratum: Stratum) -> np.ndarray:
        return self._by_seed[self._numbers[stratum]]

    def item_count(self, stratum: Stratum) -> int:
        return int(self._item_counts[self._numbers[stratum]])

    def _samples(self, numbers: list[int]) -> np.ndarray:
        """Number each item's sample: the items that lie in the same ones of these strata."""
        marks = np.random.default_rng(0).random(len(numbers))  # no two sets have the same sum
        return pd.factorize(marks @ self._is_member[numbers])[0]

    def estimate(self, weights: Weights, null: float = 0) -> Estimate:
        """Weigh some strata's means, over the seeds that have them all, and test against `null`."""
        numbers = [self._numbers[stratum] for stratum in weights]
        shares = np.array(list(weights.values()))
        by_seed = shares @ self._by_seed[numbers]
        by_seed = by_seed[np.isfinite(by_seed)]
        seeds = len(by_seed)
        mean = float(by_seed.mean()) if seeds else np.nan

        def untested(obstacle: str) -> Estimate:
            return Estimate(mean, np.nan, np.nan, np.nan, seeds, obstacle)

        if seeds < 2:
            return untested("A test needs two seeds that have all their scores.")
        variances, dfs = np.array([by_seed.var(ddof=1) / seeds]), np.array([seeds - 1])
        if self._has_items:
            if self._item_counts[numbers].min() < 2:
                return untested("A test needs two items at each level.")
            by_item = shares @ self._by_item[numbers]
            samples = self._samples(numbers)
            variances = np.append(variances, np.bincount(samples, by_item**2))
            dfs = np.append(dfs, np.maximum(np.bincount(samples) - 1, 1))
        error = np.sqrt(variances.sum())
        if error <= _ROUNDING * self._size:
            units = "seed and item" if self._has_items else "seed"
            return untested(f"It is the same for every {units}, so there is no variance to test.")
        df = variances.sum() ** 2 / (variances**2 / dfs).sum()
        half = stdtrit(df, (1 + LEVEL) / 2) * error
        p = 2 * stdtr(df, -abs(mean - null) / error)
        return Estimate(mean, mean - half, mean + half, p, seeds)

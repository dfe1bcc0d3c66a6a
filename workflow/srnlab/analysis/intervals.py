"""Means with t confidence intervals. The network is always the unit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit

LEVEL = 0.95


def summarise(frame: pd.DataFrame, by: Sequence[str], value: str, tests: int = 1) -> pd.DataFrame:
    """Give each group's `mean`, its interval from `low` to `high`, and its size `n`.

    The intervals hold for so many `tests` at once, by Bonferroni's correction.
    """
    groups = frame.groupby(list(by), sort=False, dropna=False)[value]
    summary = groups.agg(mean="mean", sem="sem", n="count").reset_index()
    quantile = 1 - (1 - LEVEL) / (2 * tests)
    half = stdtrit((summary.n - 1).to_numpy(float), quantile) * summary["sem"]
    summary = summary.assign(low=summary["mean"] - half, high=summary["mean"] + half)
    return summary[[*by, "mean", "low", "high", "n"]]


def summarise_columns(
    frame: pd.DataFrame, by: Sequence[str], values: Sequence[str]
) -> pd.DataFrame:
    """Summarise several columns at once. Their names go into the column `measure`."""
    tall = frame.melt(list(by), list(values), "measure")
    return summarise(tall, [*by, "measure"], "value")


def prediction_interval(
    values: pd.Series, *, correlation: bool = False, one_sided: bool = False
) -> tuple[float, float]:
    """Give the interval in which one more network's value should lie.

    Correlations are taken on Fisher's z, on which they are nearer to normal.
    """
    numbers, count = values.to_numpy(float), len(values)
    if count < 2 or not np.isfinite(numbers).all():
        return np.nan, np.nan
    if correlation:
        numbers = np.arctanh(numbers.clip(-1 + 1e-15, 1 - 1e-15))
    quantile = stdtrit(count - 1, 1 - (1 - LEVEL) / (1 if one_sided else 2))
    half = quantile * numbers.std(ddof=1) * np.sqrt(1 + 1 / count)
    ends = np.array([numbers.mean() - half, numbers.mean() + half])
    low, high = np.tanh(ends) if correlation else ends
    return float(low), float(high)


def summarise_correlations(
    frame: pd.DataFrame, by: Sequence[str], values: Sequence[str]
) -> pd.DataFrame:
    """Summarise columns of correlations, and add the interval for one more network."""
    groups = frame.melt(list(by), list(values), "measure").groupby([*by, "measure"], sort=False)
    ends = np.array([prediction_interval(own.value, correlation=True) for _, own in groups])
    low, high = ends.reshape(-1, 2).T
    return summarise_columns(frame, by, values).assign(predicted_low=low, predicted_high=high)

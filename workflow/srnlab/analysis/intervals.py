"""Means with t confidence intervals. The network is always the unit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit

LEVEL = 0.95


def summarise(frame: pd.DataFrame, by: Sequence[str], value: str) -> pd.DataFrame:
    """Give each group's `mean`, its interval from `low` to `high`, and its size `n`."""
    groups = frame.groupby(list(by), sort=False, dropna=False)[value]
    summary = groups.agg(mean="mean", sem="sem", n="count").reset_index()
    quantile = 1 - (1 - LEVEL) / 2
    half = stdtrit((summary.n - 1).to_numpy(float), quantile) * summary["sem"]
    summary = summary.assign(low=summary["mean"] - half, high=summary["mean"] + half)
    return summary[[*by, "mean", "low", "high", "n"]]


def summarise_columns(
    frame: pd.DataFrame, by: Sequence[str], values: Sequence[str]
) -> pd.DataFrame:
    """Summarise several columns at once. Their names go into the column `measure`."""
    tall = frame.melt(list(by), list(values), "measure")
    return summarise(tall, [*by, "measure"], "value")


def prediction_ends(numbers: np.ndarray, correlation: bool, one_sided: bool) -> np.ndarray:
    """Give both ends of the `prediction_interval` of the networks along the last axis."""
    count = numbers.shape[-1]
    if correlation:
        numbers = np.arctanh(numbers.clip(-1 + 1e-15, 1 - 1e-15))
    quantile = stdtrit(count - 1, 1 - (1 - LEVEL) / (1 if one_sided else 2))
    half = quantile * numbers.std(axis=-1, ddof=1) * np.sqrt(1 + 1 / count)
    ends = np.array([numbers.mean(axis=-1) - half, numbers.mean(axis=-1) + half])
    return np.tanh(ends) if correlation else ends


def prediction_interval(
    values: pd.Series, *, correlation: bool = False, one_sided: bool = False
) -> tuple[float, float]:
    """Give the interval in which one more network's value should lie.

    Correlations are taken on Fisher's z, on which they are nearer to normal.
    """
    numbers = values.to_numpy(float)
    if len(numbers) < 2 or not np.isfinite(numbers).all():
        return np.nan, np.nan
    low, high = prediction_ends(numbers, correlation, one_sided)
    return float(low), float(high)


def count_reliably_above(samples: np.ndarray, level: float) -> np.ndarray:
    """Count the points of (…, networks, points) whose simultaneous intervals lie above a level."""
    networks, points = samples.shape[-2:]
    if networks < 2 or not points:
        return np.zeros(samples.shape[:-2], int)
    quantile = stdtrit(networks - 1, 1 - (1 - LEVEL) / (2 * points))
    low = samples.mean(axis=-2) - quantile * samples.std(axis=-2, ddof=1) / np.sqrt(networks)
    return (low > level).sum(axis=-1)


def summarise_correlations(
    frame: pd.DataFrame, by: Sequence[str], values: Sequence[str]
) -> pd.DataFrame:
    """Summarise columns of correlations, and add the interval for one more network."""
    groups = frame.melt(list(by), list(values), "measure").groupby([*by, "measure"], sort=False)
    ends = np.array([prediction_interval(own.value, correlation=True) for _, own in groups])
    low, high = ends.reshape(-1, 2).T
    return summarise_columns(frame, by, values).assign(predicted_low=low, predicted_high=high)

"""Means with t confidence intervals. The network is always the unit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit

LEVEL = 0.95
Z = float(ndtri(1 - (1 - LEVEL) / 2))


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


def _fishers_z(correlations: np.ndarray) -> np.ndarray:
    """Put correlations on a scale on which they are nearer to normal."""
    return np.arctanh(correlations.clip(-1 + 1e-15, 1 - 1e-15))


def _has_spread(sample: np.ndarray) -> bool:
    return len(sample) > 1 and bool(np.isfinite(sample).all())


def welch_interval(*samples: np.ndarray) -> tuple[float, float, float]:
    """Give the first sample's mean less any second's, and the ends of its t interval."""
    if not all(len(sample) and np.isfinite(sample).all() for sample in samples):
        return np.nan, np.nan, np.nan
    estimate = float(samples[0].mean() - sum(sample.mean() for sample in samples[1:]))
    if not all(map(_has_spread, samples)):
        return estimate, np.nan, np.nan
    sizes = np.array([len(sample) for sample in samples])
    variances = np.array([sample.var(ddof=1) for sample in samples]) / sizes
    if not variances.any():
        return estimate, estimate, estimate
    freedom = 1 / np.sum((variances / variances.sum()) ** 2 / (sizes - 1))
    half = float(stdtrit(freedom, 1 - (1 - LEVEL) / 2) * np.sqrt(variances.sum()))
    return estimate, estimate - half, estimate + half


def could_be_shares(values: np.ndarray) -> bool:
    """Tell whether no value lies outside 0 to 1."""
    return not ((values < 0) | (values > 1)).any()


def is_mixture(values: np.ndarray) -> bool:
    """Tell whether there are both 0s and 1s, and no other scores."""
    return set(values[np.isfinite(values)]) == {0, 1}


def wilson_interval(count: int, total: int, z: float = Z) -> tuple[float, float, float]:
    """Give a share and Wilson's interval. Importing SciPy's would take longer than a whole job."""
    if not total:
        return np.nan, np.nan, np.nan
    centre = count + z**2 / 2
    half = z * (count * (total - count) / total + z**2 / 4) ** 0.5
    low = 0.0 if count == 0 else (centre - half) / (total + z**2)
    high = 1.0 if count == total else (centre + half) / (total + z**2)
    return count / total, low, high


def distance_interval(
    values: pd.Series, point: float, *, correlation: bool = False, signed: bool = False
) -> tuple[float, float, float]:
    """Give how many SDs a point lies from the values' mean, and the ends of that interval."""
    sample = values.to_numpy(float)
    if not _has_spread(sample):
        return np.nan, np.nan, np.nan
    if correlation:
        sample, point = _fishers_z(sample), float(_fishers_z(np.array(point)))
    gap = point - sample.mean() if signed else abs(point - sample.mean())
    if not np.ptp(sample):  # all networks agree, so a point is either theirs or far from it
        z = 0.0 if point == sample[0] else float(np.sign(gap) * np.inf)
        return z, z, z
    z, n = float(gap / sample.std(ddof=1)), len(sample)
    half = Z * (1 / n + z**2 / (2 * (n - 1))) ** 0.5
    return z, z - half, z + half


def largest_mean_interval(samples: np.ndarray) -> tuple[float, float, float]:
    """Give the largest mean of (networks, points), and the ends of Bonferroni's interval for it."""
    networks, points = samples.shape
    if not points or not _has_spread(samples):
        return np.nan, np.nan, np.nan
    quantile = stdtrit(networks - 1, 1 - (1 - LEVEL) / (2 * points))
    means, halves = samples.mean(axis=0), quantile * samples.std(axis=0, ddof=1) / networks**0.5
    return float(means.max()), float((means - halves).max()), float((means + halves).max())


def prediction_interval(
    values: pd.Series, *, correlation: bool = False, one_sided: bool = False
) -> tuple[float, float]:
    """Give the interval in which one more network's value should lie."""
    sample = values.to_numpy(float)
    if not _has_spread(sample):
        return np.nan, np.nan
    if correlation:
        sample = _fishers_z(sample)
    quantile = stdtrit(len(sample) - 1, 1 - (1 - LEVEL) / (1 if one_sided else 2))
    half = quantile * sample.std(ddof=1) * np.sqrt(1 + 1 / len(sample))
    ends = np.array([sample.mean() - half, sample.mean() + half])
    low, high = np.tanh(ends) if correlation else ends
    return float(low), float(high)


def summarise_correlations(
    frame: pd.DataFrame, by: Sequence[str], values: Sequence[str]
) -> pd.DataFrame:
    """Summarise columns of correlations, and add the interval for one more network."""
    groups = frame.melt(list(by), list(values), "measure").groupby([*by, "measure"], sort=False)
    ends = np.array([prediction_interval(rows.value, correlation=True) for _, rows in groups])
    low, high = ends.reshape(-1, 2).T
    return summarise_columns(frame, by, values).assign(predicted_low=low, predicted_high=high)

"""Means with t confidence intervals. The network is always the unit."""

from collections.abc import Sequence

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

"""The one rule by which a claim is judged. docs/method.md explains it.

A 95% interval that lies wholly on the claim's side of a fixed threshold replicates. One that lies
wholly on the other side differs. Any other is inconclusive.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import isfinite, nan

import numpy as np
import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS
from srnlab.analysis.intervals import (
    distance_interval,
    largest_mean_interval,
    prediction_interval,
    welch_interval,
    wilson_interval,
)

VERDICTS = REPLICATES, DIFFERS, INCONCLUSIVE = "replicates", "differs", "inconclusive"
TYPICAL_SHARE = 0.5  # of the networks, from which a pattern is typical
ORDINARY_DISTANCE = 1.96  # SDs from the mean, within which a network is an ordinary one
TOLERANCE = 0.05  # ours, where a paper says that a rate does not rise

# The columns that `stability` repeats for all the seeds together, with the suffix `_all`.
OF_ALL_SEEDS = ["estimate", "low", "high", "n", "reason", "count", "total", "remark"]
OF_ALL_SEEDS += ["z", "z_low", "z_high"]
_COLUMNS = ["paper", "reading", "claim", "published", "estimate", "low", "high", "n", "verdict"]
_COLUMNS += ["kind", "reason", "threshold", "fitted", "statement", "definition", "tables", "side"]
_COLUMNS += ["count", "total", "z", "z_low", "z_high", "remark"]
COUNTS = dict.fromkeys(["n", "count", "total"], "Int64")

Groups = Mapping[str, pd.Series]  # a statistic by seed, for each named set of networks


@dataclass(frozen=True)
class Judgement:
    """A verdict on one claim, with the numbers behind it."""

    kind: str
    verdict: str
    reason: str
    estimate: float = nan
    low: float = nan
    high: float = nan
    published: float = nan
    threshold: float = nan  # on the scale of the estimate
    side: str = ""  # of the threshold that the claim predicts
    n: int | None = None  # the networks of the smallest group
    count: int | None = None  # the networks that show the claim, or reach the published value...
    total: int | None = None  # ...out of so many
    z: float = nan  # the published value's distance from our mean, in SDs, and its interval
    z_low: float = nan
    z_high: float = nan
    remark: str = ""  # the end of `reason`, which the rule itself does not give
    groups: Groups = field(default_factory=dict)


@dataclass(frozen=True)
class Claim:
    """One thing that is claimed, how it is measured, from which tables, and the verdict."""

    name: str
    statement: str
    definition: str
    tables: tuple[str, ...]
    judgement: Judgement


def decide(low: float, high: float, threshold: float, side: str) -> str:
    """Judge the claim that a quantity with this interval is `above` or `below` a threshold.

    >>> decide(0.1, 0.3, 0, "above"), decide(0.1, 0.3, 0, "below"), decide(-0.1, 0.3, 0, "above")
    ('replicates', 'differs', 'inconclusive')
    """
    if low > threshold:
        return REPLICATES if side == "above" else DIFFERS
    if high < threshold:
        return REPLICATES if side == "below" else DIFFERS
    return INCONCLUSIVE


def _placed(low: float, high: float, threshold: float) -> str:
    if low > threshold:
        return f"lies wholly above {threshold:g}"
    if high < threshold:
        return f"lies wholly below {threshold:g}"
    return f"includes {threshold:g}"


def given_enough(judgement: Judgement, groups: Groups) -> Judgement:
    """Withhold the verdict if the networks are too few or their statistic is undefined."""
    name, smallest = min(groups.items(), key=lambda group: len(group[1]))
    judgement = replace(judgement, n=len(smallest), groups=groups)
    if smallest.empty:  # any numbers would come from the other groups alone
        judgement = replace(judgement, estimate=nan, low=nan, high=nan, count=None, total=None)
    undefined = sum(int((~np.isfinite(values.astype(float))).sum()) for values in groups.values())
    if len(smallest) < MIN_NETWORKS:
        reason = f"{len(smallest)} usable {name} networks; {MIN_NETWORKS} are needed"
    elif undefined:
        reason = f"the statistic is undefined for {undefined} of the networks"
    else:
        return judgement
    return replace(judgement, verdict=INCONCLUSIVE, reason=reason)


def direction(
    groups: Groups,
    *,
    above: bool = True,
    threshold: float = 0,
    interval: tuple[float, float] | None = None,
) -> Judgement:
    """Is the mean, or the first group's mean less the second's, on the claim's side?

    `interval` takes the place of the t interval over networks.
    """
    samples = [values.to_numpy(float) for values in groups.values()]
    estimate, low, high = welch_interval(*samples)
    low, high = interval or (low, high)
    side = "above" if above else "below"
    verdict = decide(low, high, threshold, side)
    reason = f"the 95% confidence interval {_placed(low, high, threshold)}"
    judgement = Judgement("direction", verdict, reason, estimate, low, high, nan, threshold, side)
    if len(samples) == 1:
        shown = samples[0] > threshold if above else samples[0] < threshold
        judgement = replace(judgement, count=int(shown.sum()), total=len(shown))
    return given_enough(judgement, groups)


def pattern(groups: Groups) -> Judgement:
    """Does a typical network show it? Each has a yes or a no, and the groups are pooled."""
    count = sum(int(shown.sum()) for shown in groups.values())
    total = sum(len(shown) for shown in groups.values())
    share, low, high = wilson_interval(count, total)
    verdict = decide(low, high, TYPICAL_SHARE, "above")
    reason = f"{count} of {total} networks show it"
    judgement = Judgement("pattern", verdict, reason, share, low, high, nan, TYPICAL_SHARE, "above")
    return given_enough(replace(judgement, count=count, total=total), groups)


def value(
    groups: Groups, published: float, *, correlation: bool = False, at_most: bool = False
) -> Judgement:
    """Would the network that gave a published number be an ordinary one of ours?

    Correlations are compared on Fisher's z. With `at_most`, only too high a number differs.
    `low` and `high` are the prediction interval, which a reader can picture. It decides nothing.
    """
    [values] = groups.values()
    z, z_low, z_high = distance_interval(values, published, correlation=correlation, signed=at_most)
    low, high = prediction_interval(values, correlation=correlation, one_sided=at_most)
    judgement = Judgement(
        "value",
        decide(z_low, z_high, ORDINARY_DISTANCE, "below"),
        f"the published value is {z:.2f} SDs from our mean, and the 95% interval of that "
        f"{_placed(z_low, z_high, ORDINARY_DISTANCE)}",
        estimate=float(values.astype(float).mean(skipna=False)),
        low=nan if at_most else low,
        high=high,
        published=published,
        side="below" if at_most else "",
        count=int((values >= published).sum()),
        total=len(values),
        z=z,
        z_low=z_low,
        z_high=z_high,
    )
    if not isfinite(published):
        judgement = replace(judgement, verdict=INCONCLUSIVE, reason="the statistic is undefined")
    return given_enough(judgement, groups)


def bound(name: str, points: pd.DataFrame, threshold: float) -> Judgement:
    """Is a mean curve below a threshold at all its points? `points` has a row for each network."""
    estimate, low, high = largest_mean_interval(points.to_numpy(float))
    verdict = decide(low, high, threshold, "below")
    reason = f"the simultaneous 95% interval of the largest {_placed(low, high, threshold)}"
    judgement = Judgement("bound", verdict, reason, estimate, low, high, nan, threshold, "below")
    # Each network's statistic is its value at the point whose mean is the largest.
    largest = points.mean().nlargest(1).index
    at_largest = points[largest].mean(axis=1).mask(points.isna().any(axis=1))
    return given_enough(judgement, {name: at_largest})


def fact(holds: bool, estimate: float, reason: str) -> Judgement:
    """Judge a count that needs no networks."""
    return Judgement("fact", REPLICATES if holds else DIFFERS, reason, estimate)


def add_remark(judgement: Judgement, remark: str) -> Judgement:
    """Add something to the end of a verdict's reason, unless it is empty."""
    if not remark:
        return judgement
    return replace(
        judgement,
        reason=f"{judgement.reason}; {remark}",
        remark=f"{judgement.remark}; {remark}" if judgement.remark else remark,
    )


def with_remark(judgement: Judgement, remark: str) -> Judgement:
    """Add a further finding of the networks, if there are any, such as another choice's result."""
    return add_remark(judgement, remark) if judgement.n else judgement


def claim_tables(
    claims: Iterable[Claim], paper: str, reading: str, fitted: Iterable[str]
) -> dict[str, pd.DataFrame]:
    """Make the table `claims`, and `claim_values` with each seed's statistic behind them."""
    origin = {"paper": paper, "reading": reading, "fitted": " ".join(fitted)}
    rows, values = [], []
    for claim in claims:
        words = {"statement": claim.statement, "definition": claim.definition}
        names = {"claim": claim.name, "tables": " ".join(claim.tables)}
        rows.append(origin | names | words | vars(claim.judgement))
        for group, by_seed in claim.judgement.groups.items():
            values += [(claim.name, group, int(seed), float(x)) for seed, x in by_seed.items()]
    return {
        "claims": pd.DataFrame(rows, columns=_COLUMNS).astype(COUNTS),
        "claim_values": pd.DataFrame(values, columns=["claim", "group", "seed", "value"]),
    }


def verdict_rows(claims: Iterable[Claim]) -> pd.DataFrame:
    """List the verdicts with their numbers, and without the claims' wording."""
    rows = claim_tables(claims, "", "", ())["claims"]
    return rows.loc[:, "claim":"reason"].join(rows.loc[:, "count":])


def standings(claims: pd.DataFrame, stability: pd.DataFrame) -> pd.DataFrame:
    """Give each verdict as it is to be shown.

    Where `stability` has it, the verdict on all seeds and its numbers lead. `agree` then counts the
    further sets that give that one, and the default seeds' goes to `first_verdict`.
    """
    rows = claims.assign(sets=0, agree=0, first_verdict=claims.verdict)
    if stability.empty or "agree_all" not in stability:
        return rows
    further = rows[["paper", "reading", "claim"]].merge(stability, how="left").set_axis(rows.index)
    for column in ("verdict", *OF_ALL_SEEDS, "agree"):
        if f"{column}_all" in further:  # a stored table may be from before some of these columns
            rows[column] = further[f"{column}_all"].where(further.sets.notna(), rows[column])
    return rows.assign(sets=further.sets.fillna(0)).astype({"sets": int, "agree": int})

"""The four rules by which a published claim is judged. docs/method.md explains them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import inf, isfinite, nan, sqrt

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit

from srnlab.analysis.intervals import LEVEL, prediction_interval

VERDICTS = REPLICATES, DIFFERS, INCONCLUSIVE = "replicates", "differs", "inconclusive"
MIN_NETWORKS = 10
USUAL_SHARE, RARE_SHARE = 0.5, 0.05  # of the networks that show a pattern
_TAIL = 1 - LEVEL

Groups = Mapping[str, pd.Series]  # a statistic by seed, for each named set of networks


@dataclass(frozen=True)
class Judgement:
    """A verdict on one claim, with the numbers behind it.

    `n` counts the networks of the smallest group, and `threshold` is what the rule compares with.
    """

    kind: str
    verdict: str
    reason: str
    estimate: float = nan
    low: float = nan
    high: float = nan
    published: float = nan
    threshold: float = nan
    n: int | None = None
    groups: Groups = field(default_factory=dict)
    side: str = ""  # of the threshold, or of the interval's end, that the paper predicts


@dataclass(frozen=True)
class Claim:
    """One thing that a paper says, how it is measured, from which tables, and the verdict."""

    name: str
    statement: str
    definition: str
    tables: tuple[str, ...]
    judgement: Judgement


def _given_enough(judgement: Judgement, groups: Groups) -> Judgement:
    """Withhold the verdict if the networks are too few or their statistic is undefined."""
    name, smallest = min(groups.items(), key=lambda group: len(group[1]))
    judgement = replace(judgement, n=len(smallest), groups=groups)
    undefined = sum(int((~np.isfinite(values.astype(float))).sum()) for values in groups.values())
    if len(smallest) < MIN_NETWORKS:
        reason = f"{len(smallest)} usable {name} networks; {MIN_NETWORKS} are needed"
    elif undefined:
        reason = f"the statistic is undefined for {undefined} of the networks"
    else:
        return judgement
    return replace(judgement, verdict=INCONCLUSIVE, reason=reason)


def _moments(values: pd.Series) -> tuple[float, float, int]:
    numbers = values.to_numpy(float)
    if not len(numbers) or not np.isfinite(numbers).all():
        return nan, nan, max(len(numbers), 1)
    return (
        float(numbers.mean()),
        float(numbers.std(ddof=1)) if len(numbers) > 1 else nan,
        len(values),
    )


def value(
    groups: Groups, published: float, *, correlation: bool = False, at_most: bool = False
) -> Judgement:
    """Could the paper's number have come from one more of our networks?

    Correlations are compared on Fisher's z. `at_most` makes the interval one-sided.
    """
    [values] = groups.values()
    low, high = prediction_interval(values, correlation=correlation, one_sided=at_most)
    inside = (-inf if at_most else low) <= published <= high
    judgement = Judgement(
        "value",
        REPLICATES if inside else DIFFERS,
        f"the published value lies {'inside' if inside else 'outside'} the "
        f"{'one-sided ' * at_most}95% prediction interval for one more network",
        _moments(values)[0],
        nan if at_most else low,
        high,
        published,
        side="below" * at_most,
    )
    if not isfinite(published):
        judgement = replace(judgement, verdict=INCONCLUSIVE, reason="the statistic is undefined")
    return _given_enough(judgement, groups)


def direction(groups: Groups, *, above: bool = True, threshold: float = 0) -> Judgement:
    """Is the mean, or the first group's mean minus the second's (Welch), on the paper's side?"""
    moments = [_moments(values) for values in groups.values()]
    estimate = moments[0][0] - sum(mean for mean, _, _ in moments[1:])
    variances = [(deviation**2 / n, n) for _, deviation, n in moments]
    variance = half = sum(part for part, _ in variances)
    if variance > 0:  # else the interval is a point, or undefined
        freedom = variance**2 / sum(part**2 / (n - 1) for part, n in variances)
        half = stdtrit(freedom, 1 - _TAIL / 2) * sqrt(variance)
    low, high = estimate - half, estimate + half
    if low > threshold or high < threshold:
        verdict = REPLICATES if (low > threshold) == above else DIFFERS
        where = "lies wholly above" if low > threshold else "lies wholly below"
    else:
        verdict, where = INCONCLUSIVE, "includes"
    reason = f"the 95% confidence interval {where} {threshold:g}"
    judgement = Judgement("direction", verdict, reason, estimate, low, high, threshold=threshold)
    return _given_enough(replace(judgement, side="above" if above else "below"), groups)


def wilson(count: int, total: int) -> tuple[float, float]:
    """Give Wilson's interval for a share. Importing SciPy's would take longer than a whole job."""
    if not total:
        return nan, nan
    z = float(ndtri(1 - _TAIL / 2))
    centre, half = count + z**2 / 2, z * sqrt(count * (total - count) / total + z**2 / 4)
    low = 0.0 if count == 0 else (centre - half) / (total + z**2)
    return low, 1.0 if count == total else (centre + half) / (total + z**2)


def pattern(groups: Groups) -> Judgement:
    """Do our networks show what the paper saw in its one?"""
    [shown] = groups.values()
    count, total = int(shown.sum()), len(shown)
    share = count / total if total else nan
    verdict = (
        REPLICATES if share >= USUAL_SHARE else DIFFERS if share < RARE_SHARE else INCONCLUSIVE
    )
    reason = f"{count} of {total} networks show it"
    return _given_enough(
        Judgement("pattern", verdict, reason, share, *wilson(count, total), threshold=USUAL_SHARE),
        groups,
    )


def fact(holds: bool, estimate: float, reason: str, groups: Groups | None = None) -> Judgement:
    """Judge a count, or something said of all networks. Without `groups` it needs no networks."""
    judgement = Judgement("fact", REPLICATES if holds else DIFFERS, reason, estimate)
    if groups is None:
        return judgement
    if not all(len(values) for values in groups.values()):
        judgement = replace(judgement, estimate=nan)
    return _given_enough(judgement, groups)


def with_remark(judgement: Judgement, remark: str) -> Judgement:
    """Add to a verdict's reason, such as what another choice of ours would have given."""
    return replace(judgement, reason=f"{judgement.reason}; {remark}") if judgement.n else judgement


def claim_tables(
    claims: Iterable[Claim], paper: str, reading: str, fitted: Iterable[str]
) -> dict[str, pd.DataFrame]:
    """Make the table `claims`, and `claim_values` with each seed's statistic behind them."""
    numbers = [
        "published",
        "estimate",
        "low",
        "high",
        "n",
        "verdict",
        "kind",
        "reason",
        "threshold",
    ]
    rows, values, fitted_settings = [], [], " ".join(fitted)
    for claim in claims:
        rows.append(
            [paper, reading, claim.name]
            + [getattr(claim.judgement, name) for name in numbers]
            + [fitted_settings, claim.statement, claim.definition, " ".join(claim.tables)]
            + [claim.judgement.side]
        )
        values += [
            (claim.name, group, int(seed), float(number))
            for group, series in claim.judgement.groups.items()
            for seed, number in series.items()
        ]
    columns = ["paper", "reading", "claim", *numbers, "fitted", "statement", "definition", "tables"]
    columns += ["side"]
    return {
        "claims": pd.DataFrame(rows, columns=columns).astype({"n": "Int64"}),
        "claim_values": pd.DataFrame(values, columns=["claim", "group", "seed", "value"]),
    }


def verdict_rows(claims: Iterable[Claim]) -> pd.DataFrame:
    """List the verdicts with their numbers, and without the claims' wording."""
    return claim_tables(claims, "", "", ())["claims"].loc[:, "claim":"reason"]

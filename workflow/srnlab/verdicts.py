"""The four rules by which a published claim is judged. docs/method.md explains them."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import inf, isfinite, nan, sqrt

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit

from srnlab.analysis.answers import MIN_NETWORKS
from srnlab.analysis.intervals import LEVEL, prediction_ends, prediction_interval
from srnlab.analysis.repeating import by_resampling, chance_of_enough, chances_of_counts
from srnlab.wording import CLOSE_CALL

VERDICTS = REPLICATES, DIFFERS, INCONCLUSIVE = "replicates", "differs", "inconclusive"
USUAL_SHARE, RARE_SHARE = 0.5, 0.05  # of the networks that show a pattern
# What the stability table repeats of the verdict on all seeds, in columns that end in `_all`.
OF_ALL_SEEDS = ["estimate", "low", "high", "n", "reason", "would_repeat"]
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
    would_repeat: float = nan  # if another set of seeds had as many usable networks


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
        networks = sum(map(len, groups.values()))
        judgement = replace(judgement, would_repeat=1 - (1 - undefined / networks) ** networks)
    else:
        return judgement
    return replace(judgement, verdict=INCONCLUSIVE, reason=reason)


def _defined(values: pd.Series) -> np.ndarray:
    """Give a group's numbers, or one NaN if it has none or any is undefined."""
    numbers = values.to_numpy(float)
    return numbers if len(numbers) and np.isfinite(numbers).all() else np.array([nan])


def value(
    groups: Groups, published: float, *, correlation: bool = False, at_most: bool = False
) -> Judgement:
    """Could the paper's number have come from one more of our networks?

    Correlations are compared on Fisher's z. `at_most` makes the interval one-sided.
    """
    [values] = groups.values()
    low, high = prediction_interval(values, correlation=correlation, one_sided=at_most)
    inside = (-inf if at_most else low) <= published <= high

    def lies_inside(resampled: np.ndarray) -> np.ndarray:
        lows, highs = prediction_ends(resampled, correlation, at_most)
        return (at_most | (lows <= published)) & (published <= highs)

    reaching = f"; {(values >= published).sum()} of {len(values)} networks reach it" * correlation
    judgement = Judgement(
        "value",
        REPLICATES if inside else DIFFERS,
        f"the published value lies {'inside' if inside else 'outside'} the "
        f"{'one-sided ' * at_most}95% prediction interval for one more network{reaching}",
        float(_defined(values).mean()),
        nan if at_most else low,
        high,
        published,
        side="below" * at_most,
        would_repeat=by_resampling([values], lies_inside),
    )
    if not isfinite(published):
        judgement = replace(judgement, verdict=INCONCLUSIVE, reason="the statistic is undefined")
    return _given_enough(judgement, groups)


def welch(*groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give the first group's mean less any second's, and its interval, along the last axis."""
    estimate = groups[0].mean(axis=-1) - sum(each.mean(axis=-1) for each in groups[1:])
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        parts = [(each.var(axis=-1, ddof=1) / each.shape[-1], each.shape[-1]) for each in groups]
        variance = sum(part for part, _ in parts)
        freedom = variance**2 / sum(part**2 / np.float64(n - 1) for part, n in parts)
        half = np.where(variance == 0, 0, stdtrit(freedom, 1 - _TAIL / 2) * np.sqrt(variance))
    return estimate, estimate - half, estimate + half


def direction(groups: Groups, *, above: bool = True, threshold: float = 0) -> Judgement:
    """Is the mean, or the first group's mean minus the second's (Welch), on the paper's side?"""

    def side_of(*resampled: np.ndarray) -> np.ndarray:
        _, lows, highs = welch(*resampled)
        return np.select([lows > threshold, highs < threshold], [1, -1])

    estimate, low, high = map(float, welch(*map(_defined, groups.values())))
    if low > threshold or high < threshold:
        verdict = REPLICATES if (low > threshold) == above else DIFFERS
        where = "lies wholly above" if low > threshold else "lies wholly below"
    else:
        verdict, where = INCONCLUSIVE, "includes"
    reason = f"the 95% confidence interval {where} {threshold:g}"
    judgement = Judgement("direction", verdict, reason, estimate, low, high, threshold=threshold)
    repeats = by_resampling(groups.values(), side_of)
    return _given_enough(
        replace(judgement, side="above" if above else "below", would_repeat=repeats), groups
    )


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
    shares = np.arange(total + 1) / (total or nan)
    verdicts = np.select(
        [shares >= USUAL_SHARE, shares < RARE_SHARE], [REPLICATES, DIFFERS], INCONCLUSIVE
    )
    repeats = float(chances_of_counts(count, total)[verdicts == verdicts[count]].sum())
    reason = f"{count} of {total} networks show it"
    judgement = Judgement("pattern", str(verdicts[count]), reason, share, *wilson(count, total))
    return _given_enough(replace(judgement, threshold=USUAL_SHARE, would_repeat=repeats), groups)


def fact(
    holds: bool,
    estimate: float,
    reason: str,
    groups: Groups | None = None,
    would_repeat: float = nan,
) -> Judgement:
    """Judge a count, or something said of all networks. Without `groups` it needs no networks."""
    judgement = Judgement(
        "fact", REPLICATES if holds else DIFFERS, reason, estimate, would_repeat=would_repeat
    )
    if groups is None:
        return judgement
    if not all(len(values) for values in groups.values()):
        judgement = replace(judgement, estimate=nan)
    return _given_enough(judgement, groups)


def all_alike(groups: Groups, value: float) -> float:
    """Give `would_repeat` for the fact that every network has this value."""

    def holds(*resampled: np.ndarray) -> np.ndarray:
        return np.all([(each == value).all(axis=-1) for each in resampled], axis=0)

    return by_resampling(groups.values(), holds)


def _would_repeat(judgement: Judgement, seeds: int | None) -> float:
    """Allow for the chance that another set has too few usable networks, or at last enough."""
    if not judgement.groups:
        return judgement.would_repeat
    sizes = [len(values) for values in judgement.groups.values()]
    enough = chance_of_enough(sizes, seeds or max(sizes), MIN_NETWORKS)
    if min(sizes) < MIN_NETWORKS:
        return 1 - enough
    return enough * judgement.would_repeat + (1 - enough) * (judgement.verdict == INCONCLUSIVE)


def with_remark(judgement: Judgement, remark: str) -> Judgement:
    """Add to a verdict's reason, such as what another choice of ours would have given."""
    return replace(judgement, reason=f"{judgement.reason}; {remark}") if judgement.n else judgement


def claim_tables(
    claims: Iterable[Claim],
    paper: str,
    reading: str,
    fitted: Iterable[str],
    seeds: int | None = None,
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
            + [claim.judgement.side, round(_would_repeat(claim.judgement, seeds), 4)]
        )
        values += [
            (claim.name, group, int(seed), float(number))
            for group, series in claim.judgement.groups.items()
            for seed, number in series.items()
        ]
    columns = ["paper", "reading", "claim", *numbers, "fitted", "statement", "definition", "tables"]
    columns += ["side", "would_repeat"]
    return {
        "claims": pd.DataFrame(rows, columns=columns).astype({"n": "Int64"}),
        "claim_values": pd.DataFrame(values, columns=["claim", "group", "seed", "value"]),
    }


def verdict_rows(claims: Iterable[Claim]) -> pd.DataFrame:
    """List the verdicts with their numbers, and without the claims' wording."""
    rows = claim_tables(claims, "", "", ())["claims"]
    return rows.loc[:, "claim":"reason"].assign(would_repeat=rows.would_repeat)


def standings(claims: pd.DataFrame, stability: pd.DataFrame) -> pd.DataFrame:
    """Give each verdict as it is to be shown, with whether it `is_close`.

    Where `stability` has it, the verdict on all seeds and its numbers lead. `agree` then counts the
    further sets that give that one, and the default seeds' goes to `first_verdict`.
    """
    rows = claims.assign(would_repeat=claims.get("would_repeat", nan), sets=0, agree=0)
    rows = rows.assign(first_verdict=rows.verdict, first_would_repeat=rows.would_repeat)
    if len(stability) and "agree_all" in stability:
        names = ["paper", "reading", "claim"]
        further = rows[names].merge(stability, how="left").set_axis(rows.index)
        is_there = further.sets.notna()
        for column in ("verdict", *OF_ALL_SEEDS, "agree"):
            rows[column] = further[f"{column}_all"].where(is_there, rows[column])
        rows = rows.assign(sets=further.sets.fillna(0)).astype({"sets": int, "agree": int})
    return rows.assign(is_close=rows.would_repeat < CLOSE_CALL)

"""Which rule judges a user's claim, given its number and the kind of its scores."""

from dataclasses import replace
from math import nan

import numpy as np
import pandas as pd

from srnlab.analysis.intervals import is_mixture, wilson_interval
from srnlab.corpora.claims.published import Count, RoundedNumber
from srnlab.verdicts import (
    DIFFERS,
    INCONCLUSIVE,
    REPLICATES,
    Groups,
    Judgement,
    direction,
    given_enough,
    pattern,
    value,
)

_ROUNDING = 2.0**-22  # of a score's size: two steps of the 32-bit floats that networks compute in

Interval = tuple[float, float]


def _common_score(scores: pd.Series) -> float | None:
    """Give the score that two or more networks all have, to rounding error, if there is one."""
    if len(scores) > 1 and np.ptp(scores) <= _ROUNDING * scores.abs().max():
        return float(scores.mean())
    return None


def _is_same(score: float, number: float) -> bool:
    return abs(score - number) <= _ROUNDING * abs(number)


def _counted_on_side(
    groups: Groups, score: float, threshold: float, side: str, is_difference: bool
) -> Judgement:
    """Scores without variance have no t interval, so the networks on the claim's side count."""
    [(name, scores)] = groups.items()
    is_on_side = score > threshold if side == "above" else score < threshold
    is_shown = is_on_side and not _is_same(score, threshold)
    judgement = pattern({name: pd.Series(is_shown, scores.index)})
    same = "every seed gives a difference of" if is_difference else "every network gives"
    reason = (
        f"{same} {score:g}, so there is no t interval and the networks are counted: "
        f"{judgement.count} of {judgement.total} lie {side} {threshold:g}"
    )
    return given_enough(replace(judgement, reason=reason), groups)


def _share_on_side(groups: Groups, threshold: float, side: str) -> Judgement:
    [answers] = groups.values()
    count, total = int(answers.sum()), len(answers)
    _, low, high = wilson_interval(count, total)
    judgement = direction(groups, above=side == "above", threshold=threshold, interval=(low, high))
    shown = f"{count} of {total} networks show it"
    if (side, threshold) != ("above", 0):
        reason = f"{shown}, and {judgement.reason}"
    elif count:
        reason = f"at least one network shows it: {count} of {total}"
    else:
        reason = f"{shown}, which does not rule out that at least one would among more"
    return given_enough(replace(judgement, reason=reason), groups)


def _against_count(groups: Groups, published: Count) -> Judgement:
    [answers] = groups.values()
    count, total = int(answers.sum()), len(answers)
    share, low, high = wilson_interval(count, total)
    their_share, their_low, their_high = wilson_interval(*published)
    theirs = f"that of the published {published} ({their_low:.3f} to {their_high:.3f})"
    if their_low <= low and high <= their_high:
        verdict, relation = REPLICATES, f"lies within {theirs}"
    elif high < their_low or their_high < low:
        verdict, relation = DIFFERS, f"does not overlap {theirs}"
    else:
        verdict, relation = INCONCLUSIVE, f"overlaps {theirs}, but does not lie within it"
        if total < published.networks_needed:
            relation += f", which usually takes about {published.networks_needed:,} networks"
    reason = f"{count} of {total} networks show it, and the 95% interval of that share {relation}"
    judgement = Judgement(
        "count", verdict, reason, share, low, high, their_share, count=count, total=total
    )
    return given_enough(judgement, groups)


def _against_number(groups: Groups, published: RoundedNumber) -> Judgement:
    """Of all the values that round to the published one, the nearest to our mean counts."""
    [scores] = groups.values()
    nearest = float(np.clip(scores.mean(), published.low, published.high))
    span = f"{published.low:.12g} to {published.high:.12g}"
    if (score := _common_score(scores)) is None:
        judgement = value(groups, nearest)
        reason = f"{judgement.reason}, taking the published value as the nearest from {span}"
        reached = int((scores >= published.value).sum())
        judgement = replace(judgement, reason=reason, count=reached)
    else:
        is_within = _is_same(score, nearest)
        reason = (
            f"every network gives {score:g}, which lies {'within' if is_within else 'outside'} "
            f"the range that the published value stands for, {span}"
        )
        judgement = Judgement("value", REPLICATES if is_within else DIFFERS, reason, score)
    return given_enough(replace(judgement, published=published.value), groups)


def judge_published(
    groups: Groups, published: RoundedNumber | Count, *, is_paired_yes_or_no: bool = False
) -> Judgement:
    """Judge the claim that we find what a paper printed."""
    if isinstance(published, Count):
        return _against_count(groups, published)
    [scores] = groups.values()
    if is_paired_yes_or_no:
        reason = (
            "the scores are differences of a yes or no, and no single network has a share of "
            "networks as its score. Use `above` or `below`"
        )
    elif is_mixture(scores.to_numpy(float)):
        reason = (
            "the scores are 0s and 1s, which count as a yes or no. If the paper counts networks, "
            "give its count, like `published: 8 of 50`. If it shows one network that succeeds, "
            "claim that a network can, with `above: 0`"
        )
    else:
        return _against_number(groups, published)
    judgement = Judgement("value", INCONCLUSIVE, reason, scores.mean(), nan, nan, published.value)
    return given_enough(judgement, groups)


def judge_side(
    groups: Groups,
    threshold: float,
    side: str,
    *,
    interval: Interval | None = None,
    is_difference: bool = False,
) -> Judgement:
    """Judge the claim that the mean lies `above` or `below` a threshold.

    An `interval` takes the place of any that the scores alone would give.
    """
    [scores] = groups.values()
    if interval is None:
        if scores.dtype == bool or (is_mixture(scores.to_numpy(float)) and not is_difference):
            return _share_on_side(groups, threshold, side)
        if (score := _common_score(scores)) is not None:
            return _counted_on_side(groups, score, threshold, side, is_difference)
    return direction(groups, above=side == "above", threshold=threshold, interval=interval)


def clip_interval(judgement: Judgement, lowest: float, highest: float) -> Judgement:
    """Keep an interval to the possible range, unless the claim's own number lies outside it."""
    if any(x < lowest or x > highest for x in (judgement.threshold, judgement.published)):
        return judgement
    low, high = np.clip([judgement.low, judgement.high], lowest, highest).tolist()
    return replace(judgement, low=low, high=high)

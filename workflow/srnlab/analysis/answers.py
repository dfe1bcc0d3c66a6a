"""What the rules behind our own answers share: the words, and intervals over networks."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from srnlab.analysis.intervals import summarise

YES, PARTLY, NO, UNDECIDED = "yes", "partly", "no", "undecided"
MIN_NETWORKS = 10  # that a verdict or an answer needs


class Interval(NamedTuple):
    """A statistic's mean over networks with its 95% interval, which for a machine is one point."""

    mean: float
    low: float
    high: float

    def exceeds(self, threshold: float) -> str:
        """Answer as a verdict is reached: by whether the whole interval lies on one side."""
        if self.low > threshold:
            return YES
        return NO if self.high < threshold else UNDECIDED

    def __str__(self) -> str:
        return f"{self.mean:.2f} (95% CI {self.low:.2f} to {self.high:.2f})".replace("-", "−")


class CannotTellError(Exception):
    """A rule cannot be applied. The message says why, and the answer is `undecided`."""


def interval(values: pd.Series, which: str, is_exact: bool = False) -> Interval:
    """Give the interval of one value for each network, or the value of a system that `is_exact`."""
    values = values[np.isfinite(values.astype(float))].astype(float)
    if is_exact and len(values):
        return Interval(*[values.mean()] * 3)
    if len(values) < MIN_NETWORKS:
        raise CannotTellError(
            f"There are {len(values)} usable {which} networks; {MIN_NETWORKS} are needed."
        )
    rows = pd.DataFrame({"all": 0, "value": values.to_numpy()})
    return Interval(*summarise(rows, ["all"], "value").loc[0, ["mean", "low", "high"]])


def attempted(rule: Callable[..., tuple[str, str]], *arguments: object) -> tuple[str, str]:
    """Give a rule's answer and evidence, or `undecided` with the reason why it cannot tell."""
    try:
        return rule(*arguments)
    except CannotTellError as reason:
        return UNDECIDED, str(reason)


def overall(answers: Iterable[str]) -> str:
    """Join the answers for several cases into one."""
    found = set(answers)
    if len(found) == 1:
        return found.pop()
    return PARTLY if found & {YES, PARTLY} else UNDECIDED


def controlled(
    answer: str, evidence: str, positive: str, negative: str, untrained: str = NO
) -> tuple[str, str]:
    """Withhold an answer unless its rule said yes, no, and not yes to the three controls."""
    if answer == UNDECIDED or (
        (positive, negative) == (YES, NO) and untrained not in (YES, PARTLY)
    ):
        return answer, evidence
    return (
        UNDECIDED,
        f"{evidence} That alone would say “{answer}”, but the rule did not pass its controls.",
    )

"""How many of the networks behind a result diverged, collapsed or had no score."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from srnlab.engine.history import DIVERGED
from srnlab.wording import counted, joined


class Failures(NamedTuple):
    """What went wrong among some networks, of which `scored` have a score.

    >>> Failures(networks=40, scored=8, diverged=30).phrase
    'of 40 networks, 30 diverged and 2 had no score'
    """

    networks: int = 0
    scored: int = 0
    diverged: int = 0
    collapsed: int = 0
    failed_in_measure: int = 0  # diverged or collapsed while a user's measure trained them

    @property
    def phrase(self) -> str:
        """Name the failures. Without any, this is empty."""
        counts = {
            "diverged": self.diverged,
            "had no score": self.networks - self.scored - self.diverged,
        }
        parts = [f"{count:,} {what}" for what, count in counts.items() if count > 0]
        if self.collapsed:  # which may be the very networks that have no score
            among = f" of the {self.networks:,}" if parts else ""
            parts.append(f"{self.collapsed:,}{among} collapsed")
        if self.failed_in_measure:
            parts.append(
                f"{self.failed_in_measure:,} diverged or collapsed while the measure trained them"
            )
        return f"of {counted(self.networks, 'network')}, {joined(parts)}" if parts else ""

    @property
    def sentence(self) -> str:
        return f"{self.phrase.capitalize()}." if self.phrase else ""


def count_failures(training: pd.DataFrame, scored: int, failed_in_measure: int = 0) -> Failures:
    """Count the failures in some rows of `training.csv`."""
    diverged = int((training.status == DIVERGED).sum())
    collapsed = int(training.collapsed.sum())
    return Failures(len(training), scored, diverged, collapsed, failed_in_measure)


def total_failures(parts: Iterable[Failures]) -> Failures:
    return Failures(*map(sum, zip(*parts, strict=True)))

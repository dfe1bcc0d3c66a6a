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
        return f"of {counted(self.networks, 'network')}, {joined(parts)}" if parts else ""

    @property
    def sentence(self) -> str:
        return f"{self.phrase.capitalize()}." if self.phrase else ""


def count_failures(training: pd.DataFrame, scored: int) -> Failures:
    """Count the failures in some rows of `training.csv`."""
    diverged = int((training.status == DIVERGED).sum())
    return Failures(len(training), scored, diverged, int(training.collapsed.sum()))


def total_failures(parts: Iterable[Failures]) -> Failures:
    return Failures(*map(sum, zip(*parts, strict=True)))

"""The scorecard: each claim under each reading, with its seeds drawn on a shared scale."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.errors import InputError
from srnlab.report.article import Article
from srnlab.store.results import Results
from srnlab.verdicts import MIN_NETWORKS, RARE_SHARE, USUAL_SHARE

_MOST_DOTS = 40
_MARKS = ("low", "high", "estimate", "published", "threshold")
_MARGIN = 4  # per cent of the strip


@dataclass(frozen=True)
class Strip:
    """One claim's values as places from 0 to 100 on a line, and the values at its two ends."""

    dots: list[float]
    marks: dict[str, float]
    ends: tuple[float, float]


def _seed_values(row: Any, values: pd.DataFrame) -> np.ndarray:
    """Put seeds on the estimate's scale: with two groups, the first's less the second's mean."""
    groups = [
        own.value for _, own in values[values.claim == row.claim].groupby("group", sort=False)
    ]
    if row.kind not in ("value", "direction") or not groups:
        return np.array([])
    return (groups[0] - sum(group.mean() for group in groups[1:])).dropna().to_numpy()[:_MOST_DOTS]


def _strips(rows: list[Any], dots: list[np.ndarray]) -> list[Strip | None]:
    marks = [{m: getattr(row, m) for m in _MARKS if math.isfinite(getattr(row, m))} for row in rows]
    numbers = [*np.concatenate(dots), *(x for own in marks for x in own.values())]
    if rows[0].kind == "fact" or not numbers:
        return [None] * len(rows)
    least, most = (0.0, 1.0) if rows[0].kind == "pattern" else (min(numbers), max(numbers))

    def place(x: float) -> float:
        share = (x - least) / (most - least) if most > least else 0.5
        return round(_MARGIN + share * (100 - 2 * _MARGIN), 1)

    return [
        Strip(list(map(place, seeds)), {m: place(x) for m, x in own.items()}, (least, most))
        for seeds, own in zip(dots, marks, strict=True)
    ]


@dataclass(frozen=True)
class JudgedClaim:
    """One claim under one reading: its row of `standings`, and the strip of its first seeds."""

    row: Any
    strip: Strip | None


@dataclass(frozen=True)
class Line:
    """One claim under every reading, with its rule in words and the figure that shows it."""

    cells: list[JudgedClaim]
    rule: str
    figure: str | None

    @property
    def first(self) -> Any:
        return self.cells[0].row


def rule_in_words(row: Any, seeds: int) -> str:
    if row.kind == "value":
        where = "is not above the end of" if row.side else "lies inside"
        return (
            f"The paper's number, {row.published:.3g}, comes from one network. It replicates, "
            f"which only means that it could be one of ours, if it {where} the range in which 95% "
            "of further networks of ours are expected, and otherwise it differs."
        )
    if row.kind == "direction":
        other = "below" if row.side == "above" else "above"
        return (
            f"The paper predicts a value {row.side} {row.threshold:g}. The claim replicates if the "
            f"95% confidence interval of our mean lies wholly {row.side} that, differs if it lies "
            f"wholly {other}, and is otherwise inconclusive."
        )
    if row.kind == "pattern":
        total = max(seeds, MIN_NETWORKS)
        return (
            "The paper saw this in its one network. It replicates if that is usual: in at least "
            f"{USUAL_SHARE:.0%} of ours, or {math.ceil(USUAL_SHARE * total)} of {total}. It "
            f"differs if that would be a fluke: in under {RARE_SHARE:.0%}. In between it is "
            "inconclusive, since one network could well show it although most do not."
        )
    return "The paper states this without exception. It replicates if it holds, and else differs."


def scorecard(results: Results, article: Article) -> dict[str, list[Line]]:
    """Give a paper's claims, grouped under the steps of its argument."""
    readings = article.claims.reading.unique()
    values = {name: results.table(f"{article.name}/{name}/claim_values") for name in readings}
    groups: dict[str, list[Line]] = {stage.title: [] for stage in article.notes.argument}
    for claim, own in article.claims.groupby("claim", sort=False):
        rows, stage = list(own.itertuples()), article.stage_of(str(claim))
        if stage is None and article.notes.argument:
            raise InputError(f"no figure in {article.name}'s notes.yaml lists the claim {claim}")
        strips = _strips(rows, [_seed_values(row, values[row.reading]) for row in rows])
        cells = [JudgedClaim(row, strip) for row, strip in zip(rows, strips, strict=True)]
        figure = f"{article.name}/{stage.figure_of(str(claim))}" if stage else None
        line = Line(cells, rule_in_words(rows[0], results.manifest.seeds), figure)
        groups.setdefault(stage.title if stage else "Claims", []).append(line)
    return {title: lines for title, lines in groups.items() if lines}

"""The scorecard: each claim under each reading, with its seeds drawn on a shared scale."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.report.article import Article
from srnlab.store.results import Results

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
    by_group = values[values.claim == row.claim].groupby("group", sort=False)
    groups = [seed_rows.value for _, seed_rows in by_group]
    if row.kind not in ("value", "direction", "bound") or not groups:
        return np.array([])
    return (groups[0] - sum(group.mean() for group in groups[1:])).dropna().to_numpy()[:_MOST_DOTS]


def _strips(rows: list[Any], dots: list[np.ndarray]) -> list[Strip | None]:
    marks = [{m: getattr(row, m) for m in _MARKS if math.isfinite(getattr(row, m))} for row in rows]
    numbers = [*np.concatenate(dots), *(x for marked in marks for x in marked.values())]
    if rows[0].kind == "fact" or not numbers:
        return [None] * len(rows)
    least, most = (0.0, 1.0) if rows[0].kind == "pattern" else (min(numbers), max(numbers))

    def place(x: float) -> float:
        share = (x - least) / (most - least) if most > least else 0.5
        return round(_MARGIN + share * (100 - 2 * _MARGIN), 1)

    return [
        Strip(list(map(place, seeds)), {m: place(x) for m, x in marked.items()}, (least, most))
        for seeds, marked in zip(dots, marks, strict=True)
    ]


@dataclass(frozen=True)
class JudgedClaim:
    """One claim under one reading: its row of `standings`, and the strip of its first seeds."""

    row: Any
    strip: Strip | None


@dataclass(frozen=True)
class Line:
    """One claim under every reading, with its address in the page."""

    cells: list[JudgedClaim]
    anchor: str

    @property
    def first(self) -> Any:
        return self.cells[0].row


def scorecard(results: Results, article: Article) -> dict[str, list[Line]]:
    """Group a paper's claims by the figure that shows them, and users' claims by their entry."""
    readings = article.claims.reading.unique()
    values = {name: results.table(f"{article.name}/{name}/claim_values") for name in readings}
    groups: dict[str, list[Line]] = {f"{article.name}/{name}": [] for name in article.notes.figures}
    # Users' entries are no readings of one paper: each has claims of its own.
    keys = ["claim"] if article.is_paper else ["reading", "claim"]
    for _, claim_rows in article.claims.groupby(keys, sort=False):
        rows = list(claim_rows.itertuples())
        claim, reading = rows[0].claim, rows[0].reading
        strips = _strips(rows, [_seed_values(row, values[row.reading]) for row in rows])
        cells = [JudgedClaim(row, strip) for row, strip in zip(rows, strips, strict=True)]
        if article.is_paper:
            figure = article.notes.figure_of(claim)
            group = f"{article.name}/{figure}" if figure else "Other claims"
            anchor = f"{article.name}.{claim}"
        else:
            group, anchor = reading, f"claim.{reading}.{claim}"
        groups.setdefault(group, []).append(Line(cells, anchor))
    return {group: lines for group, lines in groups.items() if lines}

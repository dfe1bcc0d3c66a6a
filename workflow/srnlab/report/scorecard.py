"""The scorecard: each claim under each reading, with its seeds drawn on a shared scale."""

import math
import posixpath
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.report.chapter import Chapter, select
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
        share = 0.5 if math.isclose(least, most, rel_tol=1e-6) else (x - least) / (most - least)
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
    tables: list[str]  # that it is judged from


@dataclass(frozen=True)
class Line:
    """One claim under every reading, with its address in the page."""

    cells: list[JudgedClaim]
    anchor: str

    @property
    def first(self) -> Any:
        return self.cells[0].row


def _line(results: Results, claim: pd.DataFrame, anchor: str, values: str) -> Line:
    """`values` is the table of each seed's statistic, by its path in a reading's folder."""
    rows = list(claim.itertuples())
    paths = [f"{row.paper}/{row.reading}/{values}" for row in rows]
    dots = [_seed_values(row, results.table(path)) for row, path in zip(rows, paths, strict=True)]
    cells = []
    for row, strip, path in zip(rows, _strips(rows, dots), paths, strict=True):
        folder = f"data/{posixpath.dirname(path)}"
        tables = [posixpath.normpath(f"{folder}/{name}") for name in row.tables.split()]
        cells.append(JudgedClaim(row, strip, tables))
    return Line(cells, anchor)


def scorecard(results: Results, chapter: Chapter) -> dict[str, list[Line]]:
    """Group a paper's claims by the figure that shows them, and users' claims by their entry."""
    groups: dict[str, list[Line]] = {f"{chapter.name}/{name}": [] for name in chapter.notes.figures}
    # Users' entries are no readings of one paper: each has claims of its own.
    keys = ["claim"] if chapter.is_paper else ["reading", "claim"]
    for _, rows in chapter.claims.groupby(keys, sort=False):
        claim, reading = rows.claim.iloc[0], rows.reading.iloc[0]
        if chapter.is_paper:
            figure = chapter.notes.figure_of(claim)
            group = f"{chapter.name}/{figure}" if figure else "Other claims"
            anchor = f"{chapter.name}.{claim}"
        else:
            group, anchor = reading, f"claim.{reading}.{claim}"
        groups.setdefault(group, []).append(_line(results, rows, anchor, "claim_values"))
    return {group: lines for group, lines in groups.items() if lines}


def our_scorecard(results: Results, chapter: Chapter) -> dict[str, list[Line]]:
    """Group the claims that we add to a paper's by their topic."""
    groups = {
        name: [
            _line(results, rows, f"{chapter.name}.{claim}", "controls/our_claim_values")
            for claim, rows in select(chapter.our_claims, topic.claims).groupby("claim", sort=False)
        ]
        for name, topic in chapter.notes.topics.items()
    }
    return {name: lines for name, lines in groups.items() if lines}

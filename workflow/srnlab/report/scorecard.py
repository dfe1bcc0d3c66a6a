"""The scorecard: each claim under each reading, with its seeds drawn on a shared scale."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.store.results import Results

_MOST_DOTS = 100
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


def scorecard(results: Results, paper: str) -> list[list[tuple[Any, Strip | None]]]:
    """Give, for each claim of a paper, its row and its strip under each reading."""
    claims = results.claims[results.claims.paper == paper]
    values = {
        name: results.table(f"{paper}/{name}/claim_values") for name in claims.reading.unique()
    }
    card = []
    for _, own in claims.groupby("claim", sort=False):
        rows = list(own.itertuples())
        strips = _strips(rows, [_seed_values(row, values[row.reading]) for row in rows])
        card.append(list(zip(rows, strips, strict=True)))
    return card

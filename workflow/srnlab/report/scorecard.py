"""The scorecard: each claim under each reading, with its seeds drawn on a shared scale."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.errors import InputError
from srnlab.report.article import Article
from srnlab.store.results import Results
from srnlab.verdicts import ORDINARY_DISTANCE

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
    if row.kind not in ("value", "direction", "bound") or not groups:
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
    anchor: str

    @property
    def first(self) -> Any:
        return self.cells[0].row


def rule_in_words(row: Any) -> str:
    if row.kind == "fact":
        return "This needs no networks. It replicates if it holds, and else differs."
    if row.kind == "value":
        claimed = (
            f"The paper's number, {row.published:.3g}, comes from one network. That would be an "
            f"ordinary one of ours if it lay under {ORDINARY_DISTANCE} standard deviations "
            f"{'above' if row.side == 'below' else 'from'} our mean. The bar shows where 95% of "
            "further networks are expected."
        )
    elif row.kind == "pattern":
        claimed = "The claim is typical if more than half of all networks show it."
    else:
        claimed = f"The paper predicts a value {row.side} {row.threshold:g}."
    return (
        f"{claimed} It replicates if our 95% interval for that lies wholly on the paper's side, "
        "differs if it lies wholly on the other, and is otherwise inconclusive."
    )


def scorecard(results: Results, article: Article) -> dict[str, list[Line]]:
    """Give a paper's claims, grouped under the steps of its argument."""
    readings = article.claims.reading.unique()
    values = {name: results.table(f"{article.name}/{name}/claim_values") for name in readings}
    groups: dict[str, list[Line]] = {stage.title: [] for stage in article.notes.argument}
    # Users' entries are no readings of one paper: each has claims of its own.
    keys = ["claim"] if article.is_paper else ["reading", "claim"]
    for _, claim_rows in article.claims.groupby(keys, sort=False):
        rows = list(claim_rows.itertuples())
        claim = rows[0].claim
        stage = article.stage_of(claim)
        if stage is None and article.notes.argument:
            raise InputError(f"no figure in {article.name}'s notes.yaml lists the claim {claim}")
        strips = _strips(rows, [_seed_values(row, values[row.reading]) for row in rows])
        cells = [JudgedClaim(row, strip) for row, strip in zip(rows, strips, strict=True)]
        figure = f"{article.name}/{stage.figure_of(claim)}" if stage else None
        heading, anchor = stage.title if stage else "Claims", f"{article.name}.{claim}"
        if not article.is_paper:
            heading, anchor = rows[0].reading, f"claim.{rows[0].reading}.{claim}"
        groups.setdefault(heading, []).append(Line(cells, rule_in_words(rows[0]), figure, anchor))
    return {title: lines for title, lines in groups.items() if lines}

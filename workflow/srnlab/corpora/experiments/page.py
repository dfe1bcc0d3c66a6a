"""What the report says of one experiment: its means, its tests, and the tests in sentences."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from srnlab.corpora.experiments.design import MEASURES, SHARES
from srnlab.corpora.experiments.names import measure_name, pairing
from srnlab.store.tables import Tables
from srnlab.wording import joined

_LEVEL = 0.05
_MOST_TOLD = 6  # levels in one sentence
_OF_STIMULI = ["preferred", "effect_bits"]
_LEADING = ["test_accuracy", "test_bits", "converged", "epochs"]


def amount(measure: str, value: float, sign: str = "") -> str:
    """Write a score or a difference. A share is in per cent, without the sign for it."""
    if measure in SHARES:
        text = f"{100 * value:{sign}z.1f}"
    else:
        text = f"{value:{sign},.0f}" if abs(value) >= 100 else f"{value:{sign}#.3g}"
    return text.replace("-", "−")


def with_interval(measure: str, value: float, low: float, high: float, sign: str = "") -> str:
    if pd.isna(value):
        return "–"
    text = amount(measure, value, sign)
    if measure in SHARES:
        text += " points" if sign else "%"
    if pd.isna(low):
        return text
    return f"{text} [{amount(measure, low)}, {amount(measure, high)}]"


def p_value(p: float) -> str:
    if pd.isna(p):
        return "–"
    return "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def _overall(row: Any) -> str:
    size = with_interval(row.measure, row.difference, row.low, row.high, "+")
    pair = f"{row.factor} {row.level} and {row.reference}"
    if pd.isna(row.difference):
        return f"There is no comparison of {pair}. {row.reason}"
    if row.difference == 0 and pd.isna(row.p):
        return f"No difference at all between {pair}."
    direction = "Higher" if row.difference > 0 else "Lower"
    found = f"{direction} with {row.factor} {row.level} than with {row.reference}: {size}"
    if pd.isna(row.p):
        return f"{found}, untested. {row.reason}"
    if row.p_holm < _LEVEL:
        return f"{found}. {row.reason}".strip()
    return f"Overall, no reliable difference between {pair}: {size}. {row.reason}".strip()


def _places(rows: pd.DataFrame) -> str:
    places = [
        f"{row.by} {row.by_level} ({amount(row.measure, row.difference, '+')})"
        for row in rows.itertuples()
    ]
    if len(places) > _MOST_TOLD:
        places[_MOST_TOLD:] = [f"{len(places) - _MOST_TOLD} more"]
    return joined(places)


def _within_levels(rows: pd.DataFrame) -> Iterator[str]:
    """Say at which levels of the other factors a contrast is reliable, or has no test."""
    rows = rows[rows.groupby("by").by_level.transform("size") > 1]  # one alone is the main effect
    reliable, untested = rows[rows.p_holm < _LEVEL], rows[rows.p.isna() & (rows.difference != 0)]
    if len(reliable):
        yield f"Level by level, the difference is reliable for {_places(reliable)}."
    if len(untested) and rows.p.notna().any():
        yield f"It cannot be tested for {_places(untested)}."


class ExperimentPage:
    """The tables of one experiment, as its part of the report shows them."""

    with_interval = staticmethod(with_interval)
    p_value = staticmethod(p_value)

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.cells = tables("cells")
        columns = list(self.cells)
        self.axes = columns[1 : columns.index("diverged")]
        self.varied = columns[columns.index("capped") + 1 :]
        self.failures = [name for name in ("capped", "diverged") if self.cells[name].any()]
        self.pairing = pairing(tables("references")) if len(tables("references")) else ""
        means = tables("scores_summary")
        users = [name for name in means.measure if name not in MEASURES]
        measures = dict.fromkeys([*_OF_STIMULI, *users, *_LEADING, *means.measure])
        self.measures = [name for name in measures if name in set(means.measure)]
        # Without a target, epochs are only what the config asked for.
        if "converged" not in self.measures and "epochs" in self.measures:
            self.measures.remove("epochs")

    def name(self, measure: str) -> str:
        return measure_name(measure, self._tables("references"))

    def levels(self, axis: str) -> list[str]:
        return list(self.cells[axis].unique())

    def means(self) -> list[tuple[dict[str, Any], list[str]]]:
        """Give each cell with its mean of each measure."""
        found = {}
        for row in self._tables("scores_summary").to_dict("records"):
            key = (row["measure"], *(row[axis] for axis in self.axes))
            found[key] = with_interval(row["measure"], row["mean"], row["low"], row["high"])
        return [
            (
                cell,
                [found.get((m, *(cell[axis] for axis in self.axes)), "–") for m in self.measures],
            )
            for cell in self.cells.to_dict("records")
        ]

    def rows(self, table: str, measure: str) -> pd.DataFrame:
        rows = self._tables(table)
        return rows[rows.measure == measure]

    def interactions(self, measure: str) -> pd.DataFrame:
        """Give each interaction once. The table's second half has them the other way round."""
        rows = self.rows("interactions", measure)
        return rows[: len(rows) // 2]

    def is_constant(self, measure: str) -> bool:
        means = self.rows("scores_summary", measure)
        is_unanimous = means["mean"].isin([0, 1]).all()  # Wilson's interval is there all the same
        has_no_spread = is_unanimous or (means.low.isna() & (means.n > 1)).all()
        return bool(
            means["mean"].nunique() == 1 and means["mean"].iloc[0] % 1 == 0 and has_no_spread
        )

    def compared(self) -> list[str]:
        """List the measures that have something to test."""
        return [
            measure
            for measure in self.measures
            if len(self.rows("contrasts", measure)) and not self.is_constant(measure)
        ]

    def by_condition(self) -> pd.DataFrame:
        """Give the stimuli's means over all items, for each cell and condition."""
        tests = self._tables("effect_tests")
        return tests[tests.factor == ""]

    def sentences(self, measure: str, axes_only: bool = False) -> list[str]:
        """Tell each main effect with its size, where it holds, and what it depends on."""
        contrasts, interactions = (
            self.rows("contrasts", measure),
            self.rows("interactions", measure),
        )
        told = []
        for row in contrasts[contrasts["by"] == ""].itertuples():
            if axes_only and self.axes and row.factor not in self.axes:
                continue
            within, crossed = (
                table[
                    (table.factor == row.factor) & (table.level == row.level) & (table["by"] != "")
                ]
                for table in (contrasts, interactions)
            )
            sentences = [_overall(row), *_within_levels(within)]
            if others := list(crossed["by"][crossed.p_holm < _LEVEL].unique()):
                sentences.append(f"Its size depends on {joined(others)}.")
            told.append(" ".join(sentences))
        return told

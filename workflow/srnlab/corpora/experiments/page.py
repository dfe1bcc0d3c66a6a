"""What the report says of one experiment: its means, its tests, and the tests in sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from srnlab.analysis.contrasts import EACH_CELL
from srnlab.corpora.experiments.design import MEASURES, SHARES
from srnlab.corpora.experiments.names import condition_name, measure_name, pairing
from srnlab.store.tables import Tables
from srnlab.wording import joined

_LEVEL = 0.05
_MOST_TOLD = 6  # levels in one sentence
_MOST_OPENING = 4  # contrasts in the opening summary of a measure, though each factor gets two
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
    direction = "Higher" if row.difference > 0 else "Lower"
    found = f"{direction} with {row.factor} {row.level} than with {row.reference}: {size}"
    if pd.isna(row.difference):
        sentence = f"There is no comparison of {pair}."
    elif pd.isna(row.p):
        sentence = f"{found}, untested." if row.difference else f"The same mean for {pair}."
    elif row.p_holm < _LEVEL:
        sentence = f"{found}."
    else:
        sentence = f"Overall, no reliable difference between {pair}: {size}."
        if row.low > 0 or row.high < 0:
            sentence += (
                " That interval excludes 0, but it is not corrected for the number of tests, and "
                f"the corrected p is {p_value(row.p_holm)}."
            )
    return sentence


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

    each_cell = EACH_CELL
    with_interval = staticmethod(with_interval)
    p_value = staticmethod(p_value)

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.cells = tables("cells")
        columns = list(self.cells)
        self.axes = columns[1 : columns.index("diverged")]
        self.varied = columns[columns.index("collapsed") + 1 :]
        self.failures = [
            name for name in ("capped", "diverged", "collapsed") if self.cells[name].any()
        ]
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

    def condition(self, name: str) -> str:
        return condition_name(name, self._tables("references"))

    def row_name(self, row: Mapping[str, Any]) -> str:
        """Name the measure of a row of `effect_tests` by that row's own reference."""
        references = self._tables("references")
        return measure_name(row["measure"], references[references.condition == row["condition"]])

    def contrast(self, factor: str, level: str, reference: str) -> str:
        """Write a difference of two levels. Each condition stands for a pair."""
        if factor == "condition":
            return f"({self.condition(level)}) − ({self.condition(reference)})"
        return f"{level} − {reference}"

    def levels(self, axis: str) -> list[str]:
        return list(self.cells[axis].unique())

    def means(self) -> list[tuple[dict[str, Any], list[tuple[str, str]]]]:
        """Give each cell with its mean of each measure, and the remark on that mean's networks."""
        found = {}
        for row in self._tables("scores_summary").to_dict("records"):
            key = (row["measure"], *(row[axis] for axis in self.axes))
            mean = with_interval(row["measure"], row["mean"], row["low"], row["high"])
            found[key] = (mean, row["remark"])
        absent = ("–", "No network has a score that counts.")
        rows = []
        for cell in self.cells.to_dict("records"):
            levels = [cell[axis] for axis in self.axes]
            rows.append((cell, [found.get((name, *levels), absent) for name in self.measures]))
        return rows

    def rows(self, table: str, measure: str) -> pd.DataFrame:
        rows = self._tables(table)
        return rows[rows.measure == measure]

    def contrasts(self, measure: str) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        """Give the main effects, the item factors' contrasts in each cell, and all the others."""
        rows = self.rows("contrasts", measure)
        varied = [axis for axis in self.axes if len(self.levels(axis)) > 1]
        is_main = rows["by"] == ""
        is_in_cell = rows["by"].isin(varied if len(varied) == 1 else [EACH_CELL])
        is_in_cell &= ~rows.factor.isin(self.axes)
        return rows[is_main], rows[is_in_cell], rows[~is_main & ~is_in_cell]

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

    def _told(self, row: Any) -> str:
        """Tell a main effect with its size, where it holds, and what it depends on."""

        def rows_of(table: str) -> pd.DataFrame:
            rows = self.rows(table, row.measure)
            is_same = (rows.factor == row.factor) & (rows.level == row.level)
            return rows[is_same & ~rows["by"].isin(["", EACH_CELL])]

        sentences = [_overall(row), *_within_levels(rows_of("contrasts"))]
        crossed = rows_of("interactions")
        if others := list(crossed["by"][crossed.p_holm < _LEVEL].unique()):
            sentences.append(f"Its size depends on {joined(others)}.")
        return " ".join([*sentences, row.reason]).strip()

    def sentences(self, measure: str) -> list[str]:
        main, _, _ = self.contrasts(measure)
        return [self._told(row) for row in main.itertuples()]

    def opening(self) -> list[tuple[str, list[str], int]]:
        """Give the measures to open with, each factor's largest effects, and how many are left.

        Stimuli are told in bits too, since a share at its ceiling would hide an effect.
        """
        parts, compared = [], self.compared()
        for measure in [name for name in compared if name in _OF_STIMULI] or compared[:1]:
            main, _, _ = self.contrasts(measure)
            if len(main):
                most = max(2, _MOST_OPENING // main.factor.nunique())
                sizes = main.difference.abs().fillna(0).groupby(main.factor)
                told = main[sizes.rank(method="first", ascending=False) <= most]
                sentences = [self._told(row) for row in told.itertuples()]
                parts.append((measure, sentences, len(main) - len(told)))
        return parts

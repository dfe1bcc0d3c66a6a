"""Charts that set conditions side by side, with every seed in view."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from srnlab.plotting import charts
from srnlab.plotting.fonts import legible
from srnlab.plotting.style import COLOURS, WIDTH, colour, marker
from srnlab.wording import counted

_MOST_PANELS, _MOST_COLUMNS = 40, 4
_MOST_LETTERS = 90  # of tick labels across the page, before they are turned
_MOST_POINT_LABELS = 60
_MOST_MARKED_POINTS = 30


def are_numbers(levels: Sequence[str]) -> bool:
    return bool(pd.to_numeric(pd.Series(levels), errors="coerce").notna().all())


def in_order(column: pd.Series) -> list[str]:
    """List a factor's levels: numbers from small to large, and words as they were written."""
    levels = list(column.unique())
    return sorted(levels, key=float) if are_numbers(levels) else levels


@dataclass(frozen=True)
class Arrangement:
    """Which column gives a chart its colours, and which its panels. `levels` has each one's order.

    A level's colour goes by its place in that order, whether or not the other levels have data.
    """

    levels: Mapping[str, Sequence[str]]
    coloured: str | None
    panelled: Sequence[str]

    def series(self, rows: pd.DataFrame) -> Iterator[tuple[int, pd.DataFrame]]:
        if self.coloured is None:
            yield 0, rows
            return
        for number, level in enumerate(self.levels[self.coloured]):
            yield number, rows[rows[self.coloured] == level]

    def panel_levels(self, rows: pd.DataFrame) -> list[tuple[str, ...]]:
        found = set(map(tuple, rows[list(self.panelled)].to_numpy(object)))
        every = product(*(self.levels[name] for name in self.panelled))
        return [levels for levels in every if levels in found]

    def in_panel(self, rows: pd.DataFrame, levels: Sequence[str]) -> pd.DataFrame:
        return rows[(rows[list(self.panelled)].to_numpy(object) == list(levels)).all(axis=1)]


def _panels(
    figure: Figure, rows: pd.DataFrame, arrangement: Arrangement, y_label: str
) -> Iterator[tuple[Axes, tuple[str, ...]]]:
    shown = arrangement.panel_levels(rows)[:_MOST_PANELS]
    lines = math.ceil(len(shown) / _MOST_COLUMNS)
    columns = math.ceil(len(shown) / lines)
    height = 1 + lines * (1.9 if lines == 1 else 1.5)
    axes = charts.panels(figure, lines, columns, height, sharey=True)
    figure.set_figwidth(min(WIDTH, 3 + 2.1 * columns))
    for ax in axes[:, 0]:
        ax.set_ylabel(textwrap.fill(legible(y_label), 28))
    for ax in axes.ravel()[len(shown) :]:
        ax.set_axis_off()
    for ax, levels in zip(axes.ravel(), shown, strict=False):
        parts = [
            f"{name}: {level}" for name, level in zip(arrangement.panelled, levels, strict=True)
        ]
        ax.set_title(textwrap.fill(legible(", ".join(parts)), 100 // columns), size=8)
        yield ax, levels


def _legend(figure: Figure, arrangement: Arrangement) -> None:
    if arrangement.coloured:
        levels = enumerate(arrangement.levels[arrangement.coloured])
        keys = [charts.key(level, color=colour(n), marker=marker(n)) for n, level in levels]
        figure.legend(handles=keys, title=legible(arrangement.coloured), loc="outside right center")


def _cut_note(rows: pd.DataFrame, arrangement: Arrangement) -> str:
    count = len(arrangement.panel_levels(rows))
    return f" The first {_MOST_PANELS} of {count} panels." if count > _MOST_PANELS else ""


def _label_levels(ax: Axes, name: str, levels: Sequence[str], panels: int) -> None:
    letters = len(levels) * max(len(level) + 2 for level in levels) * min(panels, _MOST_COLUMNS)
    turned: dict[str, Any] = {"rotation": 45, "ha": "right"} if letters > _MOST_LETTERS else {}
    ax.set_xticks(range(len(levels)), levels, **turned)
    ax.set(xlim=(-0.5, len(levels) - 0.5), xlabel=legible(name))


def compare(
    figure: Figure,
    means: pd.DataFrame,
    seeds: pd.DataFrame,
    across: str,
    arrangement: Arrangement,
    label: str,
    no_effect: float | None = None,
) -> str:
    """Draw each `mean` from `low` to `high` across one factor, over each seed's `value`."""
    levels, coloured = arrangement.levels[across], arrangement.coloured
    places = {level: place for place, level in enumerate(levels)}
    is_dodged = coloured not in (None, across)
    room = 0.6 / len(arrangement.levels[str(coloured)]) if is_dodged else 0.6
    for ax, panel in _panels(figure, charts.require(means), arrangement, label):
        dots = dict(arrangement.series(arrangement.in_panel(seeds, panel)))
        for number, rows in arrangement.series(arrangement.in_panel(means, panel)):
            shift = room * (number + 0.5) - 0.3 if is_dodged else 0
            jitter = 0.5 * room * (pd.factorize(dots[number].seed)[0] * 0.618 % 1 - 0.5)
            x = dots[number][across].map(places).to_numpy(float) + shift + jitter
            faint: dict[str, Any] = {"alpha": 0.3, "linewidths": 0, "rasterized": len(x) > 2000}
            ax.scatter(x, dots[number].value, 6, colour(number), **faint)
            x = rows[across].map(places).to_numpy(float) + shift
            edged = {"markersize": 4.5, "markeredgecolor": "white", "markeredgewidth": 0.4}
            charts.dots(ax, x, rows, number, **edged)
            if are_numbers(levels):
                line = rows["mean"].to_numpy()[x.argsort()]
                ax.plot(np.sort(x), line, color=colour(number), linewidth=0.9)
        _label_levels(ax, across, levels, len(figure.axes))
        if no_effect is not None:
            charts.reference_line(ax, no_effect)
    if is_dodged:
        _legend(figure, arrangement)
    note = f"{counted(seeds.seed.nunique(), 'seed')}, each a faint dot."
    return note + _cut_note(means, arrangement)


def curves(figure: Figure, rows: pd.DataFrame, arrangement: Arrangement, label: str) -> str:
    """Draw each seed's `loss` by `epoch`."""
    for ax, panel in _panels(figure, charts.require(rows), arrangement, label):
        for number, series in arrangement.series(arrangement.in_panel(rows, panel)):
            lines = [run[["epoch", "loss"]].to_numpy(float) for _, run in series.groupby("seed")]
            ends = np.array([line[-1] for line in lines]).reshape(-1, 2)
            ax.add_collection(LineCollection(lines, color=colour(number), linewidth=0.6, alpha=0.5))
            ax.scatter(ends[:, 0], ends[:, 1], 7, colour(number), linewidths=0)
        ax.set(xlabel="Epoch", xlim=(0, 1.04 * rows.epoch.max()))
        charts.whole_ticks(ax.xaxis, most=4)
    _legend(figure, arrangement)
    note = f"One line a seed, up to seed {rows.seed.max()}; a dot marks where it stopped."
    return note + _cut_note(rows, arrangement)


def _label_points(ax: Axes, labels: Sequence[str], panels: int) -> None:
    """Name the points of a curve whose index is text, or every so many if they are crowded."""
    step = math.ceil(len(labels) * min(panels, _MOST_COLUMNS) / _MOST_POINT_LABELS)
    shown = labels[::step]
    letters = len(shown) * max(map(len, shown)) * min(panels, _MOST_COLUMNS)
    turned: dict[str, Any] = {"rotation": 90} if letters > _MOST_LETTERS else {}
    ax.set_xticks(range(0, len(labels), step), shown, **turned)


def mean_curves(
    figure: Figure, means: pd.DataFrame, across: str, arrangement: Arrangement, label: str
) -> str:
    """Draw a line through each cell's `mean` over a column, in a band from `low` to `high`."""
    labels = [] if means[across].dtype.kind in "iuf" else list(means[across].unique())
    places = means[across].map({text: x for x, text in enumerate(labels)}) if labels else None
    points = means[[*arrangement.levels, "mean", "low", "high"]]
    points = points.assign(**{"x position": means[across] if places is None else places})
    for ax, panel in _panels(figure, points, arrangement, label):
        for number, rows in arrangement.series(arrangement.in_panel(points, panel)):
            plain = {"marker": ""} if len(rows) > _MOST_MARKED_POINTS else {}
            charts.band(ax, rows, "x position", number, **plain)
            # A band needs two neighbouring intervals, so one that stands alone gets a bar.
            ends = rows.sort_values("x position").low
            is_alone = ends.notna() & ends.shift(1).isna() & ends.shift(-1).isna()
            alone = rows.loc[is_alone.index[is_alone]]
            charts.dots(ax, alone["x position"], alone, number)
        ax.set_xlabel(across)
        if labels:
            _label_points(ax, labels, len(figure.axes))
        elif means[across].dtype.kind != "f":
            charts.whole_ticks(ax.xaxis, most=max(3, 12 // len(figure.axes)))
    figure.set_figwidth(WIDTH)
    _legend(figure, arrangement)
    return _cut_note(means, arrangement)


def compare_effects(
    figure: Figure,
    tests: pd.DataFrame,
    by_seed: pd.DataFrame,
    factor: str,
    grid: Arrangement,
    label: str,
    no_effect: float,
) -> str:
    """Draw one measure's rows of `effect_tests` across a factor's levels, or else by condition."""
    means = charts.require(tests[tests.factor == factor])
    seeds = by_seed[by_seed.factor == factor]
    levels = {**grid.levels, "condition": list(means.condition.unique())}
    levels["level"] = in_order(means.level)
    coloured, panelled = grid.coloured, list(grid.panelled)
    if factor and (means.groupby("level").condition.nunique() > 1).any():
        if coloured or len(levels["condition"]) > len(COLOURS):
            panelled.append("condition")
        else:
            coloured = "condition"
    across, arrangement = (
        "level" if factor else "condition",
        Arrangement(levels, coloured, panelled),
    )
    note = compare(figure, means, seeds, across, arrangement, label, no_effect)
    for ax in figure.axes:
        ax.set_xlabel(legible(factor or "condition"))
    return note

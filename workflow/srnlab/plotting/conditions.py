"""Charts that set conditions side by side, with every seed in view."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from srnlab.analysis.intervals import summarise
from srnlab.plotting import charts
from srnlab.plotting.style import COLOURS, WIDTH, colour, marker
from srnlab.wording import counted

_MOST_PANELS, _MOST_COLUMNS = 40, 4
_MOST_LETTERS = 130  # of tick labels across the page, before they are turned


def _panels(
    figure: Figure, rows: pd.DataFrame, by: Sequence[str]
) -> Iterator[tuple[Axes, pd.DataFrame]]:
    groups = list(rows.groupby(list(by), sort=False))[:_MOST_PANELS] if by else [((), rows)]
    lines = math.ceil(len(groups) / _MOST_COLUMNS)
    columns = math.ceil(len(groups) / lines)
    height = 1 + lines * (1.9 if lines == 1 else 1.5)
    axes = charts.panels(figure, lines, columns, height, sharey=True).ravel()
    figure.set_figwidth(min(WIDTH, 3 + 2.1 * columns))
    for ax in axes[len(groups) :]:
        ax.set_axis_off()
    for ax, (levels, own) in zip(axes, groups, strict=False):
        title = ", ".join(f"{name}: {level}" for name, level in zip(by, levels, strict=True))
        ax.set_title(textwrap.fill(title, 100 // columns), size=8)
        yield ax, own


def _series(rows: pd.DataFrame, factors: Sequence[str]) -> tuple[str | None, list[str]]:
    """Give the first factor that has few enough levels for colours, and the rest for panels."""
    varied = [name for name in factors if rows[name].nunique() > 1]
    coloured = next((name for name in varied if rows[name].nunique() <= len(COLOURS)), None)
    return coloured, [name for name in varied if name != coloured]


def _finish(figure: Figure, rows: pd.DataFrame, factors: Sequence[str], y_label: str) -> str:
    coloured, panelled = _series(rows, factors)
    for ax in figure.axes:
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            ax.set_ylabel(textwrap.fill(y_label, 28))
    if coloured:
        levels = enumerate(rows[coloured].unique())
        keys = [charts.key(str(level), color=colour(n), marker=marker(n)) for n, level in levels]
        figure.legend(handles=keys, title=coloured, loc="outside right center")
    count = len(rows.drop_duplicates(panelled)) if panelled else 1
    return f" The first {_MOST_PANELS} of {count} panels." if count > _MOST_PANELS else ""


def compare(
    figure: Figure,
    rows: pd.DataFrame,
    factors: Sequence[str],
    value: str,
    label: str,
    level: float | None = None,
) -> str:
    """Draw a value across the first factor. The others become colours and panels."""
    x, *others = factors
    rows = charts.require(rows[np.isfinite(rows[value].astype(float))])
    coloured, panelled = _series(rows, others)
    names = list(rows[x].unique())
    series = list(rows[coloured].unique()) if coloured else [None]
    is_ordered = pd.to_numeric(pd.Series(names), errors="coerce").notna().all()
    room = 0.6 / len(series)
    for ax, panel in _panels(figure, rows, panelled):
        for number, name in enumerate(series):
            own = panel[panel[coloured] == name] if coloured else panel
            own = own.assign(**{" x": own[x].map(names.index) + room * (number + 0.5) - 0.3})
            jitter = 0.5 * room * (pd.factorize(own.seed)[0] * 0.618 % 1 - 0.5)
            ax.scatter(
                own[" x"] + jitter,
                own[value],
                6,
                colour(number),
                alpha=0.3,
                linewidths=0,
                rasterized=len(own) > 2000,
            )
            means = summarise(own, [" x"], value).sort_values(" x")
            if rows[value].between(0, 1).all():  # a share, whose interval stops at its ends
                means[["low", "high"]] = means[["low", "high"]].clip(0, 1)
            charts.dots(
                ax,
                means[" x"],
                means,
                number,
                markersize=4.5,
                markeredgecolor="white",
                markeredgewidth=0.4,
            )
            if is_ordered:
                ax.plot(means[" x"], means["mean"], color=colour(number), linewidth=0.9)
        letters = len(names) * max(len(str(name)) + 2 for name in names)
        is_crowded = letters * min(len(figure.axes), _MOST_COLUMNS) > _MOST_LETTERS * 0.7
        turned: dict[str, Any] = {"rotation": 45, "ha": "right"} if is_crowded else {}
        ax.set_xticks(range(len(names)), list(map(str, names)), **turned)
        ax.set(xlim=(-0.5, len(names) - 0.5), xlabel=x)
        if level is not None:
            charts.reference_line(ax, level)
    note = (
        f"Mean and 95% confidence interval over {counted(rows.seed.nunique(), 'seed')}; a faint "
        "dot is one seed."
    )
    return note + _finish(figure, rows, others, label)


def curves(
    figure: Figure, rows: pd.DataFrame, factors: Sequence[str], value: str, label: str
) -> str:
    """Draw each seed's learning curve, with the factors as colours and panels."""
    coloured, panelled = _series(charts.require(rows), factors)
    series = list(rows[coloured].unique()) if coloured else []
    for ax, panel in _panels(figure, rows, panelled):
        runs = [own for _, own in panel.groupby(["seed", *filter(None, [coloured])])]
        shades = [colour(series.index(own[coloured].iloc[0]) if coloured else 0) for own in runs]
        lines = [own[["epoch", value]].to_numpy(float) for own in runs]
        ax.add_collection(LineCollection(lines, colors=shades, linewidths=0.6, alpha=0.5))
        ends = np.array([line[-1] for line in lines])
        ax.scatter(ends[:, 0], ends[:, 1], 7, shades, linewidths=0)
        ax.set(xlabel="Epoch", xlim=(0, 1.04 * rows.epoch.max()))
        charts.whole_ticks(ax.xaxis, most=4)
    note = (
        f"One line for each of the first {counted(rows.seed.nunique(), 'seed')}; a dot marks "
        "where it stopped."
    )
    return note + _finish(figure, rows, factors, label)

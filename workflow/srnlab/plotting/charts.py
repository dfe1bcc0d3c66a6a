"""Charts that several figures use. Each draws the rows that it is given."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from srnlab.plotting.style import BLUE, FAINT, GREY, INK, ORANGE, RED, WIDTH, colour, marker
from srnlab.wording import counted

_MOST_CURVES = 40
_MOST_ANNOTATED = 10
_STATUS = {"converged": BLUE, "finished": BLUE, "capped": ORANGE, "diverged": RED}


class NothingToDrawError(Exception):
    """Raised when a figure has no data. The figure then shows this message instead."""


def require(rows: pd.DataFrame, networks: str = "") -> pd.DataFrame:
    if rows.empty:
        raise NothingToDrawError(
            f"No usable {networks + ' ' if networks else ''}networks. training.csv shows which "
            "were trained, and whether they were capped or diverged."
        )
    return rows


def require_task(rows: pd.DataFrame, task: str, asked_for: pd.Series) -> pd.DataFrame:
    """Do what `require` does, but tell a task that failed from one that was left out."""
    if task not in set(asked_for):
        raise NothingToDrawError(f"The config does not ask for the {task} task. See `tasks`.")
    return require(rows, task)


def panels(figure: Figure, rows: int, columns: int, height: float, **sharing: Any) -> np.ndarray:
    """Make a full-width grid of axes, as an array that always has two dimensions."""
    figure.set_size_inches(WIDTH, height)
    return figure.subplots(rows, columns, squeeze=False, **sharing)


def whole_ticks(*axes: Any, most: int = 10) -> None:
    for axis in axes:
        axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1))


def count_ticks(axis: Any) -> None:
    def short(value: float, _: object) -> str:
        if value >= 1e6:
            return f"{value / 1e6:g}M"
        return f"{value / 1e3:g}k" if value >= 1e3 else f"{value:g}"

    axis.set_major_formatter(FuncFormatter(short))


def networks_note(summary: pd.DataFrame, by: str | None = None) -> str:
    if by is None:
        return counted(summary.n.max(), "network")
    counts = summary.groupby(by, sort=False).n.max()
    return ", ".join(f"{count} {name}" for name, count in counts.items()) + " networks"


def band(ax: Axes, rows: pd.DataFrame, x: str, number: int = 0, **line: Any) -> None:
    """Draw a summary's mean as a line, with its saved interval around it."""
    rows, line = rows.sort_values(x), {"color": colour(number), "marker": marker(number)} | line
    ax.fill_between(rows[x], rows.low, rows.high, color=line["color"], alpha=0.16, linewidth=0)
    ax.plot(rows[x], rows["mean"], **line)


def dots(ax: Axes, x: Any, rows: pd.DataFrame, number: int = 0, **style: Any) -> None:
    """Draw a summary's means as points, with their saved intervals as bars."""
    style = {"color": colour(number), "marker": marker(number)} | style
    ax.vlines(x, rows.low, rows.high, color=style["color"], linewidth=1)
    ax.plot(x, rows["mean"], linestyle="", **style)


def reference_line(ax: Axes, level: float, label: str | None = None) -> None:
    ax.axhline(level, color=GREY, linewidth=0.7, linestyle=":", zorder=0, label=label)


def common_scale(ax: Axes, low: float, high: float) -> None:
    """Give a figure the same y range under every reading, unless what it shows needs more."""
    margin = 0.03 * (high - low)
    least, most = ax.dataLim.intervaly
    ax.set_ylim(least - margin if least < low else low, most + margin if most > high else high)


def key(label: str, **style: Any) -> Line2D:
    return Line2D([], [], label=label, **style)


def square_map(figure: Figure, cells: pd.DataFrame, value: str, label: str, low: float) -> None:
    """Draw steps against steps, from black (`low`) to white (1)."""
    figure.set_size_inches(4.9, 4.5)
    ax, table = figure.subplots(), cells.pivot(index="i", columns="j", values=value)
    image = heat(ax, cells, "j", "i", value, cmap="gray", vmin=low, vmax=1)
    figure.colorbar(image, label=label)
    for (row, column), number in np.ndenumerate(table if len(table) <= _MOST_ANNOTATED else []):
        # Black has the better contrast on any grey that is lighter than this.
        ink = "black" if (number - low) >= 0.46 * (1 - low) else "white"
        text = f"{number:.2f}".replace("-", "−") if np.isfinite(number) else ""
        ax.text(
            column + 1,
            row + 1,
            text,
            ha="center",
            va="center",
            size=6.5,
            color=ink,
            in_layout=False,
        )
    whole_ticks(ax.xaxis, ax.yaxis)
    ax.set(xlabel="Step j", ylabel="Step i")
    ax.spines[:].set_visible(True)


def heat(ax: Axes, rows: pd.DataFrame, x: str, y: str, value: str, **scale: Any) -> Any:
    """Draw a small map over whole-numbered axes, with the first row on top."""
    table = rows.pivot(index=y, columns=x, values=value)
    xs, ys = (np.arange(rows[name].min(), rows[name].max() + 1) for name in (x, y))
    extent = (xs[0] - 0.5, xs[-1] + 0.5, ys[-1] + 0.5, ys[0] - 0.5)
    scale = {"cmap": "cividis", "aspect": "auto", "interpolation": "none"} | scale
    whole_ticks(ax.xaxis, ax.yaxis, most=6)
    return ax.imshow(table.reindex(index=ys, columns=xs).to_numpy(float), extent=extent, **scale)


def flip_map(ax: Axes, rows: pd.DataFrame, value: str) -> Any:
    """Draw the position asked for against the one that was changed, from white (0) to blue (1)."""
    image = heat(ax, rows, "position", "changed", value, cmap="Blues", vmin=0, vmax=1)
    ax.invert_yaxis()
    whole_ticks(ax.xaxis, ax.yaxis)
    ax.spines[:].set_visible(True)
    return image


def learning_curves(ax: Axes, curves: pd.DataFrame, training: pd.DataFrame, x: str, y: str) -> None:
    """Draw one line for each of the first networks, coloured by how its training ended."""
    status = training.head(_MOST_CURVES).set_index("seed").status
    shown = dict(iter(curves[curves.seed.isin(status.index)].groupby("seed")))
    lines = [shown[seed][[x, y]].to_numpy(float) for seed in status.index]
    colours = list(status.map(_STATUS))
    ax.add_collection(LineCollection(lines, colors=colours, linewidths=0.5, alpha=0.45))
    ends = np.array([line[-1] for line in lines])
    ax.scatter(ends[:, 0], ends[:, 1], c=colours, s=7, linewidths=0, zorder=3)
    counts = training.status.value_counts()
    handles = [key(f"{n} {name}", color=_STATUS[name]) for name, n in counts.items()]
    ax.legend(handles=handles, loc="lower left" if y == "loss" else "lower right")


def curves_note(training: pd.DataFrame) -> str:
    seeds = training.seed.nunique()
    which = f"the first {_MOST_CURVES} of {seeds}" if seeds > _MOST_CURVES else str(seeds)
    return f"One line for each of {which} seeds; a dot marks where it stopped."


def cluster_tree(
    figure: Figure, tree: pd.DataFrame, colours: Mapping[str, str], legend: Mapping[str, str]
) -> None:
    """Draw one tree of `tree_tables`, with a colour for some symbols and each legend entry."""
    children = tree.groupby("parent").node.agg(list)
    height, symbol = tree.height.to_numpy(), tree.symbol.to_numpy()
    leaves, waiting = [], list(children[-1])
    while waiting:
        node = waiting.pop()
        if node in children.index:
            waiting += children[node]
        else:
            leaves.append(node)
    row = {node: float(place) for place, node in enumerate(leaves)}
    tint = {node: colours.get(symbol[node], INK) for node in leaves}
    for node in tree.node[len(leaves) :]:
        row[node] = float(np.mean([row[child] for child in children[node]]))
        below = {tint[child] for child in children[node]}
        tint[node] = below.pop() if len(below) == 1 else INK
    ax = panels(figure, 1, 1, min(1.6 + 0.125 * len(leaves), 40))[0, 0]
    joined = tree[tree.parent >= 0]
    elbows = [
        [(height[node], row[node]), (height[parent], row[node]), (height[parent], row[parent])]
        for node, parent in zip(joined.node, joined.parent, strict=True)
    ]
    ax.add_collection(LineCollection(elbows, colors=[tint[n] for n in joined.node], linewidths=1))
    ax.set_yticks(range(len(leaves)), list(symbol[leaves]))
    for label, node in zip(ax.get_yticklabels(), leaves, strict=True):
        label.set(color=tint[node], fontweight="bold" if tint[node] != INK else "normal")
    ax.set(xlim=(0, 1.03 * height.max() or 1), ylim=(len(leaves) - 0.4, -0.6))
    ax.set_xlabel("Euclidean distance (average linkage)")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    if legend:
        handles = [key(name, color=shade, linewidth=2.5) for name, shade in legend.items()]
        figure.legend(handles=handles, loc="outside right center")


def path(ax: Axes, points: np.ndarray, number: int, label: str) -> Line2D:
    """Draw a walk through state space as arrows, and return its legend entry."""
    style: dict[str, Any] = {"color": colour(number), "linestyle": "-" if number % 2 == 0 else "--"}
    ax.plot(*points.T, marker=marker(number), linewidth=0.9, **style)
    for start, end in pairwise(points):
        arrow = {"arrowstyle": "-|>", "color": style["color"], "linewidth": 0, "mutation_scale": 9}
        ax.annotate("", 0.4 * start + 0.6 * end, 0.6 * start + 0.4 * end, arrowprops=arrow)
    return key(label, marker=marker(number), **style)


def label_points(
    ax: Axes, points: np.ndarray, labels: Sequence[str], colours: Sequence[str]
) -> None:
    """Put each label on whichever side of its point is furthest from other points and labels."""
    ax.margins(0.12)
    extent = np.ptp(points, axis=0)
    # In units of a label's usual width and height.
    scaled = points / np.where(extent > 0, extent, 1) * (8, 24)
    sides = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (0, 2), (0, -2)]) * (0.5, 0.8)
    taken = list(scaled)
    for point, place, text, shade in zip(points, scaled, labels, colours, strict=True):
        room = [
            np.sort(np.abs(np.array(taken) - place - side).max(axis=1))[:2].sum() for side in sides
        ]
        side = sides[np.argmax(room)]
        taken += [place + side] * 2
        ax.annotate(
            text,
            tuple(point),
            tuple(side * (7, 7)),
            textcoords="offset points",
            ha=("right", "center", "left")[int(np.sign(side[0])) + 1],
            va="center",
            fontsize=7,
            color=shade,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0.5},
        )


def seed_cloud(ax: Axes, x: Any, y: Any) -> None:
    """Draw single networks behind a summary, as an image if they are many."""
    ax.scatter(x, y, s=5, color=FAINT, linewidths=0, zorder=0, rasterized=len(y) > 2000)

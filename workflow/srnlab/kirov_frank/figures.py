"""The published figures of trained networks: 3, 4, 6, 7, 9, 10, 13 and 14."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.errors import shown_lengths
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import (
    band,
    key,
    networks_note,
    panels,
    require,
    whole_ticks,
)
from srnlab.plotting.style import GREY, INK, colour, marker
from srnlab.store.tables import Tables

_BANDS = "bands are 95% confidence intervals over networks"
_REPEATING: dict[str, Any] = {"color": GREY, "marker": "x", "linewidth": 0.7}
_BY_NETWORK: dict[str, Any] = {"color": GREY, "marker": "+", "linestyle": ""}
_DIRECTIONS = ("forward", "backward")


def _length_panels(
    figure: Figure, rows: Sequence[str], shape: Shape, ylabel: str
) -> tuple[np.ndarray, list[int]]:
    """A column for each shown length, and a row for each label."""
    lengths = shown_lengths(shape.max_length)
    axes = panels(
        figure, len(rows), len(lengths), 1.1 + 1.65 * len(rows), sharex="col", sharey=True
    )
    for top, bottom, length in zip(axes[0], axes[-1], lengths, strict=True):
        top.set_title(f"Length {length}")
        bottom.set(xlabel="Position in the input string", xlim=(0.7, length + 0.3))
        whole_ticks(bottom.xaxis)
    for ax, label in zip(axes[:, 0], rows, strict=True):
        ax.set_ylabel(f"{label}\n{ylabel}".strip())
    return axes, lengths


def _of_task(rows: pd.DataFrame, task: str, tasks: Sequence[str]) -> pd.DataFrame:
    if task not in tasks:
        raise charts.NothingToDrawError(
            f"The config does not ask for the {task} task. See `tasks`."
        )
    return require(rows[rows.task == task] if "task" in rows else rows, task)


def _error_scale(axes: np.ndarray, shape: Shape) -> None:
    """Give all error curves one scale, whatever their task and reading, and mark chance."""
    for ax in axes.flat:
        charts.reference_line(ax, _chance(shape), "chance")
    axes[0, 0].set_ylim(0, max(min(1, _chance(shape) + 0.3), *(ax.dataLim.y1 for ax in axes.flat)))


def error_curves(task: str, figure: Figure, tables: Tables, shape: Shape, tasks: list[str]) -> str:
    rows = _of_task(tables("errors_summary"), task, tasks).query("recall == 1")
    axes, lengths = _length_panels(figure, [""], shape, "Error rate")
    for ax, length in zip(axes[0], lengths, strict=True):
        for number, way in enumerate((*_DIRECTIONS, "both")):
            curve = rows[(rows.length == length) & (rows.direction == way)]
            if len(curve):
                style = {"color": INK, "linestyle": "--"} if way == "both" else {}
                band(ax, curve, "position", number, label=way.replace("both", "combined"), **style)
    _error_scale(axes, shape)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return f"Mean of {networks_note(rows)}; {_BANDS}."


def _chance(shape: Shape) -> float:
    return 1 - 1 / shape.alphabet_size


def similarity(task: str, figure: Figure, tables: Tables, shape: Shape, tasks: list[str]) -> str:
    cells = _of_task(tables("similarity_summary"), task, tasks)
    if cells["mean"].isna().all():
        raise charts.NothingToDrawError(
            "The correlations are undefined: the hidden units never differ."
        )
    charts.square_map(figure, cells, "mean", "Correlation across hidden units", -1)
    return f"Mean of {networks_note(cells)}, over encoding steps."


def _recall_legend(figure: Figure, *more: tuple[str, dict]) -> None:
    entries = [("first recall", {}), ("second recall", {"linestyle": "--"}), *more]
    handles = [key(label, **({"color": INK} | style)) for label, style in entries]
    figure.legend(handles=handles, loc="outside right center")


def extended_recall(figure: Figure, tables: Tables, shape: Shape, tasks: list[str]) -> str:
    rows = _of_task(tables("errors_summary"), "mixed", tasks)
    axes, lengths = _length_panels(figure, ["Forward cues", "Backward cues"], shape, "Error rate")
    for (number, column), ax in np.ndenumerate(axes):
        curves = rows[(rows.direction == _DIRECTIONS[number]) & (rows.length == lengths[column])]
        band(ax, curves[curves.recall == 1], "position", number)
        band(ax, curves[curves.recall == 2], "position", number, linestyle="--", mfc="white")
        second = curves[curves.recall == 2]
        ax.plot(second.position, second.repeat_error, **_REPEATING)
    _error_scale(axes, shape)
    chance = {"linestyle": ":", "linewidth": 0.7}
    _recall_legend(figure, ("repeating the\nlast answer", _REPEATING), ("chance", chance))
    return f"Mean of {networks_note(rows)}, never trained on a second recall; {_BANDS}."


def regression(figure: Figure, tables: Tables, shape: Shape, tasks: list[str]) -> str:
    rows = _of_task(tables("regression_predictions"), "mixed", tasks)
    unit = "bits" if shape.alphabet_size == 2 else "share"
    label = f"1 − information ({unit})"
    axes, lengths = _length_panels(figure, ["Forward cues", "Backward cues"], shape, label)
    for (number, column), ax in np.ndenumerate(axes):
        curves = rows[(rows.direction == _DIRECTIONS[number]) & (rows.length == lengths[column])]
        for recall, dash, face in ((1, "-", None), (2, "--", "white")):
            curve = curves[curves.recall == recall]
            observed = {"color": colour(number), "marker": marker(number), "mfc": face}
            ax.plot(curve.position, 1 - curve.information, dash, linewidth=1.6, **observed)
            ax.plot(curve.position, 1 - curve.information_by_network, **_BY_NETWORK)
            model = {"color": INK, "marker": "o", "mfc": face, "markersize": 2.5, "linewidth": 0.9}
            ax.plot(curve.position, 1 - curve.predicted, ":", **model)
    axes[0, 0].set_ylim(-0.03, 1.05)
    model = {"linestyle": ":", "marker": "o", "markersize": 2.5, "linewidth": 0.9}
    models = ("model, first", model), ("model, second", model | {"mfc": "white"})
    _recall_legend(figure, *models, ("mean of single\nnetworks", _BY_NETWORK))
    fitted = "is fitted to first recall only" if rows.predicted.notna().any() else "has no solution"
    return (
        f"Lines pool the outputs of {networks_note(rows)}, which hides information where networks "
        f"err in different ways. The verdict goes by single networks. The model {fitted}."
    )


def _errors_plot(number: int, task: str, recall: str) -> Plot:
    return Plot(
        f"fig{number:02}_{task}_errors",
        f"Figure {number}. Errors in {task} recall",
        f"How often the symbol at each position of a string is recalled wrongly. {recall}",
        partial(error_curves, task),
    )


def _similarity_plot(number: int, task: str, recall: str) -> Plot:
    return Plot(
        f"fig{number:02}_{task}_similarity",
        f"Figure {number}. Encoding states of {task} networks",
        "Each square is the correlation between the hidden states after reading symbols i and j of "
        f"one string, averaged over strings and over networks that recall {recall}. Black is −1 "
        "and white is 1.",
        partial(similarity, task),
    )


FIGURES = [
    _errors_plot(3, "forward", "These networks recall forward, so position 1 comes first."),
    _similarity_plot(4, "forward", "forward"),
    _errors_plot(6, "backward", "These networks recall backward, so position 1 comes last."),
    _similarity_plot(7, "backward", "backward"),
    _errors_plot(9, "mixed", "These networks recall forward or backward, as the cue asks."),
    _similarity_plot(10, "mixed", "both ways"),
    Plot(
        "fig13_extended_recall",
        "Figure 13. Recalling a string twice",
        "Networks that learned both directions recall a string in one and then, untaught, in the "
        "other. Each row has the errors of one direction, when it comes first (solid) and second "
        "(dashed). Crosses show the error of repeating the last answer, which needs no store.",
        extended_recall,
    ),
    Plot(
        "fig14_regression",
        "Figure 14. Does elapsed time explain the second recall?",
        "Networks recall a string twice, once in each direction. The lines show how much of a "
        "symbol's information is missing from the answer: 0 is perfect and 1 is guessing. The "
        "model (dotted) is a logistic regression on direction, length, position and time.",
        regression,
    ),
]


def run(files: Files, name: str, labels: Labels, shape: Shape, tasks: list[str]) -> None:
    [plot] = [plot for plot in FIGURES if plot.name == name]
    draw_figures(files, [plot], labels, shape, tasks)

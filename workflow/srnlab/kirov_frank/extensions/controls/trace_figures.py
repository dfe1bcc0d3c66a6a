"""The figures of how strings are stored and used up: the symbols' traces, and the linear copy."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from srnlab.analysis.intervals import summarise
from srnlab.jobs.figures import Plot
from srnlab.kirov_frank.corpus import CUE
from srnlab.kirov_frank.extensions.controls.drawing import (
    BARS,
    STATES,
    cases_in,
    counts,
    short_title,
)
from srnlab.kirov_frank.extensions.controls.our_claims import of_case
from srnlab.kirov_frank.machines import PROPOSED
from srnlab.kirov_frank.probes.traces import FADING_LENGTH
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import key, networks_note, panels, require
from srnlab.plotting.style import BLUE, GREEN, INK, ORANGE, SHADE, SKY, WIDTH
from srnlab.store.tables import Tables

_MACHINES = {"queue": "queue", "stack": "stack", "independent": "two stores"}
_MACHINE: dict[str, Any] = {"color": GREEN, "marker": "^"}
_WIDEST_BAND = 0.92  # of the distance between two symbols' rows


def _bands(ax: Axes, rows: pd.DataFrame, way: str, title: str) -> None:
    """Draw each symbol's trace as a band whose thickness is its size, from step to step."""
    length = rows.position.max()
    for position, trace in rows.groupby("position"):
        recalled_at = length + (position if way == "forward" else length + 1 - position)
        half = _WIDEST_BAND * trace["mean"] / 2
        colours = np.where(trace.step > recalled_at, ORANGE, BLUE)
        ax.bar(trace.step, 2 * half, 1, position - half, color=colours, linewidth=0)
        ax.plot(recalled_at, position, "o", color=INK, mfc="white", markersize=3.5, mew=0.8)
    ax.axvspan(length + 0.5, 2 * length + 0.5, color=SHADE, linewidth=0, zorder=-1)
    inputs = [*map(str, range(1, length + 1)), *CUE[way] * length]
    ax.set_xticks(range(1, 2 * length + 1), inputs)
    ax.set_yticks(range(1, length + 1))
    ax.set(xlim=(0.5, 2 * length + 0.5), ylim=(length + 0.55, 0.45))
    ax.set_title(title, size=8.5)
    ax.tick_params(length=0)


def _trace_panels(figure: SubFigure, traces: pd.DataFrame) -> None:
    """Set each direction's networks beside the paper's machine. Single-task ones come first."""
    cases = cases_in(traces[traces.state == "trained"])
    cases.sort(key=lambda case: case[0] != case[1])
    tasks = {way: task for task, way in reversed(cases)}
    ways = [way for way in CUE if way in tasks]
    axes = figure.subplots(len(ways), 2, squeeze=False, sharey=True)
    for (left, right), way in zip(axes, ways, strict=True):
        task, machine = tasks[way], PROPOSED[tasks[way]]
        of_machine = traces[(traces.state == machine) & (traces.direction == way)]
        _bands(
            left, of_machine, way, f"{way.capitalize()} recall: the paper's {_MACHINES[machine]}"
        )
        _bands(right, of_case(traces, task, way), way, f"{way.capitalize()} recall: our networks")
        left.set_ylabel("Trace of symbol")
    for ax in axes[-1]:
        ax.set_xlabel("Input: the symbols in turn, then the cues to recall", size=8)
    handles = [
        key("trace up to the symbol's recall", color=BLUE, linewidth=5, solid_capstyle="butt"),
        key("the symbol is recalled", color=INK, marker="o", mfc="white", linestyle=""),
        key("trace that is left afterwards", color=ORANGE, linewidth=5, solid_capstyle="butt"),
    ]
    figure.legend(handles=handles, loc="outside upper center", ncols=3)


def _linear_panel(figure: SubFigure, recalls: pd.DataFrame, shape: Shape) -> None:
    ax = figure.subplots()
    ax.set_title("Does recall survive in a linear copy, which cannot fold a number?", size=8.5)
    trained = recalls[recalls.state == "trained"]
    if trained.empty:
        ax.text(0.5, 0.5, "Networks with gates or feedback have no linear copy.", ha="center")
        ax.set_axis_off()
        return
    systems = {
        f"Built on the\npaper's {PROPOSED[way]}": of_case(recalls, way, way, "cantor")
        for _, way in cases_in(recalls[recalls.state == "cantor"])
    }
    for case in cases_in(trained):
        systems["Our networks:\n" + short_title(*case).lower().removesuffix(" networks")] = of_case(
            trained, *case
        )
    places = np.arange(len(systems))
    for measure, label, shift, colour in (
        ("error", "the network", -0.19, BLUE),
        ("linear_error", "its linear copy", 0.19, SKY),
    ):
        errors = pd.concat(rows[rows.measure == measure] for rows in systems.values())
        ax.bar(places + shift, 1 - errors["mean"], 0.38, color=colour, label=label)
        ax.vlines(places + shift, 1 - errors.high, 1 - errors.low, color=INK, linewidth=0.8)
    chance = 1 / shape.alphabet_size
    ax.axhline(chance, color=INK, linewidth=0.8, linestyle=":", label="guessing")
    ax.set_xticks(places, list(systems), size=7)
    ax.set(ylabel="Answers right", ylim=(0, 1.02))
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.tick_params(axis="x", length=0)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def traces_and_copy(figure: Figure, tables: Tables, shape: Shape) -> str:
    traces = tables("influence_summary")
    trained = require(traces[traces.state == "trained"])
    figure.set_size_inches(WIDTH, 6.2)
    places = figure.add_gridspec(2, 1, height_ratios=[2.3, 1])
    _trace_panels(figure.add_subfigure(places[0]), traces)
    _linear_panel(figure.add_subfigure(places[1]), tables("linear_recall_summary"), shape)
    return (
        f"Mean of {networks_note(trained, 'task')}. Traces are relative to a network's largest. "
        "The bars leave out the first answer, and their lines are 95% confidence intervals."
    )


def trace_sizes(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows = tables("traces_summary")
    tasks = require(rows[rows.state == "trained"]).task.unique()
    axes = panels(figure, 2, len(tasks), 4, sharex=True, sharey=True)
    for column, task in zip(axes.T, tasks, strict=True):
        of_networks = rows[rows.task == task]
        systems = {
            "the paper's machine": (rows[rows.state == PROPOSED[task]], _MACHINE),
            "trained networks": (of_networks[of_networks.state == "trained"], STATES["trained"]),
            "untrained networks": (
                of_networks[of_networks.state == "untrained"],
                STATES["untrained"],
            ),
        }
        for ax, measure in zip(column, ("relative", "cosine"), strict=True):
            for label, (shown, style) in systems.items():
                charts.band(ax, shown[shown.measure == measure], "position", label=label, **style)
        column[0].set(title=f"{task.capitalize()} networks", ylim=(-0.04, 1.06))
        column[1].set_xlabel("Position of the symbol")
        charts.whole_ticks(column[1].xaxis)
    axes[0, 0].set_ylabel("Size of the trace,\nrelative to the largest")
    axes[1, 0].set_ylabel("Cosine with the\nfirst symbol's trace")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(rows)} Bands are 95% confidence intervals over networks."


def fading(figure: Figure, tables: Tables, shape: Shape) -> str:
    if shape.max_length < FADING_LENGTH:
        raise charts.NothingToDrawError(
            f"This test needs networks that learned strings of {FADING_LENGTH} symbols."
        )
    rows = tables("fading")
    trained = rows[rows.state == "trained"]
    charts.require_task(
        trained, "mixed", tables("traces_summary").query("state == 'untrained'").task
    )
    systems = {
        "pointer": ("only moves\na pointer\n(eq. 13)", _MACHINE),
        "untrained": ("untrained\nnetworks", STATES["untrained"]),
        "trained": ("mixed\nnetworks", STATES["trained"]),
        "independent": ("empties one\nof two stores\n(eq. 12)", _MACHINE),
        "depleting": ("erases its\none store\n(eq. 14)", _MACHINE),
    }
    axes = panels(figure, 1, 2, 2.9, sharey=True)[0]
    for ax, way in zip(axes, CUE, strict=True):
        for place, (state, (_, style)) in enumerate(systems.items()):
            shown = of_case(rows, "mixed", way, state)
            if state not in STATES:
                ax.plot(place, shown.left.mean(), **style, markersize=5)
                continue
            charts.seed_cloud(ax, np.full(len(shown), place + 0.18), shown.left)
            logs = summarise(
                shown.assign(log=np.log(shown.left.where(shown.left > 0))), ["task"], "log"
            )
            charts.dots(ax, [place], np.exp(logs[["mean", "low", "high"]]), **style)
        charts.reference_line(ax, 1)
        ax.set_xticks(range(len(systems)), [label for label, _ in systems.values()], size=6.5)
        ax.set(title=f"{way.capitalize()} recall", xlim=(-0.5, len(systems) - 0.5))
    axes[0].set(ylabel="Share of the trace that is left", ylim=(-0.05, max(2, rows.left.max())))
    return f"Geometric means of {trained.seed.nunique()} networks, each shown in grey. {BARS}"


FIGURES = [
    Plot(
        "traces",
        "How a string is stored and recalled",
        "Above: each row follows one symbol through time, from left to right. The thickness of its "
        "band is its trace: how far the state moves if that symbol is flipped. Below: how well "
        "networks recall, beside copies of them in which every unit is linear.",
        traces_and_copy,
    ),
    Plot(
        "trace_sizes",
        "The traces once a string has been read",
        "Above: the size of each symbol's trace. Below: whether it lies on one line with the first "
        "symbol's trace (a cosine of 1), as the digits of one number do, or at a right angle (0).",
        trace_sizes,
    ),
    Plot(
        "fading",
        "How much of a recalled symbol is left",
        "The trace of a symbol two steps after its recall, compared with its trace under the other "
        "cue, where it is still waiting. At 1, recall has left the symbol alone. At 0, it has "
        "removed it. Triangles are the paper's machines.",
        fading,
    ),
]

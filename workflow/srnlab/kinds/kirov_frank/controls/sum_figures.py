"""The figures of the running sums."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from srnlab.jobs.figures import Plot
from srnlab.kinds.kirov_frank.controls.drawing import BARS, STATES, by_state, case_labels, counts
from srnlab.kinds.kirov_frank.controls.questions import why_no_sums
from srnlab.kinds.kirov_frank.controls.thresholds import AGREEMENT
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require
from srnlab.plotting.style import BLUE, INK, ORANGE, colour
from srnlab.plotting.sums import sum_label, weight_rows
from srnlab.recall.running_sums import LONGEST, position_weights
from srnlab.recall.settings import Shape
from srnlab.store.tables import Tables
from srnlab.wording import joined

_PAPERS_SUMS = {"forward": ("the paper's queue", 1, 0.5), "backward": ("the paper's stack", 0.5, 1)}
_CURVES: dict[str, dict[str, Any]] = {
    "network": {"label": "the networks", "color": INK, "marker": "o", "linewidth": 1.8},
    "sums": {
        "label": "four running sums in place of their states",
        "color": BLUE,
        "marker": "s",
        "mfc": "white",
    },
    "slots": {
        "label": "four slots in their place",
        "color": ORANGE,
        "marker": "^",
        "linestyle": ":",
    },
}


def _of_trained(tables: Tables, name: str, shape: Shape) -> pd.DataFrame:
    if reason := why_no_sums(shape):
        raise charts.NothingToDrawError(reason)
    return require(tables(name).query("state == 'trained'"))


def _weights(decay: float, intake: float) -> np.ndarray:
    return position_weights(decay, intake, LONGEST, np.arange(1, LONGEST + 1))


def running_sums(figure: Figure, tables: Tables, shape: Shape) -> str:
    errors, sums = _of_trained(tables, "substitution_errors_summary", shape), tables("running_sums")
    cases = list(errors.groupby(["task", "direction"], sort=False))
    axes = panels(figure, 2, len(cases), 5.2, sharex=True, sharey="row", height_ratios=[1.55, 1])
    seeds = {}
    for (top, bottom), ((task, way), curves) in zip(axes.T, cases, strict=True):
        own = sums[(sums.state == "trained") & (sums.task == task)]
        seeds[task] = own.seed.min()
        name, *machine = _PAPERS_SUMS[way]
        fitted = own[own.seed == seeds[task]][["decay", "intake"]].to_numpy()
        weight_rows(
            top,
            [(name, _weights(*machine)), *((sum_label(*each), _weights(*each)) for each in fitted)],
            apart=1,
        )
        top.set_title(
            f"{task.capitalize()} networks" if task == way else f"{task.capitalize()}, {way}"
        )
        for code, style in _CURVES.items():
            charts.band(bottom, curves[curves.code == code], "position", **style)
        bottom.set_xlabel("Position in the string")
    axes[0, 0].set_ylabel("Weight of each position\nin one network's four sums")
    axes[1, 0].set(ylabel="Error rate", ylim=(0, None))
    axes[1, 0].legend(loc="upper left", bbox_to_anchor=(0, -0.27), ncols=3).set_in_layout(False)
    axes[1, 0].set_xlabel("Position in the string\n\n")  # room for the legend
    shown = joined(map(str, dict.fromkeys(seeds.values())))
    return (
        f"Above: each task's first usable network (seed {shown}); red bars count negatively. "
        f"Below: mean and 95% confidence interval over {networks_note(errors, 'task')}, on "
        f"strings of {LONGEST} that the sums were not fitted to."
    )


def _with_systems(ax: Axes, rows: pd.DataFrame, systems: Mapping[str, str]) -> None:
    """Draw the networks' means, and beside them those of systems where the answer is known."""
    networks, built = rows[rows.state.isin(list(STATES))], rows[rows.state.isin(list(systems))]
    built = built.assign(name=built.state.map(systems)).drop_duplicates("state")
    by_state(ax, networks, case_labels(networks))
    names = [*case_labels(networks).unique(), *built.name]
    ax.plot(range(len(names) - len(built), len(names)), built["mean"], "D", color=INK)
    ax.set_xticks(range(len(names)), names, size=6.5)
    ax.set_xlim(-0.5, len(names) - 0.5)


def sum_checks(figure: Figure, tables: Tables, shape: Shape) -> str:
    sums = _of_trained(tables, "running_sums", shape)
    (found, agreeing), (shifted, removed) = panels(figure, 2, 2, 5.8)
    for number, (task, own) in enumerate(sums.groupby("task", sort=False)):
        points = own.groupby(["decay", "intake"]).size().reset_index(name="count")
        found.scatter(
            points.decay,
            points.intake,
            7 * points["count"],
            colour(number),
            alpha=0.5,
            linewidths=0,
            label=task,
        )
    found.set(title="Every network's sums", xlabel="Decay (below 0: alternating)", ylabel="Intake")
    found.legend(loc="lower left", markerscale=0.7)
    rows = tables("substitution_summary").query("measure == 'agreement' and code == 'sums'")
    _with_systems(agreeing, rows, {"cantor": "built\nfractal", "register": "slots", "xor": "XORs"})
    charts.reference_line(agreeing, AGREEMENT)
    agreeing.set(title="Sums in place of the state", ylabel="Share of outputs that agree")
    agreeing.legend(loc="lower left")
    rows = tables("clock_summary").query("measure == 'shifted' and start == 'ahead'")
    _with_systems(shifted, rows, {"register": "slots with\na counter", "stack": "stack"})
    charts.reference_line(shifted, 0.5)
    shifted.set(title="Starting two steps ahead", ylabel="First symbol comes out third")
    rows = tables("sum_removal_summary").query("removed == 'alternating'")
    _with_systems(removed, rows, {"alternating": "built to\nalternate", "stack": "stack"})
    charts.reference_line(removed, 0)
    removed.set(title="Removing the alternating sums", ylabel="Rise in error")
    return f"{counts(rows[rows.state.isin(list(STATES))])} {BARS} Diamonds are built systems."


FIGURES = [
    Plot(
        "running_sums",
        "What the networks store: a few running sums of the symbols",
        "Each row of bars is one number that a network keeps: a sum of the string's symbols, with "
        "these weights. The paper's machines (grey) keep a single such sum. Below, the networks "
        "recall from their own states, and from states that are rebuilt from four sums alone.",
        running_sums,
    ),
    Plot(
        "sum_checks",
        "The running sums of all networks, and their checks",
        "Untrained networks agree with any model, since they recall nothing. If the mean state "
        "is a clock, a string that starts from the mean state after two symbols comes out two "
        "places late. If recall uses the alternating sums, it gets worse without them.",
        sum_checks,
    ),
]

"""The figures of the controls, which go beyond the paper."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from srnlab.plotting import charts
from srnlab.plotting.charts import dots, key, networks_note, panels, require
from srnlab.plotting.style import BLUE, GREY, INK, RED, SHADE, colour
from srnlab.steps.figures import Plot, draw_figures
from srnlab.steps.files import Files
from srnlab.steps.labels import Labels
from srnlab.store.tables import Tables
from srnlab.studies.kirov_frank.replication.trees import draw_tree
from srnlab.studies.kirov_frank.settings import Shape

_BARS = "Bars are 95% confidence intervals over networks."
_STATES: dict[str, dict[str, Any]] = {
    "trained": {"color": BLUE},
    "untrained": {"color": GREY, "marker": "s", "mfc": "white"},
}
_CUE = {"forward": "F", "backward": "B"}
_MACHINES = [
    ("queue", "forward"),
    ("stack", "backward"),
    ("pointer", "forward"),
    ("pointer", "backward"),
]


def _counts(summary: pd.DataFrame) -> str:
    trained, untrained = (summary[summary.state == state] for state in _STATES)
    return (
        f"Trained: {networks_note(trained, 'task') if len(trained) else 'none usable'}. "
        f"Untrained: {networks_note(untrained)} a task."
    )


def _by_state(ax: Axes, rows: pd.DataFrame, label: pd.Series) -> None:
    """Trained and untrained side by side for each distinct label, with any published value."""
    place = {name: number for number, name in enumerate(label.unique())}
    for number in range(1, len(place), 2):
        ax.axvspan(number - 0.5, number + 0.5, color=SHADE, linewidth=0, zorder=-1)
    x = label.map(place).astype(float)
    for (state, style), shift in zip(_STATES.items(), (-0.17, 0.17), strict=True):
        own = rows.state == state
        dots(ax, x[own] + shift, rows[own], label=state, **style)
    if "published" in rows and (known := rows.published.notna()).any():
        ax.hlines(
            rows.published[known],
            x[known] - 0.4,
            x[known] + 0.4,
            color=RED,
            zorder=1,
            label="published",
        )
    ax.set_xticks(range(len(place)), list(place))
    ax.set_xlim(-0.5, len(place) - 0.5)


def _case_labels(rows: pd.DataFrame) -> pd.Series:
    return rows.task + "\n" + rows.direction.map(_CUE) + " cues"


def fits(measure: str, figure: Figure, tables: Tables, shape: Shape) -> str:
    rows = tables("model_fit_summary").query("measure == @measure")
    tasks = rows.task.unique()
    axes = panels(figure, 1, len(tasks), 3.1, sharey=True)[0]
    for ax, task in zip(axes, tasks, strict=True):
        own = rows[rows.task == task]
        _by_state(ax, own, own.model)
        ax.set(title=f"{task.capitalize()} networks", xlabel="Machine")
        ax.set_xticks(
            ax.get_xticks(), own.model.unique(), rotation=30, ha="right", rotation_mode="anchor"
        )
    axes[0].set_ylabel("r with the machine's map")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{_counts(rows)} {_BARS}"


def untrained_depletion(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, axes = tables("depletion_summary"), panels(figure, 1, 2, 2.9, sharey=True)[0]
    titles = {"onset": "After the first cue (onset)", "matched": "After the fourth cue (matched)"}
    for ax, (measure, title) in zip(axes, titles.items(), strict=True):
        own = rows[rows.measure == measure]
        _by_state(ax, own, _case_labels(own))
        ax.set_title(title)
    axes[0].set_ylabel("Mean correlation between states")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{_counts(rows)} {_BARS}"


def contrast(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows = tables("memory_summary").query("measure == 'past_retained'")
    machines = tables("machine_memory")
    left, right = panels(figure, 1, 2, 3.6, sharey=True, width_ratios=[1.2, 1])[0]
    _by_state(left, rows, _case_labels(rows))
    right.plot(machines.past_retained.to_numpy(), "D", color=INK)
    names = machines.model.str.replace("_", " ") + ", " + machines.direction.map(_CUE)
    right.set_xticks(range(len(machines)), names, rotation=45, ha="right", rotation_mode="anchor")
    for ax, title in ((left, "Networks"), (right, "Machines")):
        charts.reference_line(ax, 1)
        charts.reference_line(ax, 0)
        ax.set_title(title)
    left.set_ylabel("Recalled symbols' share, after / before\n(0: depletion, 1: pointer)")
    left.legend()
    return f"{_counts(rows)} {_BARS}"


def memory_maps(measure: str, figure: Figure, tables: Tables, shape: Shape) -> str:
    summary, machines = tables("memory_maps_summary"), tables("machine_maps")
    rows = summary[summary.measure == measure]
    cases = list(rows[["task", "direction"]].drop_duplicates().itertuples(index=False))
    axes = panels(figure, 3, max(len(cases), len(_MACHINES)), 5.2, sharex=True, sharey=True)
    shown = {}
    for row, state in enumerate(_STATES):
        for column, (task, way) in enumerate(cases):
            own = rows[(rows.state == state) & (rows.task == task) & (rows.direction == way)]
            shown[row, column] = f"{task}, {_CUE[way]} cues", own
    for column, (model, way) in enumerate(_MACHINES):
        own = machines[(machines.model == model) & (machines.direction == way)]
        shown[2, column] = f"{model}, {_CUE[way]} cues", own.rename(columns={measure: "mean"})
    low = 0 if measure == "influence" else 1 / shape.alphabet_size
    for place, ax in np.ndenumerate(axes):
        title, own = shown.get(place, ("", rows.iloc[:0]))
        ax.set_title(title, fontsize=8)
        if own.empty:
            ax.text(0.5, 0.5, "none usable" * bool(title), ha="center", transform=ax.transAxes)
            ax.set_axis_off()
            continue
        if measure == "influence":  # distances have no common unit across panels
            own = own.assign(mean=own["mean"] / own["mean"].max())
        image = charts.heat(ax, own, "step", "position", "mean", vmin=low, vmax=1)
        ax.axvline(own.position.max() + 0.5, color="white", linewidth=1)
    for ax, label in zip(axes[:, 0], ("Trained", "Untrained", "Machines"), strict=True):
        ax.set_ylabel(f"{label}\nPosition of the symbol")
    for ax in axes[-1]:
        ax.set_xlabel("Step")
    label = "Distance, as a share of the panel's greatest" if low == 0 else "Read-out accuracy"
    figure.colorbar(image, ax=axes, label=label, shrink=0.7, aspect=30)
    return f"{_counts(rows)} Recall starts at the white line."


def profiles(figure: Figure, tables: Tables, shape: Shape) -> str:
    summary = tables("memory_maps_summary")
    rows = summary[summary.step == summary.position.max()].drop_duplicates(
        ["task", "state", "position", "measure"]
    )
    axes = panels(figure, 1, 2, 3)[0]
    labels = {"influence": "Distance between the two states", "decoding": "Read-out accuracy"}
    for ax, (measure, label) in zip(axes, labels.items(), strict=True):
        for number, (task, own) in enumerate(
            rows[rows.measure == measure].groupby("task", sort=False)
        ):
            charts.band(ax, own[own.state == "trained"], "position", number, label=task)
            charts.band(ax, own[own.state == "untrained"], "position", number, ls=":", mfc="white")
        ax.set(title=measure.capitalize(), xlabel="Position of the symbol", ylabel=label)
        charts.whole_ticks(ax.xaxis)
    handles = [*axes[0].get_legend_handles_labels()[0], key("untrained", color=INK, linestyle=":")]
    figure.legend(handles=handles, loc="outside right center")
    return f"{_counts(rows)} Bands are 95% confidence intervals over networks."


def fractal(figure: Figure, tables: Tables, shape: Shape) -> str:
    trees, ideal, summary = tables("trees"), tables("ideal_trees"), tables("memory_summary")
    axes = panels(figure, 2, 4, 4.9)
    rows = (("forward", "queue", "first"), ("backward", "stack", "last"))
    for (machine, *learned, fit), (task, model, by) in zip(axes, rows, strict=True):
        draw_tree(machine, ideal[ideal.model == model], by, linewidths=0.5)
        machine.set(title=f"Ideal {model}", xlabel="Encoding x", ylabel="String length")
        for ax, state in zip(learned, _STATES, strict=True):
            edges = trees[(trees.task == task) & (trees.state == state)]
            if edges.empty:
                ax.text(
                    0.5, 0.5, f"no {state}\n{task} network", ha="center", transform=ax.transAxes
                )
                ax.set_axis_off()
                continue
            draw_tree(ax, edges, by, linewidths=0.4, alpha=0.45)
            title = f"{task.capitalize()}, {state}\nseed {edges.seed.iloc[0]}"
            ax.set(
                title=f"{title}, {edges.variance.iloc[0]:.0%} of variance",
                xlabel="PC 1",
                ylabel="PC 2",
            )
            ax.title.set_fontsize(8)
        own = summary[(summary.task == task) & summary.measure.str.endswith("_geometry")]
        if len(own):
            _by_state(fit, own, own.measure.str.removesuffix("_geometry"))
        fit.set(title=f"All {task}", xlabel="Machine", ylabel="r of distances", ylim=(-0.25, 1.05))
    return (
        "Colour: the string's first symbol (top) or last symbol (bottom), blue for 0. "
        f"Right: filled marks are trained networks, open ones untrained. {_counts(summary)} {_BARS}"
    )


def interleaved(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, ax = require(tables("interleaved_summary"), "mixed"), panels(figure, 1, 1, 2.9)[0, 0]
    for number, (task, own) in enumerate(rows.groupby("task", sort=False)):
        charts.band(ax, own, "switches", number, label=f"trained on {task} recall")
        unswitched = own["mean"][own.switches == 0].item()
        ax.axhline(unswitched, color=colour(number), linestyle="--", linewidth=0.9)
    chance = 1 - 1 / shape.alphabet_size
    ax.axhline(chance, color=RED, linestyle=":", linewidth=0.9, label="chance")
    ax.set(
        xlabel="Switches between F and B cues in one recall", ylabel="Error rate", ylim=(0, None)
    )
    charts.whole_ticks(ax.xaxis)
    predicted = key("if switching cost nothing", color=INK, linestyle="--", linewidth=0.9)
    handles = [*ax.get_legend_handles_labels()[0], predicted]
    figure.legend(handles=handles, loc="outside right center")
    return f"Mean of {networks_note(rows, 'task')}; bands are 95% confidence intervals."


FIGURES = [
    Plot(
        "untrained_fit",
        "Model fits before and after training",
        "The paper's measure of fit, for each task against each machine. A fit that untrained "
        "networks match says nothing about what was learned.",
        partial(fits, "r"),
    ),
    Plot(
        "off_diagonal_fit",
        "Model fits without the diagonal",
        "Every map is 1 on its diagonal, which by itself makes any two maps correlate. These are "
        "the same fits without those cells.",
        partial(fits, "r_off_diagonal"),
    ),
    Plot(
        "untrained_depletion",
        "The paper's depletion measure before and after training",
        "States converge when strings share their remaining symbols. They also converge in any "
        "network that simply forgets while it receives the same cue.",
        untrained_depletion,
    ),
    Plot(
        "fair_contrast",
        "A fair depletion contrast",
        "At one step, strings that differ only in what has been recalled are compared with strings "
        "that differ only in what remains. Shown: the first kind's share of the two distances "
        "halfway through recall, over that share before recall.",
        contrast,
    ),
    Plot(
        "influence_map",
        "Influence maps",
        "How far apart two states are at each step when one input symbol differs. A queue holds "
        "early symbols widest apart and a stack late ones. Depletion erases a symbol once it is "
        "recalled, and a pointer does not.",
        partial(memory_maps, "influence"),
    ),
    Plot(
        "decoding_map",
        "Decoding maps",
        "Cross-validated accuracy of a linear read-out of each symbol from the state at each step, "
        "with noise on the state (decoding_noise). The scale starts at chance.",
        partial(memory_maps, "decoding"),
    ),
    Plot(
        "encoding_profiles",
        "Influence and decoding at the end of encoding",
        "The column of each map just before recall starts, with its intervals.",
        profiles,
    ),
    Plot(
        "learned_fractal",
        "The learned fractal",
        "The tree of encoding states of the lowest usable seed, in the first two principal "
        "components of its leaves, beside the ideal tree. Right: how well the distances between "
        "whole strings follow each machine's, over all networks.",
        fractal,
    ),
    Plot(
        "interleaved",
        "Interleaved recall",
        "Any mixture of F and B cues, each end of the string with its own cursor. With independent "
        "stores, switching between the cues would cost nothing.",
        interleaved,
    ),
]


def run(files: Files, labels: Labels, shape: Shape) -> None:
    draw_figures(files, FIGURES, labels, shape)

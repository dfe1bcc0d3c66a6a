"""The figures of the controls for the paper's own methods, and the job that draws all controls."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.jobs.labels import Labels
from srnlab.kinds.kirov_frank.controls import question_figures, sum_figures
from srnlab.kinds.kirov_frank.controls.drawing import (
    BARS,
    CUES,
    STATES,
    by_state,
    case_labels,
    counts,
)
from srnlab.plotting import charts
from srnlab.plotting.charts import key, networks_note, panels, require_task
from srnlab.plotting.style import INK, ORANGE
from srnlab.recall.settings import Shape
from srnlab.store.tables import Tables

_PREDICTION = (
    "Thick bars are 95% confidence intervals of the mean. Thin bars are 95% prediction intervals "
    "for one more network, by which a published value is judged."
)
# The machines that the paper proposes for forward, backward and mixed networks.
_MACHINES = [
    ("queue", "forward"),
    ("stack", "backward"),
    ("independent", "forward"),
    ("independent", "backward"),
]


def fits(measure: str, figure: Figure, tables: Tables, shape: Shape) -> str:
    rows = tables("model_fit_summary").query("measure == @measure")
    tasks = rows.task.unique()
    axes = panels(figure, 1, len(tasks), 3.1, sharey=True)[0]
    for ax, task in zip(axes, tasks, strict=True):
        own = rows[rows.task == task]
        by_state(ax, own, own.model)
        if measure == "r":
            identity = tables("identity_fit").set_index("model").r[own.model.unique()]
            ax.plot(identity.to_numpy(), "*", color=ORANGE, markersize=6, label="identity matrix")
        ax.set(title=f"{task.capitalize()} networks", xlabel="Machine")
        ax.set_xticks(
            ax.get_xticks(), own.model.unique(), rotation=30, ha="right", rotation_mode="anchor"
        )
    axes[0].set_ylabel("r with the machine's map")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(rows)} {_PREDICTION}"


def untrained_depletion(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, axes = tables("depletion_summary"), panels(figure, 1, 2, 2.9, sharey=True)[0]
    titles = {"onset": "After the first cue (onset)", "matched": "After the fourth cue (matched)"}
    for ax, (measure, title) in zip(axes, titles.items(), strict=True):
        own = rows[rows.measure == measure]
        by_state(ax, own, case_labels(own))
        ax.set_title(title)
    axes[0].set_ylabel("Mean correlation between states")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(rows)} {_PREDICTION}"


def contrast(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows = tables("memory_summary").query("measure == 'past_retained' and state in @STATES.keys()")
    machines = tables("machine_memory")
    left, right = panels(figure, 1, 2, 3.6, sharey=True, width_ratios=[1.2, 1])[0]
    by_state(left, rows, case_labels(rows))
    right.plot(machines.past_retained.to_numpy(), "D", color=INK)
    names = machines.model.str.replace("_", " ") + ", " + machines.direction.map(CUES)
    right.set_xticks(range(len(machines)), names, rotation=45, ha="right", rotation_mode="anchor")
    for ax, title in ((left, "Networks"), (right, "Machines")):
        charts.reference_line(ax, 1)
        charts.reference_line(ax, 0)
        ax.set_title(title)
    left.set_ylabel("Recalled symbols' share, after / before\n(0: depletion, 1: pointer)")
    left.legend()
    return f"{counts(rows)} {BARS}"


def memory_maps(measure: str, figure: Figure, tables: Tables, shape: Shape) -> str:
    summary, machines = tables("memory_maps_summary"), tables("machine_maps")
    rows = summary[summary.measure == measure]
    cases = list(rows[["task", "direction"]].drop_duplicates().itertuples(index=False))
    axes = panels(figure, 3, max(len(cases), len(_MACHINES)), 5.2, sharex=True, sharey=True)
    shown = {}
    for row, state in enumerate(STATES):
        for column, (task, way) in enumerate(cases):
            own = rows[(rows.state == state) & (rows.task == task) & (rows.direction == way)]
            shown[row, column] = f"{task}, {CUES[way]} cues", own
    for column, (model, way) in enumerate(_MACHINES):
        own = machines[(machines.model == model) & (machines.direction == way)]
        shown[2, column] = f"{model}, {CUES[way]} cues", own.rename(columns={measure: "mean"})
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
    return f"{counts(rows)} Recall starts at the white line."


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
    return f"{counts(rows)} Bands are 95% confidence intervals over networks."


def interleaved(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, asked_for = tables("interleaved_summary"), tables("model_fit_summary").task
    require_task(rows, "interleaved" if "interleaved" in set(asked_for) else "mixed", asked_for)
    ax = panels(figure, 1, 1, 2.9)[0, 0]
    for number, (task, own) in enumerate(rows.groupby("task", sort=False)):
        label = (
            "a forward and a backward\nnetwork, glued" if task == "glued" else f"{task} networks"
        )
        charts.band(ax, own, "switches", number, label=label)
    charts.reference_line(ax, 1 - 1 / shape.alphabet_size, "chance")
    ax.set(
        xlabel="Switches between F and B cues in one recall", ylabel="Error rate", ylim=(0, None)
    )
    charts.whole_ticks(ax.xaxis)
    figure.legend(loc="outside right center")
    return f"Mean of {networks_note(rows, 'task')}; bands are 95% confidence intervals."


def regression_checks(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows = tables("regression_checks")
    require_task(rows, "mixed", tables("model_fit_summary").task)
    place = {way: number for number, way in enumerate(rows.direction.unique())}
    panes = {
        "Information in the second recall": {"observed": "observed", "predicted": "the regression"},
        "Mean squared error of a prediction": {
            "zero_error": "nothing is left",
            "model_error": "the regression",
            "first_error": "as the first recall",
        },
    }
    for ax, (label, measures) in zip(panels(figure, 1, 2, 3.1)[0], panes.items(), strict=True):
        for number, (measure, name) in enumerate(measures.items()):
            own = rows[rows.measure == measure]
            charts.dots(ax, own.direction.map(place) + 0.15 * (number - 1), own, number, label=name)
        ax.set_xticks(range(len(place)), list(place))
        ax.set(xlabel="Direction of the second recall", ylabel=label, xlim=(-0.5, 2.5))
        ax.set_ylim(0, 1.45 * ax.get_ylim()[1])
        ax.legend(loc="upper left")
    return f"Each of {networks_note(rows)} is fitted apart. {BARS}"


FIGURES = [
    *sum_figures.FIGURES,
    *question_figures.FIGURES,
    Plot(
        "untrained_fit",
        "Model fits before and after training",
        "The paper's measure of fit, for each task against each machine. A fit that untrained "
        "networks match says nothing about what was learned. Nor does one that is matched by the "
        "identity matrix, the map of a system whose states have nothing in common.",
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
        "regression_checks",
        "What the regression does and does not predict",
        "The regression of Figure 14 beside two predictions that need no model: that the second "
        "recall holds no information, and that it holds as much as the first.",
        regression_checks,
    ),
    Plot(
        "interleaved",
        "Interleaved recall",
        "Any mixture of F and B cues, each end of the string with its own cursor. Two separate "
        "networks glued together are the reference, since they have never met a switch either.",
        interleaved,
    ),
]


def run(files: Files, labels: Labels, shape: Shape) -> None:
    draw_figures(files, FIGURES, labels, shape)

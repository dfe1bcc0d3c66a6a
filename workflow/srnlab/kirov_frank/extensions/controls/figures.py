"""The figures of the controls for the paper's own methods, and the job that draws all controls."""

from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.extensions.controls import answer_figures, question_figures
from srnlab.kirov_frank.extensions.controls.drawing import (
    BARS,
    CUES,
    STATES,
    by_state,
    case_labels,
    counts,
)
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require_task
from srnlab.plotting.style import INK, ORANGE
from srnlab.store.tables import Tables

_PREDICTION = (
    "Thick bars are 95% confidence intervals of the mean. Thin bars are 95% prediction intervals "
    "for one more network."
)


def untrained_fit(figure: Figure, tables: Tables, shape: Shape) -> str:
    summary, identity = tables("model_fit_summary"), tables("identity_fit").set_index("model").r
    tasks = summary.task.unique()
    axes = panels(figure, 2, len(tasks), 5, sharex=True, sharey="row")
    for (top, bottom), task in zip(axes.T, tasks, strict=True):
        for ax, measure in ((top, "r"), (bottom, "r_off_diagonal")):
            rows = summary[(summary.task == task) & (summary.measure == measure)]
            by_state(ax, rows, rows.model)
        models = rows.model.unique()
        top.plot(identity[models].to_numpy(), "*", color=ORANGE, ms=6, label="identity matrix")
        top.set_title(f"{task.capitalize()} networks")
        bottom.set_xlabel("Machine")
        bottom.set_xticks(
            bottom.get_xticks(), models, rotation=30, ha="right", rotation_mode="anchor"
        )
    axes[0, 0].set_ylabel("r with the machine's map")
    axes[1, 0].set_ylabel("The same without the diagonal")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(summary)} {_PREDICTION}"


def untrained_depletion(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, axes = tables("depletion_summary"), panels(figure, 1, 2, 2.9, sharey=True)[0]
    titles = {"onset": "After the first cue (onset)", "matched": "After the fourth cue (matched)"}
    for ax, (measure, title) in zip(axes, titles.items(), strict=True):
        shown = rows[rows.measure == measure]
        by_state(ax, shown, case_labels(shown))
        ax.set_title(title)
    axes[0].set_ylabel("Mean correlation between states")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(rows)} {_PREDICTION}"


def contrast(figure: Figure, tables: Tables, shape: Shape) -> str:
    retained = tables("memory_summary").query("measure == 'past_retained'")
    is_network = retained.state.isin(list(STATES))
    rows, machines = retained[is_network], retained[~is_network]
    left, right = panels(figure, 1, 2, 3.6, sharey=True, width_ratios=[1.2, 1])[0]
    by_state(left, rows, case_labels(rows))
    right.plot(machines["mean"].to_numpy(), "D", color=INK)
    names = machines.state + ", " + machines.direction.map(CUES)
    right.set_xticks(range(len(machines)), names, rotation=45, ha="right", rotation_mode="anchor")
    for ax, title in ((left, "Networks"), (right, "Machines")):
        charts.reference_line(ax, 1)
        charts.reference_line(ax, 0)
        ax.set_title(title)
    left.set_ylabel("Recalled symbols' share, after / before\n(0: depletion, 1: pointer)")
    left.legend()
    return f"{counts(rows)} {BARS}"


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
            shown = rows[rows.measure == measure]
            charts.dots(
                ax, shown.direction.map(place) + 0.15 * (number - 1), shown, number, label=name
            )
        ax.set_xticks(range(len(place)), list(place))
        ax.set(xlabel="Direction of the second recall", ylabel=label, xlim=(-0.5, 2.5))
        ax.set_ylim(0, 1.45 * ax.get_ylim()[1])
        ax.legend(loc="upper left")
    return f"Each of {networks_note(rows)} is fitted apart. {BARS}"


FIGURES = [
    *answer_figures.FIGURES,
    *question_figures.FIGURES,
    Plot(
        "untrained_fit",
        "Model fits before and after training",
        "The correlation between the networks' similarity map and each idealized machine's, which "
        "is the paper's measure of fit. A fit that untrained "
        "networks match says nothing about what was learned. Nor does one that is matched by the "
        "identity matrix, the map of a system whose states have nothing in common. Every map "
        "is 1 on its diagonal, which by itself makes any two correlate, so the lower row leaves "
        "those cells out.",
        untrained_fit,
    ),
    Plot(
        "untrained_depletion",
        "The paper's depletion measure before and after training",
        "The correlation between the states of strings that differ only in the three symbols that "
        "are recalled first: at the onset of recall, and once those are given and the rest match.",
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
        "regression_checks",
        "What the regression does and does not predict",
        "The paper fits a regression to the first recall of a string, to predict the second. Here "
        "is its error, beside that of two predictions that need no model: that the second recall "
        "holds no information, and that it holds as much as the first.",
        regression_checks,
    ),
]


def run(files: Files, labels: Labels, shape: Shape) -> None:
    draw_figures(files, FIGURES, labels, shape)

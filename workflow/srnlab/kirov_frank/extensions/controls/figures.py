"""The figures of the controls for the paper's own methods, and the job that draws all controls."""

from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.extensions.controls import flip_figure, question_figures, trace_figures
from srnlab.kirov_frank.extensions.controls.drawing import (
    BARS,
    by_state,
    case_labels,
    counts,
)
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require_task
from srnlab.plotting.style import ORANGE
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
        top.plot(
            identity[models].to_numpy(),
            "*",
            color=ORANGE,
            ms=6,
            label="states with\nnothing in common",
        )
        top.set_title(f"{task.capitalize()} networks")
        bottom.set_xlabel("Machine")
        bottom.set_xticks(
            bottom.get_xticks(), models, rotation=30, ha="right", rotation_mode="anchor"
        )
    axes[0, 0].set(ylabel="Correlation with\nthe machine's map", ylim=(-1.05, 1.05))
    axes[1, 0].set(ylabel="The same without\nthe diagonal", ylim=(-1.05, 1.05))
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(summary)} {_PREDICTION}"


def untrained_depletion(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, axes = tables("depletion_summary"), panels(figure, 1, 2, 2.9, sharey=True)[0]
    titles = {"onset": "After the first cue", "matched": "After the fourth cue"}
    for ax, (measure, title) in zip(axes, titles.items(), strict=True):
        shown = rows[rows.measure == measure]
        by_state(ax, shown, case_labels(shown))
        ax.set_title(title)
    least = min(0, rows[["mean", "predicted_low"]].min(axis=None))
    axes[0].set(ylabel="Mean correlation between states", ylim=(least, 1.03))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{counts(rows)} {_PREDICTION}"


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
        charts.common_scale(ax, 0, 0.8)
        ax.legend(loc="upper left")
    return f"Each of {networks_note(rows)} is fitted apart. {BARS}"


FIGURES = [
    *trace_figures.FIGURES,
    *flip_figure.FIGURES,
    *question_figures.FIGURES,
    Plot(
        "untrained_fit",
        "Model fits before and after training",
        "The correlation between the networks' similarity map and each machine's, which is the "
        "paper's measure of fit. Stars show the fit of a system whose states have nothing in "
        "common. Every map is 1 on its diagonal, which by itself makes any two maps correlate, so "
        "the lower row leaves those squares out.",
        untrained_fit,
    ),
    Plot(
        "untrained_depletion",
        "Section 4.2.2. Do the states grow alike during recall?",
        "The correlation between the states of strings that differ only in the three symbols that "
        "are recalled first. Left: as recall begins. Right: once those symbols have been given.",
        untrained_depletion,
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

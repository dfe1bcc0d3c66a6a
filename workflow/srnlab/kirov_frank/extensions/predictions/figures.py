"""One figure for each of the paper's predictions."""

from matplotlib.figure import Figure

from srnlab.analysis.intervals import summarise
from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.extensions.predictions.answering import POSITIVE, TRAINED
from srnlab.kirov_frank.extensions.predictions.refill import CLEAR_ECHO
from srnlab.kirov_frank.extensions.predictions.units import CRITERIA
from srnlab.plotting import charts
from srnlab.plotting.style import INK
from srnlab.store.tables import Tables

_INTERVALS = "Mean and 95% confidence interval over"
_TASKS = {
    "twin": "two cues, both forward\n(negative control)",
    "split": "two independent stores\n(positive control)",
}


def refill(figure: Figure, tables: Tables) -> str:
    rows = charts.require(tables("refill").query(f"case == {TRAINED!r}"))
    place = {feedback: number for number, feedback in enumerate(rows.feedback.unique())}
    titles = {"advantage": "Gain of the second recall over repeating", "echo": "Echo"}
    axes = charts.panels(figure, 1, 2, 3, sharey=True)[0]
    for ax, (measure, title) in zip(axes, titles.items(), strict=True):
        means = summarise(rows, ["training", "feedback"], measure)
        for number, (training, cells) in enumerate(means.groupby("training", sort=False)):
            x = cells.feedback.map(place) + 0.2 * (number - 0.5)
            charts.dots(ax, x, cells, number, label=f"trained on {training}")
        charts.reference_line(ax, 0)
        ax.set_xticks(range(len(place)), list(place))
        ax.set(title=title, xlabel="Feedback in training", xlim=(-0.5, len(place) - 0.5))
    axes[0].set_ylabel("Change in the share of answers")
    axes[1].axhline(CLEAR_ECHO, color=INK, linewidth=0.7, linestyle="--")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    networks = charts.networks_note(summarise(rows, ["training", "feedback"], "advantage"))
    return f"{_INTERVALS} {networks} a point. An echo counts from the dashed line."


def units(figure: Figure, tables: Tables) -> str:
    rows = charts.require(tables("units").query(f"case == {TRAINED!r}"))
    means, ax = (
        summarise(rows, ["task", "hidden_units"], "accuracy"),
        charts.panels(figure, 1, 1, 3.2)[0, 0],
    )
    for number, (task, curve) in enumerate(means.groupby("task", sort=False)):
        style = "--" if task in _TASKS else "-"
        charts.band(
            ax, curve, "hidden_units", number, label=_TASKS.get(str(task), task), linestyle=style
        )
    for criterion in CRITERIA:
        charts.reference_line(ax, criterion)
    ax.set(xlabel="Hidden units", ylabel="Share of strings wholly right", ylim=(0, 1.02))
    ax.set_xticks(means.hidden_units.unique())
    figure.legend(loc="outside right center")
    return f"{_INTERVALS} {charts.networks_note(means)} a point. Dotted lines are the two criteria."


def lists(figure: Figure, tables: Tables) -> str:
    scores = tables("lists")
    means = summarise(
        charts.require(scores[scores.case == TRAINED]),
        ["system", "direction", "measure", "x"],
        "value",
    )
    axes = charts.panels(figure, 2, 2, 4.8, sharey="row")
    labels = {
        "right": ("Position in the list", "Share right"),
        "transpositions": ("Distance moved", "Share of transpositions"),
    }
    for row, (measure, (x_label, y_label)) in zip(axes, labels.items(), strict=True):
        for ax, direction in zip(row, ("forward", "backward"), strict=True):
            shown = f"measure == '{measure}' and direction == '{direction}'"
            people = scores[scores.case == POSITIVE].query(shown)
            for (system, curve), style in zip(people.groupby("system"), ("-", "--"), strict=True):
                ax.plot(
                    curve.x, curve.value, style, color=INK, linewidth=1.8, label=f"people, {system}"
                )
            for number, (system, curve) in enumerate(
                means.query(shown).groupby("system", sort=False)
            ):
                charts.band(ax, curve, "x", number, label=str(system).upper())
            ax.set(xlabel=x_label, ylim=(0, 1.02))
            if measure == "right":
                ax.set_title(f"{direction.capitalize()} recall")
            charts.whole_ticks(ax.xaxis)
        row[0].set_ylabel(y_label)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return (
        f"{_INTERVALS} {charts.networks_note(means)} of each kind. Fitted: training stops at "
        "people's overall accuracy. People: means of 8 each, from Madigan (1971) through "
        "Oberauer et al. (2018)."
    )


FIGURES = [
    Plot(
        "refill",
        "Does hearing its own answers refill the store?",
        "Left: how many more symbols of a second recall are right than by just repeating the last "
        "answer. Right: how much more often a symbol that was misheard in the first recall is "
        "given in the second.",
        refill,
    ),
    Plot(
        "units",
        "Do two tasks cost the sum of their hidden units?",
        "Accuracy by the size of the network. If mixed recall needed two whole stores, its curve "
        "would lie as far to the right of forward recall's as the positive control's does.",
        units,
    ),
    Plot(
        "lists",
        "Networks and people on lists of eight",
        "Above: the share of symbols that are recalled at their right place. Below: how far a "
        "symbol has moved when it is given at a wrong one.",
        lists,
    ),
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

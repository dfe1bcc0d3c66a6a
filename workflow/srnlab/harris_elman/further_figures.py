"""Figures that the paper does not have: the margins, and the learning curves."""

from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.plotting import charts
from srnlab.plotting.charts import key, networks_note, panels, require
from srnlab.plotting.style import FAINT
from srnlab.store.tables import Tables


def pronouns(figure: Figure, tables: Tables) -> str:
    summary = require(tables("margins_summary")).dropna(subset="distance")
    if summary.empty:
        raise charts.NothingToDrawError("No slot of this script is decided by an earlier word.")
    shown = "the slots that have a cue"
    if (summary.group == "pronouns").any():
        summary, shown = summary[summary.group == "pronouns"], "the pronouns' slots"
    # Slots at the same distance stand side by side.
    tied = summary.groupby("distance").slot
    x = summary.distance + 0.3 * (tied.cumcount() - (tied.transform("size") - 1) / 2)
    ax, seeds = panels(figure, 1, 1, 3.3)[0, 0], tables("margins")
    charts.seed_cloud(ax, seeds.slot.map(dict(zip(summary.slot, x, strict=True))), seeds.margin)
    charts.dots(ax, x, summary)
    for place, row in zip(x, summary.itertuples(), strict=True):
        ax.annotate(str(row.slot), (place, row.mean), (4, 3), textcoords="offset points", size=7)
    charts.reference_line(ax, 0)
    ax.set(xlabel="Items since the last cue", ylabel="Target minus rival activation")
    charts.common_scale(ax, -0.1, 1)
    charts.whole_ticks(ax.xaxis, most=14)
    return (
        f"{networks_note(summary)} in grey, with mean and 95% confidence interval. "
        f"Labels are {shown}."
    )


def margins(figure: Figure, tables: Tables) -> str:
    summary, seeds = tables("margins_summary"), tables("margins")
    require(tables("overview"))
    if summary.empty:
        raise charts.NothingToDrawError("This script has no slot that varies.")
    place = {slot: number for number, slot in enumerate(summary.slot)}
    ax = panels(figure, 1, 1, 3.9)[0, 0]
    charts.seed_cloud(ax, seeds.slot.map(place), seeds.margin)
    for number, (group, slots) in enumerate(summary.groupby("group", sort=False)):
        charts.dots(ax, slots.slot.map(place), slots, number, label=group)
    labels = [f"{row.slot} {row.role}" for row in summary.itertuples()]
    ax.set_xticks(range(len(place)), labels, rotation=50, ha="right", rotation_mode="anchor")
    charts.reference_line(ax, 0)
    ax.set(xlabel="Slot", ylabel="Target minus rival activation")
    charts.common_scale(ax, -0.1, 1)
    single = key("one network", color=FAINT, marker="o", linestyle="", markersize=2.5)
    figure.legend(handles=[*ax.get_legend_handles_labels()[0], single], loc="outside right center")
    return f"Mean and 95% confidence interval over {networks_note(summary)}."


def learning(figure: Figure, tables: Tables) -> str:
    ax = panels(figure, 1, 1, 2.9)[0, 0]
    charts.learning_curves(ax, tables("curves"), tables("training"), "presented", "loss")
    ax.set(xlabel="Items presented", ylabel="½ squared error per item")
    charts.common_scale(ax, 0, 0.6)
    charts.count_ticks(ax.xaxis)
    return charts.curves_note(tables("training"))


FIGURES = [
    Plot(
        "pronoun_margins",
        "Margin against distance from the last cue",
        "How much more active the right word is than its rivals, by the items since the last word "
        "that decides it.",
        pronouns,
    ),
    Plot(
        "slot_margins",
        "Margins in every variable slot",
        "For each place in the story whose word varies: how much more active the right word is "
        "than the mean of the other words that can stand there.",
        margins,
    ),
    Plot("learning_curves", "Learning curves", "The prediction error during training.", learning),
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

"""The figure of the margins and the accuracy under each regime."""

from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.plotting import charts
from srnlab.store.tables import Tables

_REGIMES = {
    "one_step": "one-step (the paper's)",
    "whole_script": "whole-script backpropagation",
    "curriculum": "curriculum, one-step",
    "fixed_setting": "one setting, one-step",
    "adam": "whole scripts, with Adam",
    "lstm": "an LSTM, trained likewise",
}


def forgetting(figure: Figure, tables: Tables) -> str:
    over_time, accuracy = charts.require(tables("over_time")), tables("accuracy")
    by_slot = {
        "Margin at the\npaper's budget": tables("at_budget"),
        "Margin at the end": tables("at_end"),
        "Accuracy at the end": accuracy[accuracy.moment == "end"],
    }
    groups = over_time.group.unique()
    slot_counts = tables("at_end").groupby("group").slot.nunique()
    sizes = list(slot_counts[groups] + 3)
    axes = charts.panels(figure, 1 + len(by_slot), len(groups), 8, sharey="row", width_ratios=sizes)
    for (top, *lower), group in zip(axes.T, groups, strict=True):
        slots = tables("at_end").query("group == @group").sort_values(["distance", "slot"]).slot
        place = {slot: number for number, slot in enumerate(slots.unique())}
        for number, (regime, label) in enumerate(_REGIMES.items()):
            curve = over_time[(over_time.group == group) & (over_time.regime == regime)]
            charts.band(top, curve, "presented", number, label=label, markersize=2)
            for ax, rows in zip(lower, by_slot.values(), strict=True):
                shown = rows[(rows.group == group) & (rows.regime == regime)]
                charts.dots(ax, shown.slot.map(place) + 0.13 * (number - 2.5), shown, number)
        top.set(title=group.capitalize(), xlabel="Items presented")
        charts.count_ticks(top.xaxis)
        for ax in lower:
            ax.set(xlabel="Slot", xlim=(-0.6, len(place) - 0.4), ylim=(-0.07, 1.05))
            ax.set_xticks(range(len(place)), map(str, place))
    for ax, label in zip(axes[:, 0], ["Mean margin over slots", *by_slot], strict=True):
        ax.set_ylabel(label)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return (
        f"Mean and 95% confidence interval over {charts.networks_note(over_time)} a regime, tested "
        "on a fresh order of the scripts. Slots nearest to their cues come first. The curriculum "
        "reaches whole scripts halfway through."
    )


FIGURES = [
    Plot(
        "forgetting",
        "Does the forgetting come from the architecture or from the training?",
        "The same seeds, trained for longer in five ways and as an LSTM, in the slots that an "
        "earlier word decides. The margin is the target's activation minus its rivals'. Accuracy "
        "is how often the target is the most active output.",
        forgetting,
    )
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

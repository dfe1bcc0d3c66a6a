"""Margins over training time under three regimes."""

from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec

from srnlab.plotting import charts
from srnlab.plotting.style import WIDTH
from srnlab.steps.figures import Plot, draw_figures
from srnlab.steps.files import Files
from srnlab.steps.labels import Labels
from srnlab.store.tables import Tables

_REGIMES = {
    "one_step": "one-step (the paper's)",
    "whole_script": "whole-script backpropagation",
    "curriculum": "curriculum, one-step",
}


def forgetting(figure: Figure, tables: Tables) -> str:
    over_time, at_end = charts.require(tables("over_time")), tables("at_end")
    groups = over_time.group.unique()
    figure.set_size_inches(WIDTH, 5.9)
    rows = GridSpec(2, 1, figure, height_ratios=[1, 10])
    header, body = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    axes = body.subplots(2, len(groups), sharey=True, squeeze=False)
    for (top, bottom), group in zip(axes.T, groups, strict=True):
        slots = at_end[at_end.group == group].sort_values(["distance", "slot"]).slot.unique()
        place = {slot: number for number, slot in enumerate(slots)}
        for number, (regime, label) in enumerate(_REGIMES.items()):
            own = over_time[(over_time.group == group) & (over_time.regime == regime)]
            charts.band(top, own, "presented", number, label=label, markersize=2.5)
            own = at_end[(at_end.group == group) & (at_end.regime == regime)]
            charts.dots(bottom, own.slot.map(place) + 0.2 * (number - 1), own, number)
        top.set(title=group.capitalize(), xlabel="Items presented")
        charts.count_ticks(top.xaxis)
        bottom.set(xlabel="Slot, nearest cue first", xlim=(-0.6, len(slots) - 0.4))
        bottom.set_xticks(range(len(slots)), map(str, slots))
        charts.reference_line(top, 0)
        charts.reference_line(bottom, 0)
    axes[0, 0].set_ylabel("Mean margin over slots")
    axes[1, 0].set_ylabel("Margin at the end of training")
    answer = tables("answers").answer[0]
    header.legend(
        *axes[0, 0].get_legend_handles_labels(),
        loc="center",
        ncols=len(_REGIMES),
        title=f"Answer: {answer}",
        title_fontproperties={"weight": "bold", "size": 8.5},
    )
    return (
        f"Mean and 95% confidence interval over {charts.networks_note(over_time)} a regime, tested "
        "on a fresh order of the scripts. The curriculum reaches whole scripts halfway through."
    )


FIGURES = [
    Plot(
        "forgetting",
        "Does the forgetting come from the architecture or from the training?",
        "The same networks, trained for longer in three ways. The margin is the target's "
        "activation minus its rivals', in the slots that an earlier word decides.",
        forgetting,
    )
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

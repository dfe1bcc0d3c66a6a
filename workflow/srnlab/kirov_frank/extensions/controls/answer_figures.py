"""The figures of what the networks do: the flip map, and the formula that sums it up."""

import textwrap
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from srnlab.jobs.figures import Plot
from srnlab.kirov_frank.extensions.controls.drawing import BARS
from srnlab.kirov_frank.extensions.controls.our_claims import CASES, COMPARED, of_case
from srnlab.kirov_frank.extensions.controls.questions import why_no_formula
from srnlab.kirov_frank.machines import PROPOSED
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, require
from srnlab.plotting.style import BLUE, GREY, INK, RED, WIDTH
from srnlab.store.tables import Tables
from srnlab.verdicts import REPLICATES

_HOW_TO_READ = (
    "A network hears a string, from its oldest symbol (1) to its newest, and is asked for each "
    "position in turn. We flip one symbol, and see which answers change. Each column is one "
    "answer, and its dark squares are the symbols that it depends on. A right answer depends on "
    "its own symbol alone, on the dotted diagonal."
)
# For each of our claims, the part of a published curve that it explains, and how.
_EXPLANATIONS = {
    "forward": (
        "Why it is bowed",
        "After the first few, answers echo the newest symbols. That is wrong in the middle, and "
        "right again at the end.",
    ),
    "backward": (
        "Why the newest win",
        "They are asked for first, while answers still follow their own symbol. Later ones slip by "
        "two places.",
    ),
    "mixed_forward": (
        "Why it is bowed",
        "Asked for the middle, the networks lean to the newest symbol, which is right only at the "
        "end.",
    ),
    "mixed_backward": (
        "Why it dips at 1 and 2",
        "The first symbols, which forward recall needs, are kept well. Symbol 1 even answers for "
        "position 3.",
    ),
}


def _title(task: str, way: str) -> str:
    return f"{task.capitalize()} networks" if task == way else f"{task.capitalize()}, {way}"


def _cases(rows: pd.DataFrame) -> list[tuple[str, str]]:
    return list(rows[["task", "direction"]].drop_duplicates().itertuples(index=False, name=None))


def _map(ax: Axes, rows: pd.DataFrame, title: str) -> Any:
    image = charts.flip_map(ax, rows, "mean")
    ax.axline((1, 1), slope=1, color=GREY, linewidth=0.6, linestyle=":")
    ax.set_title(title, size=8)
    ax.set_box_aspect(1)
    return image


def _explain(words: Axes, flip_map: Axes, case: str, holds: bool) -> None:
    """Outline the squares that one of our claims is about, and say what they mean."""
    heading, explanation = _EXPLANATIONS[case]
    accent, ink = RED, INK
    if not holds:
        heading, accent, ink = "Not confirmed here", GREY, GREY
    words.text(0, 1, heading, color=accent, weight="bold", size=7.5, va="top", in_layout=False)
    explanation = textwrap.fill(explanation, 28)
    words.text(0, 0.78, explanation, color=ink, size=7, va="top", in_layout=False)
    for asked, changed in COMPARED[case][0]:
        corner = (asked - 0.5, changed - 0.5)
        flip_map.add_patch(Rectangle(corner, 1, 1, fill=False, color=accent, lw=1.3, clip_on=False))


def _references(axes: Any, flips: pd.DataFrame, task: str, way: str) -> None:
    """Say how to read a map, beside those of a perfect store and of no store."""
    words, perfect, untrained = axes
    words.set_axis_off()
    words.text(0.02, 1.1, "How to read a map", weight="bold", va="top", in_layout=False)
    words.text(0.02, 0.92, textwrap.fill(_HOW_TO_READ, 50), size=7.5, va="top", in_layout=False)
    of_machine = flips[(flips.state == PROPOSED[task]) & (flips.direction == way)]
    _map(perfect, of_machine, "The paper's machines")
    _map(untrained, of_case(flips, task, way, "untrained"), "Untrained networks")
    for ax in (perfect, untrained):
        ax.set_xlabel("Position asked for", size=7.5)
    perfect.set_ylabel("Symbol flipped", size=7.5)


def flip_maps(figure: Figure, tables: Tables, shape: Shape) -> str:
    flips, errors = tables("flips_summary"), tables("errors_summary")
    trained = require(flips[flips.state == "trained"])
    errors = errors[(errors.recall == 1) & (errors.length == trained.position.max())]
    verdicts = dict(tables("our_claims").set_index("claim").verdict)
    cases, names = _cases(trained), {pair: name for name, pair in CASES.items()}
    figure.set_size_inches(WIDTH, 6.4)
    rows = figure.add_gridspec(2, 1, height_ratios=[1, 2.5])
    top, bottom = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    _references(top.subplots(1, 3, width_ratios=[2.2, 1, 1]), flips, *cases[0])
    axes = bottom.subplots(3, len(cases), squeeze=False, height_ratios=[1.5, 0.95, 0.72])
    for (flip_map, curve, words), (task, way) in zip(axes.T, cases, strict=True):
        image = _map(flip_map, of_case(flips, task, way), _title(task, way))
        flip_map.set_box_aspect(None)
        curve.sharex(flip_map)
        curve.sharey(axes[1, 0])
        shown = errors[(errors.task == task) & (errors.direction == way)]
        charts.band(curve, shown, "position", color=INK)
        curve.set_xlabel("Position asked for", size=7.5)
        words.set_axis_off()
        if verdict := verdicts.get(f"flips.{names.get((task, way))}"):
            _explain(words, flip_map, names[task, way], verdict == REPLICATES)
    axes[0, 0].set_ylabel("Symbol flipped")
    axes[1, 0].set(ylabel="Error rate", ylim=(0, None))
    top.colorbar(image, ax=top.axes[1:], label="Answers that change", format="{x:.0%}")
    return (
        f"Mean of {networks_note(trained, 'task')}; bands are 95% confidence intervals. The "
        "words are about the outlined squares, and are grey where our test of those is not passed."
    )


def span_formula(figure: Figure, tables: Tables, shape: Shape) -> str:
    if reason := why_no_formula(shape):
        raise charts.NothingToDrawError(reason)
    errors, scores = tables("span_errors_summary"), tables("span_summary")
    scores = require(scores[(scores.state == "trained") & (scores.n > 0)])
    cases = _cases(scores)
    axes = charts.panels(figure, 2, len(cases), 4.2, sharey="row")
    for (top, bottom), (task, way) in zip(axes.T, cases, strict=True):
        curves = of_case(errors, task, way)
        charts.band(
            top, curves[curves.measure == "network"], "position", color=INK, label="networks"
        )
        of_formula = curves[curves.measure == "formula"]
        charts.band(top, of_formula, "position", 1, color=BLUE, mfc="white", label="formula")
        top.set_title(_title(task, way), size=8)
        top.set_xlabel("Position asked for")
        charts.whole_ticks(top.xaxis)
        kappas = of_case(scores, task, way).set_index("measure")
        charts.dots(bottom, [0, 1], kappas.reindex(["kappa", "majority_kappa"]))
        bottom.set_xticks([0, 1], ["the\nformula", "other seeds'\nmajority"])
        bottom.set(xlim=(-0.6, 1.6), ylim=(0, 1))
    axes[0, 0].set(ylabel="Error rate", ylim=(0, None))
    axes[1, 0].set_ylabel("Mistakes foreseen (kappa)")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    return f"Each of {networks_note(scores, 'task')} is fitted apart. {BARS}"


FIGURES = [
    Plot(
        "flips",
        "What each answer depends on, and the errors that follow",
        "The flip map: how often the answer for each position changes when one symbol of the "
        "string is flipped. Under each map is the error curve of the same networks.",
        flip_maps,
    ),
    Plot(
        "span",
        "A formula for the answers: a short span, and a blur",
        "Above: the errors of the networks and of their formulas, on all strings of seven. Below: "
        "how well the formula foresees which answers are wrong, on strings that it was not fitted "
        "to, from 0 for chance to 1. Its rival bets on the mistakes that most other networks make.",
        span_formula,
    ),
]

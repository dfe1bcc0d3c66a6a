"""One figure for each of the paper's conclusions, with the systems that check its rule."""

from math import log2
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from srnlab.jobs.figures import Plot
from srnlab.kirov_frank.extensions.controls.answers import PACKED_SYMBOLS, TWO_STORES
from srnlab.kirov_frank.extensions.controls.drawing import BARS, CUES, STATES, counts
from srnlab.kirov_frank.extensions.controls.questions import JUDGED_DELAY
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import panels, require_task
from srnlab.plotting.style import GREEN, INK, PURPLE, RED, SKY
from srnlab.store.tables import Tables

_HAS: dict[str, Any] = {"color": GREEN, "marker": "^"}
_LACKS: dict[str, Any] = {"color": RED, "marker": "v"}
_SEARCHED: dict[str, Any] = {"color": SKY, "marker": "D", "linestyle": "--"}
_BANDS = "Bands are 95% confidence intervals over networks."


def _network_rows(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.state.isin(list(STATES))]


def packing(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, checks = tables("packing_summary"), tables("packing_checks_summary")
    axes = panels(figure, 2, 2, 5, sharey="row", height_ratios=[1.5, 1])
    for (top, bottom), way, name in zip(axes.T, CUES, ("queue", "stack"), strict=True):
        lines = {
            "a network built on\nthe paper's equations": ("cantor", "used_bits", _HAS),
            "the same, in the\ndimensions that vary most": (
                "cantor",
                "bits",
                _HAS | {"linestyle": ":", "mfc": "white"},
            ),
            "a row of slots": ("register", "used_bits", _LACKS),
            "trained networks": ("trained", "used_bits", STATES["trained"]),
            "trained, in the best\ndimensions found": ("trained", "searched_bits", _SEARCHED),
            "untrained networks": ("untrained", "used_bits", STATES["untrained"]),
        }
        if "cantor" not in set(rows.state):  # it is built for binary strings only
            lines = {
                "the paper's machine": (name, "used_bits", _HAS),
                **dict(list(lines.items())[2:]),
            }
        for label, (state, measure, style) in lines.items():
            shown = rows[(rows.task == way) & (rows.state == state) & (rows.measure == measure)]
            charts.band(top, shown, "dimensions", label=label, **style)
            subspace = {"bits": "principal", "used_bits": "used", "searched_bits": "searched"}[
                measure
            ]
            shown = checks[
                (checks.task == way) & (checks.state == state) & (checks.subspace == subspace)
            ]
            charts.band(bottom, shown, "length", **style)
        threshold = PACKED_SYMBOLS * log2(shape.alphabet_size)
        charts.reference_line(bottom, threshold, "yes above this" if way == "forward" else None)
        top.set(title=f"{way.capitalize()} recall", xlabel="Dimensions of the state that are kept")
        bottom.set(xlabel="String length", ylim=(0, None))  # the control sets the scale
        charts.whole_ticks(top.xaxis, bottom.xaxis)
    axes[0, 0].set_ylabel("Bits recalled")
    axes[1, 0].set_ylabel("Most bits in\neach dimension")
    handles = [handle for ax in axes[:, 0] for handle in ax.get_legend_handles_labels()[0]]
    figure.legend(handles=handles, loc="outside right center")
    return f"{counts(_network_rows(rows[rows.task.isin(list(CUES))]))} {_BANDS}"


def _for_mixed(tables: Tables, name: str) -> pd.DataFrame:
    rows = tables(name)
    require_task(rows[rows.state == "trained"], "mixed", tables("model_fit_summary").task)
    return rows


def separation(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, ax = _for_mixed(tables, "separation_summary"), panels(figure, 1, 1, 3.1)[0, 0]
    systems = {
        "two networks side by side": ("glued", _HAS),
        "one store, two readers": ("shared", _LACKS),
        "mixed networks": ("trained", STATES["trained"]),
        "untrained networks": ("untrained", STATES["untrained"]),
    }
    for label, (state, style) in systems.items():
        shown = rows[(rows.state == state) & (rows.n > 0)]
        if len(shown):
            charts.band(ax, shown, "delay", label=f"{label} ({shown.n.max()})", **style)
    ax.hlines(TWO_STORES, JUDGED_DELAY - 0.15, JUDGED_DELAY + 0.15, color=INK, linewidth=0.8)
    ax.text(JUDGED_DELAY + 0.18, TWO_STORES, "the test: two\nstores above", va="center", size=7)
    ax.set(
        xlabel="Symbols still to be read after the two states are joined", ylabel="Separation score"
    )
    ax.set_ylim(-0.15, 1.05)
    charts.whole_ticks(ax.xaxis)
    figure.legend(loc="outside right center")
    return f"The legend counts the networks that have a score. {_BANDS}"


def second_recall(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, ax = _for_mixed(tables, "second_recall_summary"), panels(figure, 1, 1, 2.9)[0, 0]
    systems = {
        "independent": "two stores\n(equation 12)",
        "glued": "two networks\nside by side",
        "trained": "mixed\nnetworks",
        "untrained": "untrained\nnetworks",
        "depleting": "one store that is\nerased (equation 14)",
    }
    place = {state: number for number, state in enumerate(systems)}
    for measure, label, shift, style in (
        ("error", "second recall", -0.1, STATES["trained"]),
        ("repeat_error", "repeating the\nlast answer", 0.1, {"color": PURPLE, "marker": "X"}),
    ):
        shown = rows[rows.measure == measure]
        charts.dots(ax, shown.state.map(place) + shift, shown, label=label, markersize=5, **style)
    charts.reference_line(ax, 1 - 1 / shape.alphabet_size, "chance")
    ax.set_xticks(range(len(systems)), list(systems.values()))
    ax.set(ylabel="Error rate", xlim=(-0.5, len(systems) - 0.5), ylim=(-0.03, 1.03))
    figure.legend(loc="outside right center")
    return f"Trained: {charts.networks_note(rows[rows.state == 'trained'])}. {BARS}"


FIGURES = [
    Plot(
        "learned_fractal",
        "Bits recalled from a few dimensions of the state",
        "Above: the state is reduced to the few dimensions that recall reads most. One number can "
        "keep a whole string in one dimension, and a row of slots needs one for each symbol. "
        "Below: the best ratio of bits to dimensions, at other lengths too.",
        packing,
    ),
    Plot(
        "separation",
        "One state that is put together from two strings",
        "The part of the state that forward recall reads is taken from one string, and the rest "
        "from another. With two stores, each direction then gives its own string, and the score is "
        f"1. The test is read {JUDGED_DELAY} symbols before the string ends: with no symbol still "
        "to store, even one store with two readers can pass for two.",
        separation,
    ),
    Plot(
        "second_recall",
        "The second recall, beside repeating the last answer",
        "The error of a second recall, beside that of a strategy which needs no store: repeating "
        "the last answer of the first recall. A forward and a backward network side by side have "
        "two stores for certain.",
        second_recall,
    ),
]

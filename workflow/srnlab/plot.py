"""Figures of the tables that `srnlab.measure` gives. They leave matplotlib's settings alone.

By default a figure shows the mean over the column `seed`, with its 95% confidence interval. `by`
names a column whose values each get a line or panel of their own: `by="seed"` suits checkpoints,
noise levels and different kinds of model.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from srnlab.analysis.effects import ScoredTable, effect_tests, effects_by_seed, effects_of
from srnlab.analysis.intervals import summarise
from srnlab.errors import InputError, listing
from srnlab.kirov_frank.probes.running_sums import LONGEST, position_weights
from srnlab.plotting import charts, conditions, style
from srnlab.plotting.fonts import legible, legible_table
from srnlab.plotting.sums import sum_label, weight_rows

__all__ = [
    "decoding",
    "depletion",
    "errors",
    "fixed_points",
    "flips",
    "influence",
    "linear_recall",
    "model_fit",
    "packing",
    "patching",
    "rates",
    "running_sums",
    "separation",
    "similarity",
    "span",
    "stimuli",
    "substitution",
    "surprisal",
    "transpositions",
]

_MOST_COLUMNS, _MOST_PANELS = 4, 40
# The values that a measure can take, which no interval is drawn beyond.
_RANGES = dict.fromkeys(["error", "follows", "agreement", "share"], (0.0, 1.0)) | {
    "r": (-1.0, 1.0),
    "bits": (0.0, np.inf),
}
_CASE = ("task", "state", "direction")


class _NotebookFigure(Figure):
    """A figure that a notebook shows, although pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png", dpi=110)
        return picture.getvalue()


def _check_columns(table: pd.DataFrame, needed: Sequence[str | None]) -> None:
    misfits = [name for name in needed if not isinstance(name, str | None)]
    if misfits:
        raise InputError(f"`by` must be the name of one column, not {misfits[0]!r}")
    columns = [name for name in needed if name]
    if not isinstance(table, pd.DataFrame) or not set(columns) <= set(table):
        raise InputError(f"this plot needs a table with the columns {listing(columns)}")
    if table.empty:
        raise InputError("the table has no rows to draw")


@contextmanager
def _figure(table: pd.DataFrame, needed: Sequence[str | None]) -> Iterator[Figure]:
    _check_columns(table, needed)
    with mpl.rc_context(style.STYLE):
        yield _NotebookFigure(layout="constrained")


def _label(column: str, value: object) -> str:
    is_plain = column == "seed" or (isinstance(value, str) and column in _CASE)
    return legible(str(value) if is_plain else f"{column} {value}")


def _panels(
    figure: Figure, table: pd.DataFrame, by: Sequence[str | None], height: float
) -> list[tuple[mpl.axes.Axes, pd.DataFrame]]:
    """Make a panel for each combination of those columns that the table has and that vary."""
    varied = [n for n in dict.fromkeys(by) if n and n in table and table[n].nunique() > 1]
    groups = list(table.groupby(varied, sort=False)) if varied else [((), table)]
    if len(groups) > _MOST_PANELS:
        raise InputError(f"this would take {len(groups)} panels. Choose rows with table.query(…)")
    columns = next((n for n in (_MOST_COLUMNS, 3) if len(groups) % n == 0), _MOST_COLUMNS)
    columns = min(columns, len(groups))
    rows = -(-len(groups) // columns)
    axes = charts.panels(figure, rows, columns, 0.7 + height * rows, sharey=True).ravel()
    figure.set_figwidth(min(style.WIDTH, 2.2 + 2.4 * columns))
    for ax in axes[len(groups) :]:
        ax.set_axis_off()
    for ax, (key, _) in zip(axes, groups, strict=False):
        ax.set_title(", ".join(map(_label, varied, key)), size=8)
    return [(ax, rows) for ax, (_, rows) in zip(axes, groups, strict=False)]


def _lines(
    table: pd.DataFrame,
    x: str,
    y: str,
    labels: tuple[str, str],
    by: str | None,
    panels: Sequence[str] = _CASE,
    level: float | None = None,
) -> Figure:
    with _figure(table, ["seed", x, y, by]) as figure:
        names = [] if pd.api.types.is_numeric_dtype(table[x]) else list(table[x].unique())
        table = table.assign(**{x: table[x].map(names.index)}) if names else table
        series = list(table[by].unique()) if by else [None]
        for ax, panel in _panels(figure, table, [name for name in panels if name != by], 1.9):
            for number, value in enumerate(series):
                rows = panel[panel[by].map(series.index) == number] if by else panel
                means = summarise(rows.groupby(["seed", x], as_index=False)[y].mean(), [x], y)
                least, most = _RANGES.get(y, (-np.inf, np.inf))
                means[["low", "high"]] = means[["low", "high"]].clip(least, most)
                label = _label(by, value) if by else None
                if names:
                    shift = 0.6 * ((number + 0.5) / len(series) - 0.5)
                    charts.dots(ax, means[x] + shift, means, number, label=label)
                else:
                    charts.band(ax, means, x, number, label=label)
            if names:
                ax.set_xticks(range(len(names)), names, rotation=30, ha="right")
                ax.set_xlim(-0.5, len(names) - 0.5)
            else:
                charts.whole_ticks(ax.xaxis, most=6)
            if level is not None:
                charts.reference_line(ax, level)
        figure.supxlabel(labels[0], size=8.5)
        figure.supylabel(labels[1], size=8.5)
        if by:
            figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center")
    return figure


def _maps(
    table: pd.DataFrame, x: str, y: str, value: str, by: str | None, label: str, **scale: object
) -> Figure:
    with _figure(table, ["seed", x, y, value, by]) as figure:
        scale = {"vmin": 0, "vmax": table[value].max()} | scale
        drawn = _panels(figure, table, [by, *_CASE], 2)
        for ax, rows in drawn:
            means = rows.groupby([x, y], as_index=False)[value].mean()
            image = charts.heat(ax, means, x, y, value, **scale)
            ax.set(xlabel=f"Step {x}".removesuffix(" step"))
        drawn[0][0].set_ylabel("Position of the symbol" if y == "position" else f"Step {y}")
        figure.colorbar(image, ax=figure.axes, label=label)
    return figure


def _tall(table: pd.DataFrame, columns: Sequence[str], name: str) -> pd.DataFrame:
    _check_columns(table, columns)
    return table.melt(list(table.columns.drop(columns)), list(columns), name)


def errors(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the error at each position. Of recalls, only the first is drawn unless `by="recall"`."""
    _check_columns(table, ["seed", "position", "error", by])
    if "recall" in table and by != "recall":
        table = table[table.recall == table.recall.min()]
    if by is None and len(set(table.get("length", ()))) > 1:
        by = "length"
    return _lines(table, "position", "error", ("Position", "Error rate"), by, [*_CASE, "length"], 0)


def flips(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw how often the answer for each position changes with each symbol."""
    with _figure(table, ["seed", "position", "changed", "share", by]) as figure:
        for ax, rows in _panels(figure, table, [by, *_CASE], 2.2):
            means = rows.groupby(["position", "changed"], as_index=False).share.mean()
            image = charts.flip_map(ax, means, "share")
        figure.supxlabel("Position asked for", size=8.5)
        figure.supylabel("Position of the flipped symbol", size=8.5)
        figure.colorbar(image, ax=figure.axes, label="Share of answers that change")
    return figure


def span(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw how well the formula foresees a model's mistakes, beside the other models' majority."""
    _check_columns(table, ["kappa", "majority_kappa"])
    if table.kappa.isna().all():
        raise InputError("no model has a κ: each lacks a fit, or makes no mistake to foresee")
    names = {"kappa": "formula", "majority_kappa": "majority"}
    tall = _tall(table.rename(columns=names), list(names.values()), "foreseen by")
    return _lines(tall, "foreseen by", "value", ("Mistakes foreseen by", "Cohen's κ"), by, level=0)


def similarity(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the correlation between the states at two steps."""
    return _maps(table, "j", "i", "similarity", by, "Correlation", cmap="gray", vmin=-1, vmax=1)


def model_fit(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the fit to each idealized machine."""
    return _lines(table, "model", "r", ("Idealized machine", "Correlation of the maps"), by)


def depletion(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the correlation between strings' states as recall begins, and three steps later."""
    labels = ("Step of recall", "Correlation between strings")
    return _lines(_tall(table, ["onset", "matched"], "when"), "when", "value", labels, by)


def influence(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw each position's influence on the state at each step."""
    return _maps(table, "step", "position", "influence", by, "Distance moved")


def decoding(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw how well each position can be read from the state at each step."""
    return _maps(table, "step", "position", "decoding", by, "Share read rightly", vmax=1)


def packing(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the bits that are recalled from the first few dimensions."""
    _check_columns(table, ["bits"])
    table = table.assign(bits=table.get("used_bits", table.bits))
    return _lines(table, "dimensions", "bits", ("Dimensions kept", "Bits recalled"), by, level=0)


def linear_recall(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the error of each network beside that of its linear copy."""
    _check_columns(table, ["error", "linear_error"])
    names = {"error": "network", "linear_error": "linear copy"}
    tall = _tall(table.rename(columns=names), list(names.values()), "recalled by")
    tall = tall.rename(columns={"value": "error"})
    return _lines(tall, "recalled by", "error", ("Recalled by", "Error rate"), by, level=0)


def rates(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw how a symbol's trace changes in each phase."""
    tall, labels = (
        _tall(table, ["push", "waiting", "recalled"], "phase"),
        ("Phase", "Factor a step"),
    )
    return _lines(tall, "phase", "value", labels, by, [*_CASE, "length"], 1)


def separation(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the separation score at each delay."""
    labels = ("Symbols still to be stored after the patch", "Separation score")
    return _lines(table, "delay", "score", labels, by, level=0)


def running_sums(table: pd.DataFrame, by: str | None = "seed") -> Figure:
    """Draw how much each position of a string of seven weighs in each sum, for each model."""
    positions = np.arange(1, LONGEST + 1)
    with _figure(table, ["seed", "decay", "intake", by]) as figure:
        for ax, rows in _panels(figure, table, [by, "seed", *_CASE], 2.2):
            pairs = rows[["decay", "intake"]].to_numpy()
            weight_rows(
                ax,
                [(sum_label(*p), position_weights(p[0], p[1], LONGEST, positions)) for p in pairs],
            )
        figure.supxlabel("Position in the string", size=8.5)
        figure.supylabel("Weight in each sum", size=8.5)
    return figure


def substitution(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the share of a model's outputs that sums, and slots, give in place of its state."""
    return _lines(table, "code", "agreement", ("In place of the state", "Outputs that agree"), by)


def patching(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw how often each position's recall follows the donor of the patch."""
    return _lines(table, "position", "follows", ("Position", "Share that follows"), by, level=0)


def surprisal(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the mean surprisal at each position of a line."""
    return _lines(table, "position", "bits", ("Position", "Surprisal (bits)"), by, ["split"], 0)


def _effects(table: pd.DataFrame, by: str | None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the mean effects in bits with their intervals, and each model's own."""
    if table.duplicated(["seed", "item", "condition"]).any():
        raise InputError("an item has a condition twice. Choose one cell with table.query(…)")
    models = list(table.seed.unique())
    rows = table.groupby(["item", "condition"], sort=False, observed=True).ngroup().to_numpy()
    items = table.drop_duplicates(["item", "condition"]).reset_index(drop=True)
    bits = np.full((len(items), len(models)), np.nan)
    bits[rows, table.seed.map(models.index)] = table.bits
    unknown = np.bincount(rows, table.unknown.astype(bool)) > 0
    factors = [by] if by else []
    effects = effects_of([ScoredTable({}, items, bits, unknown)], factors)
    tests, by_seed = effect_tests(effects, [], factors), effects_by_seed(effects, [], factors)
    if tests.empty:
        raise InputError("an effect needs two conditions, and an item without unknown symbols")
    names = [str(models[number]) for number in by_seed.seed]
    return tests[tests.measure == "effect_bits"], by_seed.assign(
        value=by_seed.effect_bits, model=names
    )


def stimuli(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw each condition's effect against the first, at each level of any factor `by`."""
    with _figure(table, ["seed", "item", "condition", "bits", "unknown", by]) as figure:
        by = None if by == "condition" else by
        tests, by_seed = _effects(table, None if by == "seed" else by)
        if by == "seed":  # a model alone has no interval
            by_seed = by_seed.assign(factor=by, level=by_seed.model)
            tests = by_seed.assign(mean=by_seed.value, low=np.nan, high=np.nan)
        tests, by_seed = legible_table(tests), legible_table(by_seed)
        alone = conditions.Arrangement({}, None, [])
        conditions.compare_effects(
            figure, tests, by_seed, legible(by or ""), alone, "Effect in bits", 0
        )
    return figure


def transpositions(table: pd.DataFrame, by: str | None = None) -> Figure:
    """Draw the share of transpositions at each distance."""
    return _lines(table, "distance", "share", ("Distance moved", "Share of transpositions"), by)


def fixed_points(table: pd.DataFrame, by: str | None = "seed") -> Figure:
    """Draw each fixed point's eigenvalues. Those outside the circle push states away."""
    with _figure(table, ["point", "kind", "real", "imaginary", by]) as figure:
        for ax, panel in _panels(figure, table, [by, "symbol"], 2.6):
            turn = np.linspace(0, 2 * np.pi, 200)
            ax.plot(np.cos(turn), np.sin(turn), color=style.FAINT, linewidth=0.8)
            for number, ((point, kind), rows) in enumerate(panel.groupby(["point", "kind"])):
                look: dict[str, Any] = {
                    "color": style.colour(number),
                    "marker": style.marker(number),
                    "mfc": "none",
                }
                ax.plot(rows.real, rows.imaginary, linestyle="", label=f"{point}: {kind}", **look)
            ax.set(xlabel="Real part", aspect="equal")
            ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, fontsize=6.5)
        figure.axes[0].set_ylabel("Imaginary part")
    return figure

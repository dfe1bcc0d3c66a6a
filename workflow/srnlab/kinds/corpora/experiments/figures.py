"""The job that draws one comparison of an experiment's conditions."""

from functools import partial

from matplotlib.figure import Figure

from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.jobs.labels import Labels
from srnlab.kinds.corpora.experiments.design import MEASURES
from srnlab.plotting import conditions
from srnlab.plotting.charts import require
from srnlab.store.tables import Tables

_NO_EFFECT = {"effect_bits": 0.0, "preferred": 0.5}
_CAPTIONS = {
    "epochs": "A network stops when it reaches the target accuracy, or at max_epochs.",
    "accuracy": "A sequence is right if every one of its outputs is.",
    "bits": "The mean surprisal of a symbol. Fewer bits mean better prediction.",
    "effect_bits": "The surprisal of the critical region in another condition, minus that in the "
    "reference, which is the table's first condition. The dotted line is no effect.",
    "preferred": "The share of items whose critical region is less surprising in the reference, "
    "which is the table's first condition. The dotted line is chance.",
}


def by_cell(measure: str, axes: list[str], figure: Figure, tables: Tables) -> str:
    rows = tables("table")
    rows = rows[rows.measure == measure]
    order = sorted(axes, key=lambda axis: -rows[axis].nunique())
    return conditions.compare(
        figure, rows, order, "value", MEASURES[measure], _NO_EFFECT.get(measure)
    )


def by_factor(measure: str, axes: list[str], figure: Figure, tables: Tables) -> str:
    """Use the first factor of the stimuli, or their conditions if they have none."""
    rows = require(tables("table"))
    factor = next((name for name in rows.factor.unique() if name), "")
    rows = rows[rows.factor == factor]
    # Spaces keep a user's name for the factor apart from the table's own columns.
    across = [f" {factor} "] if factor else []
    rows = rows.assign(**dict.fromkeys(across, rows.level))
    factors = [*across, "condition", *axes]
    return conditions.compare(
        figure, rows, factors, measure, MEASURES[measure], _NO_EFFECT[measure]
    )


def learning(axes: list[str], figure: Figure, tables: Tables) -> str:
    return conditions.curves(figure, tables("table"), axes, "loss", "Loss in training")


def run(files: Files, comparison: str, axes: list[str], labels: Labels) -> None:
    if comparison == "learning":
        caption = "The loss is the error that training lowers, averaged over each epoch."
        plot = Plot("figure", "Learning curves side by side", caption, partial(learning, axes))
    else:
        measure = comparison.removesuffix("_by_factor")
        draw, cut = (by_cell, "cell") if measure == comparison else (by_factor, "kind of item")
        caption = _CAPTIONS.get(measure) or _CAPTIONS[measure.partition("_")[2]]
        plot = Plot(
            "figure", f"{MEASURES[measure]}, by {cut}", caption, partial(draw, measure, axes)
        )
    draw_figures(files, [plot], labels)

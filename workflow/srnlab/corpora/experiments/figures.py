"""The job that draws one comparison of an experiment's conditions."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from srnlab.analysis.effects import NO_EFFECT
from srnlab.analysis.failures import Failures
from srnlab.config.calls import Definition
from srnlab.corpora.experiments.names import measure_name, pairing
from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.plotting import conditions
from srnlab.plotting.charts import NothingToDrawError
from srnlab.plotting.conditions import Arrangement
from srnlab.plotting.fonts import legible
from srnlab.plotting.style import COLOURS
from srnlab.store.tables import Tables, read_table
from srnlab.wording import counted

_CAPTIONS = {
    "converged": "The others ran out of epochs, or diverged.",
    "epochs": "A cell in which some network ran out of epochs has no mean, and is left out.",
    "train_accuracy": "A sequence is right if every one of its outputs is.",
    "test_accuracy": "A sequence is right if every one of its outputs is.",
    "train_bits": "The mean surprisal of a symbol. Fewer bits mean better prediction.",
    "test_bits": "The mean surprisal of a symbol. Fewer bits mean better prediction.",
    "effect_bits": "The dotted line is no effect.",
    "preferred": "The dotted line is chance.",
}


def _arrangement(cells: pd.DataFrame, axes: Sequence[str]) -> Arrangement:
    """Colour the same axis in every figure: one of few levels, and rather words than numbers."""
    levels = {axis: conditions.in_order(cells[axis]) for axis in axes}
    varied = [axis for axis in axes if len(levels[axis]) > 1]
    few = [axis for axis in varied if len(levels[axis]) <= len(COLOURS)]
    coloured = min(few, key=lambda axis: conditions.are_numbers(levels[axis]), default=None)
    return Arrangement(levels, coloured, [axis for axis in varied if axis != coloured])


def _lacking_note(means: pd.DataFrame) -> str:
    """Explain the means that have no interval, if there are any."""
    return " Scores that are too few, or all the same, have none." if means.low.isna().any() else ""


def _intervals_note(measure: str, means: pd.DataFrame) -> str:
    over = "seeds and items together" if measure in NO_EFFECT else "seeds"
    return f"Means, with 95% confidence intervals over {over}.{_lacking_note(means)}"


def _failures(cells: pd.DataFrame, seed_count: int, scored: int, failed_in_measure: int = 0) -> str:
    counts = cells.diverged.sum(), cells.collapsed.sum(), failed_in_measure
    return Failures(len(cells) * seed_count, scored, *counts).sentence


def _failures_note(measure: str, seed_count: int, tables: Tables) -> str:
    cells = tables("cells")
    means = tables("scores_summary")
    means = means[means.measure == measure]
    return _failures(cells, seed_count, means.n.sum(), means.failed_in_measure.sum())


def by_cell(
    measure: str, label: str, axes: list[str], seed_count: int, figure: Figure, tables: Tables
) -> str:
    means, seeds = (tables(name) for name in ("scores_summary", "scores"))
    means, seeds = means[means.measure == measure], seeds[seeds.measure == measure]
    failures = _failures_note(measure, seed_count, tables)
    if seeds.empty:
        raise NothingToDrawError(f"There is no score to draw. {failures}")
    if seeds.value.nunique() < 2:
        same = f"Every network that has this score has {seeds.value.iloc[0]:.4g}."
        raise NothingToDrawError(f"{same} {failures}")
    if not axes and seeds.value.isin([0, 1]).all():
        count = f"{seeds.value.sum():,.0f} of {counted(len(seeds), 'network')} give a yes."
        raise NothingToDrawError(f"{count} {failures}")
    cells = tables("cells")
    if not axes:  # the corpus is its own one cell
        name = {"corpus": cells.study.item().removeprefix("corpora/")}
        means, seeds, cells = (rows.assign(**name) for rows in (means, seeds, cells))
        axes = ["corpus"]
    grid = _arrangement(cells, axes)
    across = max(grid.panelled, key=lambda axis: len(grid.levels[axis]), default=None)
    across = across or grid.coloured or axes[0]
    grid = Arrangement(grid.levels, grid.coloured, [a for a in grid.panelled if a != across])
    note = conditions.compare(figure, means, seeds, across, grid, label, NO_EFFECT.get(measure))
    return f"{_intervals_note(measure, means)} {note} {failures}"


def is_curve(summary: pd.DataFrame, axes: Sequence[str]) -> bool:
    """A curve's summary has its index between the grid's axes and the mean."""
    return summary.columns[len(axes)] != "mean"


def by_point(axes: list[str], seed_count: int, figure: Figure, tables: Tables) -> str:
    means, cells = tables("summary"), tables("cells")
    index = means.columns[len(axes)]
    of_cells = means.drop_duplicates(axes) if axes else means[:1]
    cut = conditions.mean_curves(
        figure, means, index, _arrangement(cells, axes), means["series"].iloc[0]
    )
    failures = _failures(cells, seed_count, of_cells.n.sum(), of_cells.failed_in_measure.sum())
    sizes = counted(means.n.max(), "network")
    if means.n.nunique() > 1:
        sizes = f"{means.n.min()} to {sizes}"
    note = f"Each line is the mean of {sizes}, with the 95% confidence interval of each point."
    return f"{note}{_lacking_note(means)}{cut} {failures}"


def by_factor(
    measure: str,
    label: str,
    factor: str,
    axes: list[str],
    seed_count: int,
    figure: Figure,
    tables: Tables,
) -> str:
    tests, seeds = tables("effect_tests"), tables("effects")
    tests = tests[(tests.measure == measure) & (tests.factor == legible(factor))]
    note = conditions.compare_effects(
        figure,
        tests,
        seeds.assign(value=seeds[measure]),
        legible(factor),
        _arrangement(tables("cells"), axes),
        label,
        NO_EFFECT[measure],
    )
    return f"{_intervals_note(measure, tests)} {note} {_failures_note(measure, seed_count, tables)}"


def learning(axes: list[str], seed_count: int, figure: Figure, tables: Tables) -> str:
    cells = tables("cells")
    grid = _arrangement(cells, axes)
    note = conditions.curves(figure, tables("compared_curves"), grid, "Loss in training")
    if "output_activation" in cells and cells.output_activation.eq("softmax").nunique() > 1:
        note += (
            " A softmax's loss is the cross-entropy, and the others' the squared error, so their "
            "heights cannot be compared."
        )
    drawn = len(cells) * seed_count - cells.diverged.sum()
    return f"{note} {_failures(cells, seed_count, drawn)}"


def caption_of(measure: Definition) -> str:
    return f"{measure.sentence} Each network is scored by {measure.name}.".strip()


def run(
    files: Files,
    comparison: str,
    axes: list[str],
    factors: list[str],
    functions: dict[str, Definition],
    labels: Labels,
    seeds: int,
) -> None:
    if comparison == "learning":
        caption = "The loss is the error that training lowers, averaged over each epoch."
        plot = Plot(
            "figure", "Learning curves side by side", caption, partial(learning, axes, seeds)
        )
        return draw_figures(files, [plot], labels)
    references = read_table(files.input("references"))
    measure, is_by_factor, number = comparison.partition("_by_factor")
    name = measure_name(measure, references)
    caption = _CAPTIONS.get(measure) or caption_of(functions[measure])
    if measure in NO_EFFECT:
        caption = f"{pairing(references)} {caption}"
    if is_by_factor:
        factor = factors[int(number.lstrip("_") or 1) - 1] if factors else ""
        title = f"{name}, by {factor or 'condition'}"
        draw = partial(by_factor, measure, name, factor, axes, seeds)
    elif measure in functions and is_curve(read_table(files.input("summary")), axes):
        title, draw = name, partial(by_point, axes, seeds)
    else:
        title, draw = name, partial(by_cell, measure, name, axes, seeds)
    draw_figures(files, [Plot("figure", title, caption, draw)], labels)

"""Figures that the paper does not have: how training went, and the maps side by side."""

from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import (
    band,
    networks_note,
    panels,
    require,
    whole_ticks,
)
from srnlab.plotting.style import FAINT
from srnlab.store.tables import Tables

_BANDS = "bands are 95% confidence intervals over networks"


def learning(figure: Figure, tables: Tables, shape: Shape) -> str:
    training, curves = tables("training"), tables("curves")
    tasks = training.task.unique()
    axes = panels(figure, 1, len(tasks), 2.8, sharex=True, sharey=True)[0]
    for ax, task in zip(axes, tasks, strict=True):
        rows_of_task = curves[curves.task == task], training[training.task == task]
        charts.learning_curves(ax, *rows_of_task, "epoch", "test_accuracy")
        ax.set(title=task.capitalize(), xlabel="Epoch", ylim=(0, 1.03))
    axes[0].set_ylabel("Share of test strings right")
    return charts.curves_note(training)


def accuracy(figure: Figure, tables: Tables, shape: Shape) -> str:
    rows, ax = require(tables("accuracy_summary")), panels(figure, 1, 1, 2.9)[0, 0]
    for number, (task, curve) in enumerate(rows.groupby("task", sort=False)):
        band(ax, curve, "length", number, label=task)
    held_out = rows.length[rows.held_out].unique()
    for length in held_out:
        label = "held out of training" if length == held_out[0] else None
        ax.axvspan(length - 0.5, length + 0.5, color=FAINT, alpha=0.5, lw=0, zorder=0, label=label)
    ax.set(xlabel="String length", ylabel="Share of strings wholly right", ylim=(0, 1.03))
    whole_ticks(ax.xaxis)
    ax.legend()
    return f"Mean of {networks_note(rows, 'task')}; {_BANDS}."


def machines(figure: Figure, tables: Tables, shape: Shape) -> str:
    ours, ideal = require(tables("similarity_summary")), tables("maps")
    axes = panels(figure, 2, 4, 4.2)
    rows = (
        (ours, "task", "mean", "networks", "Correlation"),
        (ideal, "model", "similarity", "machine", "exp(−mean distance)"),
    )
    for row, (cells, by, value, noun, label) in zip(axes, rows, strict=True):
        maps = dict(iter(cells.groupby(by, sort=False)))
        for ax, (name, one_map) in zip(row, maps.items(), strict=False):
            image = charts.heat(
                ax, one_map, "j", "i", value, vmin=min(0, cells[value].min()), vmax=1
            )
            ax.set(title=f"{name} {noun}", xlabel="Step j")
        for ax in row[len(maps) :]:
            ax.set_axis_off()
        row[0].set_ylabel("Step i")
        figure.colorbar(image, ax=list(row), label=label, shrink=0.85)
    return f"Mean of {networks_note(ours, 'task')}. Machines in base {shape.alphabet_size}."


FIGURES = [
    Plot(
        "learning_curves",
        "Learning curves",
        "Accuracy on the fresh test strings after each epoch, for every network however it ended.",
        learning,
    ),
    Plot(
        "accuracy_by_length",
        "Accuracy by string length",
        "Whole strings right, over the corpus. Short strings are the most frequent in training.",
        accuracy,
    ),
    Plot(
        "maps_and_machines",
        "The networks' maps beside the machines'",
        "How alike the states are after symbols i and j of one string: in the networks (above), "
        "and in the paper's idealized machines (below).",
        machines,
    ),
]


def run(files: Files, labels: Labels, shape: Shape) -> None:
    draw_figures(files, FIGURES, labels, shape)

"""The figures for a user's corpus. They draw saved tables and compute nothing."""

import textwrap

from matplotlib.figure import Figure

from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require
from srnlab.plotting.style import INK
from srnlab.steps.figures import Plot, draw_figures
from srnlab.steps.files import Files
from srnlab.steps.labels import Labels
from srnlab.store.tables import Tables


def learning(figure: Figure, tables: Tables) -> str:
    labels = {
        "loss": "½ squared error per example",
        "test_accuracy": "Share of drawn examples right",
    }
    axes = panels(figure, 1, 2, 2.9)[0]
    for ax, (column, label) in zip(axes, labels.items(), strict=True):
        charts.learning_curves(ax, tables("curves"), tables("training"), "epoch", column)
        ax.set(xlabel="Epoch", ylabel=label, ylim=(0, None if column == "loss" else 1.03))
        charts.whole_ticks(ax.xaxis, most=6)
    return charts.curves_note(tables("training"))


def accuracy(figure: Figure, tables: Tables) -> str:
    summary, seeds = require(tables("accuracy_summary")), tables("accuracy")
    by_length = tables("accuracy_by_length_summary")
    left, right = panels(figure, 1, 2, 3, sharey=True, width_ratios=[1, 2.2])[0]
    for number, split in enumerate(summary.split):
        own, row = seeds[seeds.split == split], summary[summary.split == split]
        charts.seed_cloud(left, [number - 0.15] * len(own), own.accuracy)
        charts.dots(left, [number], row, number)
        label = "no-memory baseline" if number == 0 else None
        left.hlines(
            row.baseline, number - 0.3, number + 0.3, color=INK, linestyle="--", label=label
        )
        charts.band(right, by_length[by_length.split == split], "length", number, label=split)
    left.set_xticks(range(len(summary)), summary.split)
    left.set(xlabel="Table", ylabel="Share of sequences wholly right", ylim=(-0.03, 1.03))
    left.set_xlim(-0.5, len(summary) - 0.5)
    right.set_xlabel("Sequence length")
    charts.whole_ticks(right.xaxis)
    figure.legend(loc="outside right center")
    return f"Mean and 95% confidence interval over {networks_note(summary)}. Left: weighted."


def errors(figure: Figure, tables: Tables) -> str:
    rows = require(tables("errors_summary"))
    splits = dict(iter(rows.groupby("split", sort=False)))
    axes = panels(figure, 1, len(splits), 3.3)[0]
    for ax, (split, own) in zip(axes, splits.items(), strict=True):
        image = charts.heat(ax, own, "position", "length", "mean", vmin=0, vmax=1)
        ax.set(title=f"{split.capitalize()} table", xlabel="Position", ylabel="Sequence length")
    figure.colorbar(image, ax=list(axes), label="Error rate")
    return f"Mean of {networks_note(rows)}. White: no such step, or no target there."


def similarity(figure: Figure, tables: Tables) -> str:
    cells = require(tables("similarity_summary"))
    charts.square_map(figure, cells, "mean", "Correlation across hidden units", -1)
    return f"Mean of {networks_note(cells)}, over the first {cells.i.max()} steps."


def clusters(figure: Figure, tables: Tables) -> str:
    trees = require(tables("trees"))
    charts.cluster_tree(figure, trees[trees.seed == trees.seed.min()], {}, {})
    return f"Seed {trees.seed.min()}."


def trajectories(figure: Figure, tables: Tables) -> str:
    rows = require(tables("trajectories"))
    rows = rows[rows.seed == rows.seed.min()]
    paths = [own for _, own in rows.groupby("path")]
    columns = min(2, len(paths))
    axes = panels(figure, -(-len(paths) // columns), columns, 5.6, sharex=True, sharey=True)
    for ax, own in zip(axes.flat, paths, strict=False):
        points = own[["x", "y"]].to_numpy()
        charts.path(ax, points, 0, "")
        labels = [f"{row.step} {row.input}" for row in own.itertuples()]
        charts.label_points(ax, points, labels, [INK] * len(own))
        title = textwrap.fill(own.sequence.iloc[0], 40, max_lines=2, placeholder=" …")
        ax.set(title=title, xlabel="Principal component 1", ylabel="Principal component 2")
        ax.label_outer()
    for ax in axes.flat[len(paths) :]:
        ax.set_axis_off()
    return (
        f"Seed {rows.seed.min()}, whose components hold {rows.variance.iloc[0]:.0%} of the "
        "variance."
    )


FIGURES = [
    Plot(
        "learning_curves",
        "Learning curves",
        "The loss in each epoch, and the accuracy on fresh draws from the training table.",
        learning,
    ),
    Plot(
        "accuracy",
        "Whole-sequence accuracy",
        "A sequence is right if the top output is the target, or a legal symbol, at every scored "
        "step. The baseline answers from the current input alone.",
        accuracy,
    ),
    Plot(
        "errors",
        "Errors by length and position",
        "Where in a sequence the top output is wrong.",
        errors,
    ),
    Plot(
        "similarity",
        "Similarity between steps",
        "The correlation between the hidden states at two steps of one training sequence.",
        similarity,
    ),
    Plot(
        "clusters",
        "Input symbols clustered by their hidden patterns",
        "Each symbol's pattern is its input weights through the activation, without context.",
        clusters,
    ),
    Plot(
        "trajectories",
        "Paths through state space",
        "The state after each symbol of a few training sequences, in the first two principal "
        "components.",
        trajectories,
    ),
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

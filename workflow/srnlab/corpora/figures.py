"""The figures for a user's corpus. They draw saved tables and compute nothing."""

import textwrap
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from srnlab.analysis.failures import count_failures
from srnlab.corpora.settings import CorpusTraining
from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require
from srnlab.plotting.fonts import legible
from srnlab.plotting.style import FAINT, INK, colour
from srnlab.store.tables import Tables

_MOST_LEAVES = 300
_INTERVALS = "Mean and 95% confidence interval over"

Classes = dict[str, list[str]]


def _networks(summary: pd.DataFrame, tables: Tables) -> str:
    """Say how many networks a mean is over, and what went wrong among those that were trained."""
    failures = count_failures(tables("training"), scored=summary.n.max()).phrase
    return f"{networks_note(summary)}; {failures}" if failures else networks_note(summary)


def learning(settings: CorpusTraining, figure: Figure, tables: Tables) -> str:
    loss = "Cross-entropy (nats)" if settings.output_activation == "softmax" else "½ squared error"
    labels = {"loss": f"{loss} per {'symbol' if settings.carry_state else 'example'}"}
    if settings.task != "predict":
        labels["stopping_accuracy"] = "Share of drawn examples right"
    axes = panels(figure, 1, len(labels), 2.9)[0]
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
        split_seeds, row = seeds[seeds.split == split], summary[summary.split == split]
        charts.seed_cloud(left, [number - 0.15] * len(split_seeds), split_seeds.accuracy)
        charts.dots(left, [number], row, number)
        label = f"baseline:\n{row.baseline_name.item()}" if number == 0 else None
        left.hlines(
            row.baseline, number - 0.3, number + 0.3, color=INK, linestyle="--", label=label
        )
        lengths = by_length[by_length.split == split].sort_values("length")
        charts.band(right, lengths, "length", number, label=split)
        right.plot(lengths.length, lengths.baseline, "--", color=colour(number), linewidth=0.8)
    left.set_xticks(range(len(summary)), summary.split)
    left.set(xlabel="Table", ylabel="Share of sequences wholly right", ylim=(-0.03, 1.03))
    left.set_xlim(-0.5, len(summary) - 0.5)
    right.set_xlabel("Sequence length")
    charts.whole_ticks(right.xaxis)
    figure.legend(loc="outside right center")
    note = f"{_INTERVALS} {_networks(summary, tables)}."
    if summary.weighted.any():
        note += " Left: weighted by the rows' weights. Right: unweighted."
    return note


def prediction(figure: Figure, tables: Tables) -> str:
    summary, seeds = require(tables("prediction_summary")), tables("prediction")
    axes = panels(figure, 1, len(summary), 2.8, sharey=True)[0]
    for ax, (_, row) in zip(axes, summary.iterrows(), strict=True):
        heights = [row.unigram_bits, row.bigram_bits, row["mean"]]
        bars = ax.bar(range(3), heights, 0.6, color=[FAINT, FAINT, colour(0)], alpha=0.6)
        ax.bar_label(bars, fmt="%.2f", label_type="center")
        seed_bits = seeds[seeds.split == row.split].bits
        ax.plot([2] * len(seed_bits), seed_bits, "_", color=INK, markersize=8, markeredgewidth=0.5)
        ax.set_xticks(range(3), ["unigrams", "bigrams", "networks"])
        ax.set_title(f"{'Training' if row.split == 'train' else 'Test'} text")
    axes[0].set_ylabel("Bits for each symbol")
    return f"Each dash is one network. Mean of {_networks(summary, tables)}."


def surprisal(by: str, figure: Figure, tables: Tables) -> str:
    rows = require(tables(f"surprisal_by_{by}"))
    order = list(rows[rows.measure == "bits"].sort_values("mean", ascending=False)[by].unique())
    labels = {"bits": "Surprisal (bits)", "error": "Output error (RMS)"}
    axes = panels(figure, 2, 1, 4.2, sharex=True)[:, 0]
    for ax, (measure, label) in zip(axes, labels.items(), strict=True):
        splits = rows[rows.measure == measure].groupby("split", sort=False)
        for number, (split, split_rows) in enumerate(splits):
            if by == "symbol":
                places = split_rows.symbol.map(order.index) + 0.15 * number
                charts.dots(ax, places, split_rows, number, label=split)
            else:
                charts.band(ax, split_rows, by, number, label=split)
        ax.set(ylabel=label, ylim=(0, 1.15 * ax.dataLim.y1))
    if by == "symbol":
        axes[1].set_xticks(range(len(order)), order, rotation=90 if len("".join(order)) > 60 else 0)
        axes[1].set_xlabel("Predicted symbol")
    else:
        charts.whole_ticks(axes[1].xaxis)
        axes[1].set_xlabel("Position of the predicted symbol in its line")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return f"{_INTERVALS} {_networks(rows, tables)}."


def opening(figure: Figure, tables: Tables) -> str:
    rows = require(tables("opening_summary"))
    overall, by_feature = rows[rows.feature == 0], rows[rows.feature > 0]
    if by_feature.empty:
        axes = panels(figure, 1, 1, 2.4)[:, 0]
    else:
        axes = panels(figure, 2, 1, 4.2, sharex=True)[:, 0]
        image = charts.heat(axes[1], by_feature, "step", "feature", "mean", vmin=0)
        axes[1].set(ylabel="Feature", yticks=by_feature.feature.unique())
        figure.colorbar(image, ax=axes[1], label="Absolute error", pad=0.01)
    charts.band(axes[0], overall, "step", markersize=3)
    axes[0].set(ylabel="Output error (RMS)", ylim=(0, None))
    are_words = overall.symbol.str.len().max() > 1
    axes[-1].set_xticks(overall.step, overall.symbol, rotation=90 if are_words else 0)
    axes[-1].set_xlabel("Predicted symbol")
    return f"{_INTERVALS} {_networks(overall, tables)}."


def errors(figure: Figure, tables: Tables) -> str:
    rows = require(tables("errors_summary"))
    splits = dict(iter(rows.groupby("split", sort=False)))
    axes = panels(figure, 1, len(splits), 3.3)[0]
    for ax, (split, split_rows) in zip(axes, splits.items(), strict=True):
        image = charts.heat(ax, split_rows, "position", "length", "mean", vmin=0, vmax=1)
        ax.set(title=f"{split.capitalize()} table", xlabel="Position", ylabel="Sequence length")
    figure.colorbar(image, ax=list(axes), label="Error rate")
    return f"Mean of {_networks(rows, tables)}. White: no such step, or no target there."


def similarity(figure: Figure, tables: Tables) -> str:
    cells = require(tables("similarity_summary"))
    charts.square_map(figure, cells, "mean", "Correlation across hidden units", -1)
    return f"The first {cells.i.max()} steps. Mean of {_networks(cells, tables)}."


def _first_tree(figure: Figure, trees: pd.DataFrame, classes: Classes) -> str:
    if (trees.symbol[trees.seed == trees.seed.min()] != "").sum() < 3:
        raise charts.NothingToDrawError("A tree of fewer than three symbols shows nothing.")
    legend = {legible(name): colour(number) for number, name in enumerate(classes)}
    colours = {
        legible(s): legend[legible(name)] for name, members in classes.items() for s in members
    }
    charts.cluster_tree(figure, trees[trees.seed == trees.seed.min()], colours, legend)
    return f"Seed {trees.seed.min()}."


def clusters(classes: Classes, figure: Figure, tables: Tables) -> str:
    rows = tables("class_branches")
    note = _first_tree(figure, require(tables("context_trees")), classes)
    if rows.empty:
        return note
    trained, untrained = (rows[rows.state == state].parted for state in ("trained", "untrained"))
    return (
        f"{note} Each class is a branch of its own in {trained.sum()} of {len(trained)} seeds, "
        f"and in {untrained.sum()} before training."
    )


def input_clusters(classes: Classes, figure: Figure, tables: Tables) -> str:
    require(tables("context_trees"))
    trees = tables("trees")
    if trees.empty or trees.node.max() > 2 * _MOST_LEAVES:
        raise charts.NothingToDrawError(f"A tree of over {_MOST_LEAVES} symbols is not drawn.")
    return _first_tree(figure, trees, classes)


def trajectories(figure: Figure, tables: Tables) -> str:
    rows = require(tables("trajectories"))
    rows = rows[rows.seed == rows.seed.min()]
    paths = [steps for _, steps in rows.groupby("path")]
    columns = min(2, len(paths))
    axes = panels(figure, -(-len(paths) // columns), columns, 5.6, sharex=True, sharey=True)
    for ax, steps in zip(axes.flat, paths, strict=False):
        points = steps[["x", "y"]].to_numpy()
        charts.path(ax, points, 0, "")
        labels = [f"{row.step} {row.input}" for row in steps.itertuples()]
        charts.label_points(ax, points, labels, [INK] * len(steps))
        title = textwrap.fill(steps.sequence.iloc[0], 40, max_lines=2, placeholder=" …")
        ax.set(title=title, xlabel="Principal component 1", ylabel="Principal component 2")
        ax.label_outer()
    for ax in axes.flat[len(paths) :]:
        ax.set_axis_off()
    return (
        f"Seed {rows.seed.min()}, whose components hold {rows.variance.iloc[0]:.0%} of the "
        "variance."
    )


_OF_TABLES = [
    Plot(
        "accuracy",
        "Whole-sequence accuracy",
        "A sequence is right if the top output is the target, or a legal symbol, at every scored "
        "step. Dashed lines show a baseline that learns nothing of the sequences' order.",
        accuracy,
    ),
    Plot(
        "errors",
        "Errors by length and position",
        "Where in a sequence the top output is wrong. Markers count as steps.",
        errors,
    ),
]
_OF_TEXTS = [
    Plot(
        "prediction",
        "How well the next symbol is predicted",
        "Surprisal is minus the logarithm of the probability given to the symbol that came: 0 bits "
        "is certainty, and 1 bit a coin toss. Unigrams go by each symbol's frequency, and bigrams "
        "by the one symbol before.",
        prediction,
    ),
    Plot(
        "surprisal_by_position",
        "Prediction along a line",
        "The mean surprisal and output error for the symbol at each of the first positions.",
        partial(surprisal, "position"),
    ),
    Plot(
        "surprisal_by_symbol",
        "Prediction of each symbol",
        "The mean surprisal and output error when each of the commonest symbols comes next.",
        partial(surprisal, "symbol"),
    ),
    Plot(
        "opening",
        "The error, symbol by symbol",
        "The output error for each of the first symbols of the test text, or without one of the "
        "training text. With codes, each feature's error is below, by the number of its column.",
        opening,
    ),
]


def run(files: Files, labels: Labels, settings: CorpusTraining, classes: Classes) -> None:
    sequences = "training sequences"
    if settings.carry_state:
        sequences = "pieces of the unbroken stream"
    plots = [
        Plot(
            "learning_curves",
            "Learning curves",
            "How training went in each epoch, on fresh draws from the training file.",
            partial(learning, settings),
        ),
        *(_OF_TEXTS if settings.task == "predict" else _OF_TABLES),
        Plot(
            "clusters",
            "Symbols clustered by their mean state in context",
            "Each symbol stands for the mean of the hidden states that follow it in the training "
            "file. Symbols that join further left have more similar states. At most the 100 "
            "commonest are shown, with those of any classes.",
            partial(clusters, classes),
        ),
        Plot(
            "input_clusters",
            "Symbols clustered by their input weights",
            "Each symbol stands for its input weights through the activation, without any context.",
            partial(input_clusters, classes),
        ),
        Plot(
            "similarity",
            "Similarity between steps",
            f"The correlation between the hidden states at two steps, averaged over {sequences}.",
            similarity,
        ),
        Plot(
            "trajectories",
            "Paths through state space",
            f"The state after each symbol of a few {sequences}, in the two directions in which the "
            "states vary most.",
            trajectories,
        ),
    ]
    draw_figures(files, plots, labels)

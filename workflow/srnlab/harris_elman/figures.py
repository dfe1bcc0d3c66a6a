"""The published Table 1 and Figures 1 and 2, for any script."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from srnlab.harris_elman.activations import THRESHOLD
from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require
from srnlab.plotting.style import BLUE, FAINT, GREY, INK, RED, SHADE, WIDTH, colour, marker
from srnlab.store.tables import Tables

_COLUMNS = 3


def _table_column(ax: Axes, rows: pd.DataFrame, height: int) -> None:
    y = np.arange(len(rows))
    is_target = (rows.unit == rows.target).to_numpy()
    for row in y[rows.slot.to_numpy() % 2 == 0]:
        ax.axhspan(row - 0.5, row + 0.5, color=SHADE, linewidth=0, zorder=0)
    ax.hlines(y, rows.least, rows.greatest, color=BLUE, alpha=0.3, linewidth=4.5)
    ax.plot(rows.activation, y, "o", color=BLUE)
    ax.plot(rows.published, y, "D", color=RED, mfc="none", markersize=4, markeredgewidth=0.9)
    ax.axvline(THRESHOLD, color=GREY, linewidth=0.7, linestyle=":")
    labels = [
        f"{row.slot}  {row.unit}" if row.unit == row.target else row.unit
        for row in rows.itertuples()
    ]
    ax.set_yticks(y, labels)
    for label in np.array(ax.get_yticklabels())[~is_target]:
        label.set(color=GREY, fontstyle="italic")
    ax.set(xlim=(-0.03, 1.03), ylim=(height - 0.5, -0.5), xlabel="Activation", xticks=[0, 0.5, 1])
    ax.tick_params(axis="y", length=0)


def table1(figure: Figure, tables: Tables) -> str:
    rows = require(tables("table1"))
    rows = rows.assign(rival=rows.unit != rows.target).sort_values(["slot", "part", "rival"])
    # A slot's rows stay in one column.
    first_row = pd.Series(np.arange(len(rows)), rows.index).groupby(rows.slot).transform("min")
    columns = [column for _, column in rows.groupby(first_row * _COLUMNS // len(rows))]
    height = max(map(len, columns))
    axes = panels(figure, 1, len(columns), min(1.7 + 0.16 * height, 60))[0]
    for ax, column in zip(axes, columns, strict=True):
        _table_column(ax, column, height)
    published = "Diamonds: the published value. " if rows.published.notna().any() else ""
    return (
        f"{published}Dots: seed {rows.seed.iloc[0]}. Bars: the range over {networks_note(rows)}. "
        "Numbered rows are the words to be predicted, and rows in italics are their rivals."
    )


def clusters(figure: Figure, tables: Tables) -> str:
    trees, words = require(tables("trees")), tables("words")
    summary, seed = tables("clusters_summary"), trees.seed.min()
    shade = {name: colour(number) for number, name in enumerate(summary.word_class)}
    colours = {
        word.word: GREY if word.left_out else shade.get(word.word_class, INK)
        for word in words.itertuples()
    }
    legend = {
        f"{row.word_class.replace('_', ' ')} ({row.subtrees:.0f} of {row.n})": shade[row.word_class]
        for row in summary.itertuples()
    }
    if words.left_out.any():
        legend["left out of the test"] = GREY
    charts.cluster_tree(figure, trees[trees.seed == seed], colours, legend)
    return f"Seed {seed}. The legend counts the networks in which each class forms a subtree."


def _numbered_path(ax: Axes, points: pd.DataFrame, number: int) -> None:
    """Draw a path whose points hold their step, so that no label has to find room beside them."""
    shade = colour(number)
    ax.plot(points.x, points.y, color=shade, linewidth=0.8, linestyle="--" if number else "-")
    ax.plot(points.x, points.y, marker(number), color=shade, mfc="white", markersize=9)
    for row in points.itertuples():
        ax.text(row.x, row.y, row.step, color=shade, size=6, ha="center", va="center_baseline")


def trajectories(figure: Figure, tables: Tables) -> str:
    rows, gaps = require(tables("trajectories")), tables("gaps_summary")
    rows, later = rows[rows.seed == rows.seed.min()], tables("later_gaps_summary")
    figure.set_size_inches(WIDTH, 6.3)
    axes = figure.subplot_mosaic("abk;ggg", width_ratios=[3, 3, 1.5], height_ratios=[1.7, 1])
    versions = [points for _, points in rows.groupby("version")]
    for number, (ax, points) in enumerate(zip((axes["a"], axes["b"]), versions, strict=True)):
        other = versions[1 - number]
        ax.plot(other.x, other.y, ".-", color=FAINT, linewidth=0.8)
        _numbered_path(ax, points, number)
        differing = [w for w, theirs in zip(points.word, other.word, strict=False) if w != theirs]
        ax.set(title=", ".join(differing[:3]) or f"Version {number + 1}", xlabel="Component 1")
        ax.margins(0.07)
    axes["a"].set_ylabel("Component 2")
    axes["b"].tick_params(labelleft=False)
    targets = rows.groupby("step").target.agg(lambda words: " / ".join(dict.fromkeys(words)))
    axes["k"].set_axis_off()
    listed = "\n".join(f"{step}  {target}" for step, target in targets.items())
    axes["k"].text(0, 1, f"Word to be predicted\n{listed}", va="top", size=7.5, linespacing=1.5)
    both = pd.concat([gaps, later], ignore_index=True).assign(step=lambda each: each.index + 1)
    charts.band(axes["g"], both, "step", color=INK)
    axes["g"].axvline(len(gaps) + 0.5, color=GREY, linewidth=0.7, linestyle=":")
    words = [*versions[0].word[: len(gaps)], *later.word]
    axes["g"].set_xticks(both.step, words, rotation=50, ha="right", rotation_mode="anchor")
    axes["g"].set(
        xlabel="Word just read, in the first version", ylabel="Distance between\nthe paths"
    )
    charts.common_scale(axes["g"], 0, 0.4)
    return (
        f"Above: seed {rows.seed.min()}, whose two principal components hold "
        f"{rows.variance.iloc[0]:.0%} of the variance; the other version is grey. Below: mean and "
        f"95% confidence interval over {networks_note(gaps)}, through two sentences."
    )


FIGURES = [
    Plot(
        "table1_activations",
        "Table 1. Activations through one script",
        "How strongly the networks expect each next word, from 0 to 1, through one version of the "
        "story. A rival word is shown if it is above 0.20 (dotted) in the first network or in the "
        "published table. In the paper's story, end1 ends a sentence and end2 the story.",
        table1,
    ),
    Plot(
        "fig01_clusters",
        "Figure 1. Words clustered by their hidden patterns",
        "A word's pattern is the activity that it gives the hidden units by itself, without any "
        "context. The further left two words join, the more alike their patterns are.",
        clusters,
    ),
    Plot(
        "fig02_trajectories",
        "Figure 2. Two versions of the first sentence in state space",
        "Above: the hidden state after each word, for two versions that differ in gender, in the "
        "two directions in which states vary most. A state's number gives the word that it is to "
        "predict. Below: how far apart the two versions' states are.",
        trajectories,
    ),
]


def run(files: Files, name: str, labels: Labels) -> None:
    draw_figures(files, [plot for plot in FIGURES if plot.name == name], labels)

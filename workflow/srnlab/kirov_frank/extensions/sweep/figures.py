"""The sweep's figures."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.extensions.controls.answers import PACKED_SYMBOLS, TWO_STORES
from srnlab.kirov_frank.extensions.controls.our_claims import MOST_KEPT
from srnlab.kirov_frank.section import PAPER_TASKS
from srnlab.plotting.charts import band, key, panels, reference_line, require
from srnlab.plotting.style import FAINT, INK, colour, marker
from srnlab.store.tables import Tables
from srnlab.verdicts import MIN_NETWORKS


def _size(tables: Tables) -> str:
    training = tables("training")
    return f"{len(training):,} networks in {training.cell.nunique()} cells."


def claims_by_setting(figure: Figure, tables: Tables) -> str:
    rows = tables("claims_by_setting")
    rows = rows.assign(column=(rows.axis + " = " + rows.level).replace("all = all", "all cells"))
    columns = rows.drop_duplicates("column")
    columns = columns.assign(
        group=pd.factorize(columns.axis)[0], number=pd.to_numeric(columns.level, errors="coerce")
    ).sort_values(["group", "number"])
    order = {"index": rows.claim.unique(), "columns": columns.column.to_numpy()}
    share, replicates, differs = (
        rows.pivot(index="claim", columns="column", values=name).reindex(**order).to_numpy(float)
        for name in ("share", "replicates", "differs")
    )
    ax = figure.subplots()
    figure.set_size_inches(max(7.2, 3.3 + 0.36 * share.shape[1]), 2.9 + 0.17 * len(share))
    texts = np.char.add(replicates.astype(int).astype(str), "/")
    texts = np.char.add(texts, (replicates + differs).astype(int).astype(str))
    scale = {"label": "Share of decided cells that replicate", "shrink": 0.45, "aspect": 25}
    ax.set_facecolor(FAINT)
    sns.heatmap(
        pd.DataFrame(share, **order),
        ax=ax,
        cmap="RdBu",
        vmin=0,
        vmax=1,
        annot=texts,
        fmt="",
        annot_kws={"size": 5.5, "in_layout": False},
        xticklabels=True,
        yticklabels=True,
        cbar_kws=scale,
    )
    axes = columns.axis.to_numpy()
    for border in np.flatnonzero(axes[1:] != axes[:-1]):
        ax.axvline(int(border) + 1, color="white", linewidth=2.5)
    ax.set_xticks(ax.get_xticks(), order["columns"], rotation=50, ha="right")
    ax.tick_params(length=0)
    return (
        f"{_size(tables)} Numbers: cells that replicate / cells with a verdict. Grey: none has one."
    )


def answers(figure: Figure, tables: Tables) -> str:
    rows = require(tables("cell_statistics").query("n >= @MIN_NETWORKS"))
    rows = rows.assign(
        stop=rows.target_accuracy.map("stopped at {:.0%}".format).replace(
            "stopped at nan%", "not stopped"
        )
    )
    panes = {
        "packing": ("Most bits in each dimension", PACKED_SYMBOLS),
        "separation": ("Separation score", TWO_STORES),
        "linear_kept": ("Kept by the linear copy", MOST_KEPT),
        "log2_left_forward": ("Trace left, forward (log₂)", 0),
        "log2_left_backward": ("Trace left, backward (log₂)", 0),
    }
    stops, sizes = sorted(set(rows.stop)), sorted(set(rows.hidden_units))
    axes = panels(figure, 2, 3, 5)
    axes[-1, -1].set_axis_off()
    for ax, (statistic, (label, level)) in zip(axes.flat, panes.items(), strict=False):
        if len(shown := rows[rows.statistic == statistic]):
            sns.swarmplot(
                shown,
                x="hidden_units",
                y="mean",
                hue="stop",
                order=sizes,
                hue_order=stops,
                palette=[colour(n) for n in range(len(stops))],
                size=3,
                legend=False,
                warn_thresh=1,
                ax=ax,
            )
        reference_line(ax, level)
        ax.set(xlabel="Hidden units", ylabel=label)
    handles = [key(stop, color=colour(n), marker="o", linestyle="") for n, stop in enumerate(stops)]
    figure.legend(handles=handles, loc="outside right center")
    return (
        f"{_size(tables)} Each dot is the mean of one task's converged networks in a cell that has "
        f"at least {MIN_NETWORKS} of them. Dotted lines are the rules' thresholds."
    )


def footnotes(figure: Figure, tables: Tables) -> str:
    converged, capacity = tables("convergence"), tables("capacity")
    usual = converged.target_accuracy.mode().min()
    title = "All cells" if np.isfinite(usual) else "No cell has a stopping level"
    level = f"{usual:.0%}" if np.isfinite(usual) else "the stopping level"
    left, right = panels(figure, 1, 2, 3.2, sharex=True)[0]
    for number, task in enumerate(PAPER_TASKS):
        shown = converged[(converged.task == task) & (converged.target_accuracy == usual)]
        for rule, rows in shown.groupby("backpropagation"):
            style = {} if rule == "full" else {"linestyle": "--", "mfc": "white"}
            style |= {"color": colour(number), "marker": marker(number)}
            left.plot(rows.hidden_units, rows.share, **style)
        band(right, capacity[capacity.task == task], "hidden_units", number, label=task)
    left.set(title=title, ylabel=f"Share of networks that reach {level}", ylim=(-0.03, 1.03))
    right.set(title="The best cell of each size", ylabel="Exact accuracy")
    for ax in (left, right):
        sizes = sorted(set(converged.hidden_units))
        ax.set(xlabel="Hidden units", xscale="log")
        ax.set_xticks(sizes, map(str, sizes))
        ax.minorticks_off()
    handles = right.get_legend_handles_labels()[0]
    if (converged.backpropagation != "full").any():
        handles.append(key("one-step", color=INK, linestyle="--", marker="o", mfc="white"))
    figure.legend(handles=handles, loc="outside right center")
    return f"{_size(tables)} Bands are 95% confidence intervals over a cell's networks."


FIGURES = [
    Plot(
        "claims_by_setting",
        "Which claims survive which settings",
        "Every cell of the grid is judged like a reading. A column gathers the cells that share "
        "one level of one setting. Inconclusive cells, mostly those whose networks did not "
        "converge, are left out of the shares and counted in the table.",
        claims_by_setting,
    ),
    Plot(
        "answers",
        "Our findings at other sizes and stopping levels",
        "The statistic behind each finding, in every cell in which enough networks learned.",
        answers,
    ),
    Plot(
        "footnotes",
        "The paper's footnotes on training",
        "Left: whether one-step backpropagation reaches the usual stopping level. Right: whether "
        "more units help, with full backpropagation and the highest stopping level.",
        footnotes,
    ),
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

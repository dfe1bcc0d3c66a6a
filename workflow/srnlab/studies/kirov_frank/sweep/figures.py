"""The sweep's figures."""

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from srnlab.plotting.charts import band, panels, whole_ticks
from srnlab.plotting.style import FAINT, INK, colour, marker
from srnlab.steps.figures import Plot, draw_figures
from srnlab.steps.files import Files
from srnlab.steps.labels import Labels
from srnlab.store.tables import Tables
from srnlab.studies.kirov_frank.settings import PAPER_TASKS


def _size(tables: Tables) -> str:
    training = tables("training")
    return f"{len(training):,} networks in {training.cell.nunique()} cells."


def claims_by_setting(figure: Figure, tables: Tables) -> str:
    rows = tables("claims_by_setting")
    rows = rows.assign(column=(rows.axis + " = " + rows.level).replace("all = all", "all cells"))
    order = {"index": rows.claim.unique(), "columns": rows.column.unique()}
    share, replicates, differs = (
        rows.pivot(index="claim", columns="column", values=name).reindex(**order).to_numpy(float)
        for name in ("share", "replicates", "differs")
    )
    ax = figure.subplots()
    figure.set_size_inches(max(7.2, 3.3 + 0.36 * share.shape[1]), 2.9 + 0.17 * len(share))
    colours = mpl.colormaps["RdBu"].with_extremes(bad=FAINT)
    image = ax.imshow(share, cmap=colours, vmin=0, vmax=1, aspect="auto", interpolation="none")
    for (row, column), value in np.ndenumerate(share):
        text = f"{replicates[row, column]:.0f}/{replicates[row, column] + differs[row, column]:.0f}"
        shade = "white" if abs(value - 0.5) > 0.28 else INK
        ax.text(column, row, text, ha="center", va="center", size=5.5, color=shade, in_layout=False)
    axes = rows.drop_duplicates("column").axis.to_numpy()
    for border in np.flatnonzero(axes[1:] != axes[:-1]):
        ax.axvline(border + 0.5, color="white", linewidth=2.5)
    ax.set_yticks(range(len(share)), order["index"])
    ax.set_xticks(range(share.shape[1]), order["columns"], rotation=50, ha="right")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    figure.colorbar(image, label="Share of decided cells that replicate", shrink=0.45, aspect=25)
    return (
        f"{_size(tables)} Numbers: cells that replicate / cells with a verdict. Grey: none has one."
    )


def footnotes(figure: Figure, tables: Tables) -> str:
    converged, capacity = tables("convergence"), tables("capacity")
    lowest = converged.target_accuracy.min()
    left, right = panels(figure, 1, 2, 3.2, sharex=True)[0]
    for number, task in enumerate(PAPER_TASKS):
        own = converged[(converged.task == task) & (converged.target_accuracy == lowest)]
        for rule, rows in own.groupby("backpropagation"):
            style = {} if rule == "full" else {"linestyle": "--", "mfc": "white"}
            label = f"{task}, {rule.replace('_', '-')}"
            style |= {"color": colour(number), "marker": marker(number), "label": label}
            left.plot(rows.hidden_units, rows.share, **style)
        band(right, capacity[capacity.task == task], "hidden_units", number)
    left.set(
        title="All cells", ylabel=f"Share of networks that reach {lowest:.0%}", ylim=(-0.03, 1.03)
    )
    right.set(title="The best cell of each size", ylabel="Exact accuracy")
    for ax in (left, right):
        ax.set_xlabel("Hidden units")
        whole_ticks(ax.xaxis, most=5)
    figure.legend(*left.get_legend_handles_labels(), loc="outside right center")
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
        "footnotes",
        "The paper's footnotes on training",
        "Left: whether one-step backpropagation reaches the lowest stopping level. Right: whether "
        "more units help, with full backpropagation and the highest stopping level.",
        footnotes,
    ),
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)

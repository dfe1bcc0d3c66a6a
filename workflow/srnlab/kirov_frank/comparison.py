"""One figure that lays all the readings over each other."""

import pandas as pd
from matplotlib.figure import Figure

from srnlab.analysis.subjects import labelled
from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.errors import shown_lengths
from srnlab.plotting import charts
from srnlab.plotting.fonts import legible
from srnlab.store.tables import Tables, read_table


def _overlay(
    figure: Figure, _: Tables, accuracy: pd.DataFrame, errors: pd.DataFrame, names: list[str]
) -> str:
    tasks = list(charts.require(accuracy).task.unique())
    length = shown_lengths(int(accuracy.groupby("reading").length.max().min()))[1]
    errors = errors[(errors.recall == 1) & (errors.length == length)]
    errors = errors[(errors.direction == errors.task) | (errors.direction == "both")]
    axes = charts.panels(figure, 2, len(tasks), 4.6, sharey="row")
    for (top, bottom), task in zip(axes.T, tasks, strict=True):
        for number, name in enumerate(names):
            for ax, rows, x in ((top, accuracy, "length"), (bottom, errors, "position")):
                curve = rows[(rows.reading == name) & (rows.task == task)]
                charts.band(ax, curve, x, number, label=name)
        top.set(title=f"{task.capitalize()} recall", xlabel="String length", ylim=(-0.03, 1.03))
        bottom.set_xlabel(f"Position in a string of {length}")
        charts.whole_ticks(top.xaxis, bottom.xaxis, most=5)
    axes[0, 0].set_ylabel("Share of strings wholly right")
    axes[1, 0].set(ylabel="Error rate", ylim=(0, None))
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside right center")
    counts = [
        f"{n}: {charts.networks_note(curve, 'task')}" for n, curve in accuracy.groupby("reading")
    ]
    return f"Means with 95% confidence intervals over networks. {'. '.join(counts)}."


def run(files: Files, labels: Labels, names: list[str]) -> None:
    names = list(map(legible, names))

    def joined(table: str) -> pd.DataFrame:
        frames = zip(names, map(read_table, files.inputs(table)), strict=True)
        parts = [labelled(rows, reading=name) for name, rows in frames]
        return pd.concat([rows for rows in parts if len(rows)] or parts)

    caption = "Accuracy by length and error by position, with one line for each reading."
    plot = Plot("readings", "The readings compared", caption, _overlay)
    draw_figures(files, [plot], labels, joined("accuracy"), joined("errors"), names)

"""A trace as a picture."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from srnlab.errors import InputError
from srnlab.plotting import charts, style
from srnlab.plotting.fonts import legible, legible_table

_FORMATS = (".png", ".pdf", ".svg")
_MOST_OUTPUTS = 60


def draw_trace(frame: pd.DataFrame, title: str, path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: a picture's name must end in {', '.join(_FORMATS)}")
    style.use_style()
    frame, title = legible_table(frame).rename(columns=legible), legible(title)
    hidden, outputs = frame.filter(regex="^hidden_"), frame.filter(regex="^output_")
    outputs = outputs[[c for c in outputs if c in outputs.max().nlargest(_MOST_OUTPUTS).index]]
    machine = frame.select_dtypes(float).filter(regex="^(?!hidden_|output_)")
    heights = [2.2, 0.4 + 0.12 * outputs.shape[1], *([1.3] if machine.shape[1] else [])]
    figure = Figure(
        (min(max(style.WIDTH, 0.2 * len(frame)), 40), 1.5 + sum(heights)), layout="constrained"
    )
    axes = figure.subplots(len(heights), sharex=True, height_ratios=heights)
    for ax, values, label in ((axes[0], hidden, "Hidden unit"), (axes[1], outputs, "Output")):
        extent = (0.5, len(frame) + 0.5, values.shape[1] + 0.5, 0.5)
        image = ax.imshow(
            values.T, cmap="cividis", aspect="auto", extent=extent, interpolation="none"
        )
        figure.colorbar(image, ax=ax, label="Activation", aspect=8)
        ax.set_ylabel(label)
    charts.whole_ticks(axes[0].yaxis, most=5)
    names = [name.removeprefix("output_") for name in outputs]
    axes[1].set_yticks(np.arange(len(names)) + 1, names)
    for number, (name, values) in enumerate(machine.items()):
        axes[2].plot(frame.step, values, marker=style.marker(number), label=name)
    if machine.shape[1]:
        axes[2].set(
            ylabel="Idealized machine", yscale="symlog" if machine.max(axis=None) > 2 else "linear"
        )
        axes[2].yaxis.set_major_formatter("{x:g}")  # a logarithmic axis would write TeX
        axes[2].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4)
    words = (frame.input + frame.symbol).str.len().max() > 2
    labels = frame.input + (" → " if words else "\n") + frame.symbol
    axes[-1].set_xticks(frame.step, labels, rotation=90 * words)
    for label, wrong in zip(axes[-1].get_xticklabels(), frame.get("wrong", ()), strict=False):
        if wrong:
            label.set(color=style.RED, fontweight="bold")
    axes[-1].set_xlabel("Input, then the most active output")
    style.frame(figure, title, "Wrong outputs are bold and red." if "wrong" in frame else "")
    figure.savefig(path)

"""The picture of running sums: how much each position of a string weighs in each."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from srnlab.plotting.style import BLUE, FAINT, INK, RED


def weight_rows(ax: Axes, rows: Sequence[tuple[str, np.ndarray]]) -> None:
    """Draw a row of bars for each (label, weights), to its own scale."""
    for number, (label, weights) in enumerate(rows):
        heights = 0.42 * weights / (np.abs(weights).max() or 1)
        shades = [BLUE if height >= 0 else RED for height in heights]
        positions, base = np.arange(1, len(weights) + 1), -1.4 * number
        ax.bar(positions, heights, 0.7, bottom=base, color=shades, linewidth=0)
        ax.axhline(base, color=FAINT, linewidth=0.5, zorder=0)
        ax.text(0.5, base + 0.47, label, size=6.5, color=INK)
    ax.set(yticks=[], xticks=positions, ylim=(base - 0.5, 0.85))
    ax.spines["left"].set_visible(False)


def sum_label(decay: float, intake: float) -> str:
    return f"decay {decay:g}, intake {intake:g}".replace("-", "−")

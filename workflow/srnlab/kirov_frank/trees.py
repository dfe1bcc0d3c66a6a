"""A tree of encoding states, as Figure 2 draws it."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from srnlab.plotting.style import colour

DASHES = ("solid", "dashed", "dotted", "dashdot")


def draw_tree(ax: Axes, edges: pd.DataFrame) -> None:
    """Draw a tree in which a branch's dash and colour show the symbol that it adds."""
    branches = LineCollection(
        list(edges[["x0", "y0", "x", "y"]].to_numpy().reshape(-1, 2, 2)),
        colors=[colour(symbol) for symbol in edges["last"]],
        linestyles=[DASHES[symbol % len(DASHES)] for symbol in edges["last"]],
        linewidths=0.9,
    )
    ax.add_collection(branches)
    leaves = edges[edges.depth == edges.depth.max()]
    ax.scatter(
        leaves.x, leaves.y, s=6, c=[colour(s) for s in leaves["last"]], linewidths=0, zorder=3
    )

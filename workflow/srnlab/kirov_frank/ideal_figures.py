"""Figures 1, 2, 5, 8, 11 and 12: the architecture and the idealized machines."""

from functools import partial

from matplotlib.figure import Figure

from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.kirov_frank.trees import DASHES, draw_tree
from srnlab.plotting.charts import key, panels, square_map
from srnlab.plotting.style import BLUE, GREY, INK, colour
from srnlab.store.tables import Tables


def architecture(figure: Figure, tables: Tables) -> str:
    figure.set_size_inches(5.4, 3.5)
    ax = figure.subplots()
    ax.set(xlim=(0, 10), ylim=(0, 6), xticks=[], yticks=[], frame_on=False)
    layers = {
        "Output O(t)\n0   1   N": (4.6, 5.3),
        "Hidden H(t)": (4.6, 3.1),
        "Input I(t)\n0   1   B   F": (2.9, 0.7),
        "Context\nH(t − 1)": (7.2, 0.7),
        "Bias\n−1": (0.9, 3.1),
    }
    box = {"boxstyle": "round,pad=0.7", "facecolor": "#e3f0f8", "edgecolor": BLUE}
    output, hidden, inputs, context, bias = (
        ax.text(*place, label, ha="center", va="center", size=9, bbox=box)
        for label, place in layers.items()
    )
    for source, target, label, place, copies in (
        (hidden, output, "output weights", (5.85, 4.1), False),
        (inputs, hidden, "input weights", (2.6, 2.0), False),
        (context, hidden, "recurrent\nweights", (5.2, 1.6), False),
        (bias, hidden, "b", (2.45, 3.35), False),
        (hidden, context, "copy", (7.35, 2.65), True),
    ):
        arrow = {
            "arrowstyle": "-|>",
            "color": GREY if copies else INK,
            "linestyle": "--" if copies else "-",
            "connectionstyle": f"arc3,rad={-0.45 * copies}",
            "patchA": source.get_bbox_patch(),
            "patchB": target.get_bbox_patch(),
        }
        ax.annotate("", target.get_position(), source.get_position(), arrowprops=arrow)
        ax.text(*place, label, ha="center", va="center", color=arrow["color"])
    return "Solid arrows connect every unit to every unit. The dashed arrow copies, unit for unit."


def fractals(figure: Figure, tables: Tables) -> str:
    trees, axes = tables("ideal_trees"), panels(figure, 1, 2, 3.2, sharey=True)[0]
    titles = {"queue": "Forward recall (equation 10)", "stack": "Backward recall (equation 9)"}
    for ax, (model, title) in zip(axes, titles.items(), strict=True):
        draw_tree(ax, trees[trees.model == model])
        ax.set(title=title, xlabel="Encoding x", xlim=(-0.03, 1.03))
    axes[0].set_ylabel("String length")
    handles = [key(f"next symbol {s}", color=colour(s), linestyle=DASHES[s]) for s in (0, 1)]
    axes[0].legend(handles=handles, loc="lower right")
    return f"All binary strings up to length {trees.depth.max()}."


def distances(model: str, figure: Figure, tables: Tables) -> str:
    cells = tables("maps").query("model == @model")
    square_map(figure, cells, "similarity", "exp(−mean distance)", cells.similarity.min())
    return "Idealized machine, averaged over all strings that have both encoding steps."


def _map(number: int, model: str, title: str, machine: str) -> Plot:
    return Plot(
        f"fig{number:02}_{model}_distances",
        f"Figure {number}. {title}",
        f"{machine} Each square shows how close its states are after symbols i and j of one "
        "string. White is no distance, and black the greatest mean distance in this map.",
        partial(distances, model),
    )


FIGURES = [
    Plot(
        "fig01_architecture",
        "Figure 1. The simple recurrent network",
        "The hidden layer gets the current symbol and, as context, its own last state. The inputs "
        "are the symbols 0 and 1, and the cues to recall backward (B) or forward (F). The outputs "
        "are 0, 1 and “nothing” (N).",
        architecture,
    ),
    Plot(
        "fig02_fractals",
        "Figure 2. Storing a string as a binary expansion",
        "Two idealized machines keep a whole string in one number, x. Each node is a string. The "
        "queue (left) makes ever smaller moves as the string grows; the stack (right) gives the "
        "newest symbol the largest move.",
        fractals,
    ),
    _map(
        5,
        "queue",
        "The idealized queue",
        "This machine (equation 10) writes each symbol as the last digit of a binary fraction.",
    ),
    _map(
        8,
        "stack",
        "The idealized stack",
        "This machine (equation 9) writes each symbol as the first digit of a binary fraction.",
    ),
    _map(
        11,
        "independent",
        "Independent stack and queue",
        "This machine (equation 12) keeps a string twice, in a stack and in a queue.",
    ),
    _map(
        12,
        "pointer",
        "One store with two pointers",
        "This machine (equations 13 and 14) keeps a string once, with a pointer (a "
        "bookmark) at each end.",
    ),
]


def run(files: Files, name: str, labels: Labels) -> None:
    draw_figures(files, [plot for plot in FIGURES if plot.name == name], labels)

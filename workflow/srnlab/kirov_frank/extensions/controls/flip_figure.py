"""The figure of the flip map: which symbols the wrong answers follow."""

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from srnlab.jobs.figures import Plot
from srnlab.kirov_frank.extensions.controls.drawing import cases_in, short_title
from srnlab.kirov_frank.extensions.controls.our_claims import CASES, COMPARED, of_case
from srnlab.kirov_frank.probes.flips import FLIP_LENGTH
from srnlab.kirov_frank.settings import Shape
from srnlab.plotting import charts
from srnlab.plotting.charts import networks_note, panels, require
from srnlab.plotting.style import GREY, RED
from srnlab.store.tables import Tables


def flip_maps(figure: Figure, tables: Tables, shape: Shape) -> str:
    trained = require(tables("flips_summary").query("state == 'trained'"))
    cases = cases_in(trained)
    outlined = {pair: COMPARED[name][0] for name, pair in CASES.items()}
    axes = panels(figure, 1, len(cases), 2.5, sharey=True)[0]
    for ax, case in zip(axes, cases, strict=True):
        image = charts.flip_map(ax, of_case(trained, *case), "mean")
        ax.axline((1, 1), slope=1, color=GREY, linewidth=0.6, linestyle=":")
        ax.set_title(short_title(*case), size=8)
        ax.set_xlabel("Position asked for")
        ax.set_box_aspect(1)
        for asked, changed in outlined.get(case, ()) if shape.max_length >= FLIP_LENGTH else ():
            corner = (asked - 0.5, changed - 0.5)
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, color=RED, lw=1.3, clip_on=False))
    axes[0].set_ylabel("Symbol flipped")
    figure.colorbar(image, ax=axes, label="Answers that change", format="{x:.0%}", shrink=0.8)
    return f"Mean of {networks_note(trained, 'task')}. Our claims are about the outlined squares."


FIGURES = [
    Plot(
        "flips",
        "What the wrong answers follow",
        "Each column is the answer for one position of the string, and its dark squares are the "
        "symbols that it depends on. A right answer depends on its own symbol alone, so a perfect "
        "store would fill the dotted diagonal and nothing else.",
        flip_maps,
    ),
]

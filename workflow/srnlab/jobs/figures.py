"""Drawing a job's figures, each as PNG and PDF, with a table of their captions."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.text import Text

from srnlab.jobs.description import Labels
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables
from srnlab.plotting import style
from srnlab.plotting.charts import NothingToDrawError
from srnlab.plotting.fonts import cut_down_family, legible, legible_table
from srnlab.store.tables import write_table

_FONTS = Path(".snakemake/srnlab/fonts")
_NO_FONT = (
    " [U+…] stands for a character that no font here has. Install one, such as Noto, then delete "
    "this figure's PNG file and run again."
)


@dataclass(frozen=True)
class Plot:
    """One figure of a job.

    `draw` takes an empty figure, the job's tables and any further arguments of `draw_figures`.
    It fills the figure and returns a note on what it shows, such as how many networks.
    """

    name: str
    title: str
    caption: str
    draw: Callable[..., str]


class Caption(NamedTuple):
    """One row of a `captions.csv`. `file` is the PNG, and `tables` are those that it draws."""

    file: str
    title: str
    caption: str
    note: str = ""
    tables: str = ""
    code: str = ""  # the module of ours that draws it, or the user's function
    title_pixels: int = 0
    note_pixels: int = 0
    blank: bool = False  # there was nothing to draw, and it only says why


def write_captions(files: Files, captions: Sequence[Caption]) -> None:
    write_table(files.output("captions"), pd.DataFrame(captions, columns=Caption._fields))


def draw_figures(files: Files, plots: Sequence[Plot], labels: Labels, *context: object) -> None:
    style.use_style()
    mpl.rcParams["font.family"] = [cut_down_family(_FONTS)]  # `legible` adds any that is needed
    tables, name_of, rows = input_tables(files), files.checksums.name_of, []
    for plot in plots:
        used: dict[str, None] = {}

        def tracked(name: str, used: dict[str, None] = used) -> pd.DataFrame:
            used[name_of(files.input(name))] = None
            return legible_table(tables(name))

        figure, is_blank = Figure(layout="constrained"), False
        try:
            note = plot.draw(figure, tracked, *context)
        except NothingToDrawError as missing:
            figure, note = Figure((style.WIDTH, 1.8), layout="constrained"), ""
            is_blank = True
            figure.text(0.5, 0.5, textwrap.fill(str(missing), 80), ha="center", va="center", size=9)
        note = f"{labels.origin} {note}".strip()
        if any("[U+" in text.get_text() for text in figure.findobj(Text)):
            note += _NO_FONT
        frame = style.frame(figure, legible(plot.title), legible(note)) if labels.titles else None
        style.save(figure, files.output(plot.name), files.output(f"{plot.name}_pdf"))
        heights = style.frame_heights(figure, *frame) if frame else (0, 0)
        file = name_of(files.final_outputs[plot.name])
        used = used or dict.fromkeys(files.sources())  # a job may have read the tables itself
        code = getattr(plot.draw, "func", plot.draw).__module__
        tables_used = " ".join(used)
        rows.append(
            Caption(file, plot.title, plot.caption, note, tables_used, code, *heights, is_blank)
        )
    write_captions(files, rows)

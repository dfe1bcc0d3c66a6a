"""The look of every figure: colours that colour-blind readers can tell apart, and the frame."""

import math
import textwrap
from pathlib import Path
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.text import Text

WIDTH = 7.2  # inches: a journal's full page
_DPI = 200
_USUAL_FRAME = 0.38  # inches for a title of one line and a note of two

# Okabe and Ito's palette. Series also differ in marker or dash wherever there is room.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
)
INK, GREY, FAINT, SHADE = "#222222", "#767676", "#c8c8c8", "#f2f2f2"
COLOURS = (BLUE, RED, GREEN, PURPLE, ORANGE, SKY)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def marker(number: int) -> str:
    return MARKERS[number % len(MARKERS)]


STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 8,
    "axes.labelsize": 8.5,
    "axes.titlesize": 9,
    "xtick.labelsize": 7.5,
    "ytick.labelsize": 7.5,
    "legend.fontsize": 7.5,
    "legend.title_fontsize": 7.5,
    "legend.frameon": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.7,
    "xtick.major.size": 3,
    "ytick.major.size": 3,
    "xtick.major.width": 0.7,
    "ytick.major.width": 0.7,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "lines.solid_capstyle": "round",
    "savefig.dpi": _DPI,
    "axes.titley": 1.0,  # finding a place for each title costs a tenth of the time
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "text.parse_math": False,  # a user's word with a $ in it is still a word
} | dict.fromkeys(
    ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], INK
)


def use_style() -> None:
    """Set the style for the whole process, which must be srnlab's own."""
    mpl.rcdefaults()  # a user's matplotlibrc must not change the results
    mpl.rcParams.update(STYLE)


def frame(figure: Figure, title: str, note: str) -> tuple[Text, Text]:
    """Put a title above a figure, and below it all that a reader needs if it travels alone."""
    inches = figure.get_figwidth()
    title, note = textwrap.fill(title, int(inches * 11.5)), textwrap.fill(note, int(inches * 18.5))
    texts = (
        figure.suptitle(title, x=0.01, ha="left", fontsize=10, fontweight="bold"),
        figure.supxlabel(note, x=0.01, ha="left", fontsize=7, color=GREY),
    )
    # The plot keeps its size however long they are, so that readings line up side by side.
    figure.set_dpi(_DPI)
    FigureCanvasAgg(figure)
    taken = sum(math.ceil(text.get_window_extent().height) for text in texts) / _DPI
    figure.set_figheight(figure.get_figheight() + taken - _USUAL_FRAME)
    return texts


def frame_heights(figure: Figure, title: Text, note: Text) -> tuple[int, int]:
    """Give the rows of pixels that the title and the note take up in a saved PNG."""
    above = figure.bbox.height - title.get_window_extent().y0
    return math.ceil(above), math.ceil(note.get_window_extent().y1) if note.get_text() else 0


def save(figure: Figure, png: Path, pdf: Path) -> None:
    """Write a figure without dates or versions, so that the same figure has the same bytes."""
    # With an engine in place, each file would be laid out and drawn once more before it is drawn.
    figure.set_dpi(_DPI)
    FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)
    with PdfPages(pdf, metadata={"CreationDate": None, "Creator": None, "Producer": None}) as pages:
        pages.savefig(figure)
    figure.savefig(png, dpi=_DPI, metadata={"Software": None}, pil_kwargs={"compress_level": 3})

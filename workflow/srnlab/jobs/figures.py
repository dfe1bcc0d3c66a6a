"""Drawing a step's figures, each as PNG and PDF, with a table of their captions."""

import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from srnlab.jobs.tables import Tables, input_tables
from srnlab.jobs.workspace import Workspace
from srnlab.plotting import style
from srnlab.plotting.charts import NothingToDrawError
from srnlab.store.tables import write_table

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Plot:
    """`draw` fills the figure and returns a note on what it shows, such as how many networks."""

    name: str
    title: str
    caption: str
    draw: Callable[[Figure, Tables, Settings], str]


def _origin(settings: Settings) -> str:
    if "corpus" in settings:
        return f"Corpus: {settings['corpus']}."
    fitted = ", ".join(settings.get("fitted", ()))
    label = f" (fitted to the paper: {fitted})" if fitted else ""
    return f"Reading: {settings['reading']}{label}." if "reading" in settings else ""


def draw_figures(job: Workspace, plots: Sequence[Plot]) -> None:
    style.use_style()
    warnings.filterwarnings("ignore", "Glyph .* missing")  # a user's symbol outside the font
    tables, rows = input_tables(job), []
    for plot in plots:
        used: dict[str, None] = {}

        def tracked(name: str, used: dict[str, None] = used) -> pd.DataFrame:
            used[job.input(f"{name}.*").as_posix()] = None
            return tables(name)

        figure = Figure(layout="constrained")
        try:
            note = plot.draw(figure, tracked, job.settings)
        except NothingToDrawError as missing:
            figure, note = Figure((style.WIDTH, 1.8), layout="constrained"), ""
            figure.text(0.5, 0.5, textwrap.fill(str(missing), 80), ha="center", va="center", size=9)
        note = f"{_origin(job.settings)} {note}".strip()
        style.frame(figure, plot.title, note)
        style.save(figure, job.output(f"{plot.name}.png"), job.output(f"{plot.name}.pdf"))
        file = job.declared(f"{plot.name}.png").as_posix()
        rows.append((file, plot.title, plot.caption, note, " ".join(used)))
    columns = ["file", "title", "caption", "note", "tables"]
    write_table(job.output("*.csv"), pd.DataFrame(rows, columns=columns))

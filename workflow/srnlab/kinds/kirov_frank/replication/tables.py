"""The step that joins the blocks into one reading's tables, and summarises them over networks."""

from srnlab.analysis.intervals import summarise
from srnlab.kinds.kirov_frank.replication.recall import error_curves
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, write_tables

_SUMMARIES = {
    "errors": error_curves,
    "similarity": lambda rows: summarise(rows, ["task", "i", "j"], "similarity"),
    "accuracy": lambda rows: summarise(rows, ["task", "length", "held_out"], "accuracy"),
}


def run(files: Files, seeds: int) -> None:
    for name in ("training", "curves", "model_fit", "depletion", "information", "confusions"):
        write_tables(files, {name: gather(files, name, seeds)})
    for name, summary in _SUMMARIES.items():
        rows = gather(files, name, seeds)
        write_tables(files, {name: rows, f"{name}_summary": summary(rows)})

"""The step that joins the blocks into one corpus's tables, and summarises them over networks."""

from srnlab.analysis.intervals import summarise
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, write_tables

_SUMMARIES = {
    "accuracy": (["split", "baseline"], "accuracy"),
    "accuracy_by_length": (["split", "length"], "accuracy"),
    "errors": (["split", "length", "position"], "error"),
    "similarity": (["i", "j"], "similarity"),
}


def run(files: Files, seeds: int) -> None:
    for name in ("training", "curves", "trees", "trajectories"):
        write_tables(files, {name: gather(files, name, seeds)})
    for name, (by, value) in _SUMMARIES.items():
        rows = gather(files, name, seeds)
        write_tables(files, {name: rows, f"{name}_summary": summarise(rows, by, value)})

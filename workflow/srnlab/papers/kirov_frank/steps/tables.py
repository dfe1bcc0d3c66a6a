"""Join the blocks into one reading's tables, and summarise them over networks."""

from srnlab.analysis.intervals import summarise
from srnlab.jobs.tables import gather, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.recall import error_curves

_SUMMARIES = {
    "errors": error_curves,
    "similarity": lambda rows: summarise(rows, ["task", "i", "j"], "similarity"),
    "accuracy": lambda rows: summarise(rows, ["task", "length", "held_out"], "accuracy"),
}


def run(job: Workspace) -> None:
    for name in ("training", "curves", "model_fit", "depletion", "information", "confusions"):
        write_tables(job, {name: gather(job, name)})
    for name, summary in _SUMMARIES.items():
        rows = gather(job, name)
        write_tables(job, {name: rows, f"{name}_summary": summary(rows)})

"""Join the blocks into one corpus's tables, and summarise them over networks."""

from srnlab.analysis.intervals import summarise
from srnlab.jobs.tables import gather, write_tables
from srnlab.jobs.workspace import Workspace

_SUMMARIES = {
    "accuracy": (["split", "baseline"], "accuracy"),
    "accuracy_by_length": (["split", "length"], "accuracy"),
    "errors": (["split", "length", "position"], "error"),
    "similarity": (["i", "j"], "similarity"),
}


def run(job: Workspace) -> None:
    for name in ("training", "curves", "trees", "trajectories"):
        write_tables(job, {name: gather(job, name)})
    for name, (by, value) in _SUMMARIES.items():
        rows = gather(job, name)
        write_tables(job, {name: rows, f"{name}_summary": summarise(rows, by, value)})

"""Join the regimes' margins and answer the question."""

from srnlab.jobs.tables import gather, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.forgetting import forgetting_tables


def run(job: Workspace) -> None:
    margins = gather(job, "margins")
    write_tables(job, {"margins": margins} | forgetting_tables(margins))

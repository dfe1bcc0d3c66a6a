"""The job that joins the blocks into one reading's tables, and summarises them over networks."""

from srnlab.jobs.files import Files
from srnlab.jobs.tables import gathered, summaries, write_tables
from srnlab.kirov_frank.catalogue import REPLICATION
from srnlab.kirov_frank.errors import error_curves


def run(files: Files, seeds: int) -> None:
    made = gathered(files, REPLICATION, seeds)
    made["errors_summary"] = error_curves(made["errors"])
    write_tables(files, made | summaries(made, REPLICATION))

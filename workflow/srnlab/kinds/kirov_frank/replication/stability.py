"""The job that judges one reading's claims on further sets of seeds."""

from srnlab.jobs.files import Files
from srnlab.jobs.stability import verdicts_by_set
from srnlab.jobs.tables import write_tables
from srnlab.kinds.kirov_frank.catalogue import REPLICATION
from srnlab.kinds.kirov_frank.replication.claims import judge


def run(files: Files, seeds: int, max_epochs: int) -> None:
    judged = verdicts_by_set(files, REPLICATION, seeds, lambda tables: judge(tables, max_epochs))
    write_tables(files, {"stability": judged})

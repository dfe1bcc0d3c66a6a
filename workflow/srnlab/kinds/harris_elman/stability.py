"""The job that judges one reading's claims on further sets of seeds."""

from srnlab.jobs.files import Files
from srnlab.jobs.stability import verdicts_by_set
from srnlab.jobs.tables import write_tables
from srnlab.kinds.harris_elman.catalogue import REPLICATION
from srnlab.kinds.harris_elman.claims import judge


def run(files: Files, seeds: int, fitted: list[str]) -> None:
    judged = verdicts_by_set(files, REPLICATION, seeds, lambda tables: judge(tables, bool(fitted)))
    write_tables(files, {"stability": judged})

"""Expand the script into its items."""

from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.corpus import item_table
from srnlab.papers.harris_elman.script import read_script
from srnlab.store.tables import write_table


def run(job: Workspace) -> None:
    script = read_script(job.input("*"))
    job.confirm(script.corpus_digest)
    write_table(job.output(), item_table(script))

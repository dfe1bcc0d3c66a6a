"""Write the script's word classes, and which of its instances the figures show."""

from srnlab.jobs.tables import write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.corpus import view_tables
from srnlab.papers.harris_elman.script import read_script


def run(job: Workspace) -> None:
    script = read_script(job.input("*"))
    job.confirm(script.digest)
    write_tables(job, view_tables(script))

"""Run the controls on the idealized machines."""

from srnlab.jobs.tables import write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.method_checks import machine_tables


def run(job: Workspace) -> None:
    shape = job.settings["alphabet_size"], job.settings["max_length"]
    write_tables(job, machine_tables(*shape, job.settings["noise"]))

"""Run the controls on one block of networks."""

from srnlab.jobs.tables import input_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.controls import control_tables
from srnlab.store.networks import read_block
from srnlab.store.tables import write_bundle


def run(job: Workspace) -> None:
    block, ideal = read_block(job.input("*.npz")), input_tables(job)("maps")
    write_bundle(job.output(), control_tables(block, ideal, job.settings["noise"]))

"""Train a block of seeds."""

from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.training import train_seeds
from srnlab.store.networks import Block, write_block
from srnlab.store.tables import read_table


def run(job: Workspace) -> None:
    outcomes = train_seeds(job.settings, read_table(job.input("corpus.csv")), job.seeds)
    write_block(job.output(), Block(outcomes, job.settings, job.fingerprint))

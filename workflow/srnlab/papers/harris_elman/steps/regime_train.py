"""Train a block of seeds under one regime, keeping every checkpoint."""

from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.regimes import checkpoints
from srnlab.store.networks import Block, write_block
from srnlab.store.tables import read_table


def run(job: Workspace) -> None:
    items = read_table(job.input("corpus.csv"))
    outcomes = [kept for seed in job.seeds for kept in checkpoints(job.settings, items, seed)]
    write_block(job.output(), Block(outcomes, job.settings, job.fingerprint))

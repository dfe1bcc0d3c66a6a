"""Train a block of seeds."""

from srnlab.corpora.training import train_seeds
from srnlab.jobs.workspace import Workspace
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block, write_block


def run(job: Workspace) -> None:
    outcomes = train_seeds(job.settings, read_examples(job.input("train.csv")), job.seeds)
    write_block(job.output(), Block(outcomes, job.settings, job.fingerprint))

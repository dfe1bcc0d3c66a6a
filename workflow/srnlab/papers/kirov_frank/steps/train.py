"""Train a block of seeds on each task whose corpus is given."""

from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.training import train_seeds
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block, write_block


def run(job: Workspace) -> None:
    for corpus in job.all_inputs("corpus/*.csv"):
        settings = {**job.settings, "task": corpus.stem}
        outcomes = train_seeds(settings, read_examples(corpus), job.seeds)
        write_block(job.output(f"{corpus.stem}*/*.npz"), Block(outcomes, settings, job.fingerprint))

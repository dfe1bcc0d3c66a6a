"""Measure one block of networks."""

from pathlib import Path

import pandas as pd

from srnlab.jobs.tables import input_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.measures import block_tables
from srnlab.papers.kirov_frank.tasks import directions, recall_corpus
from srnlab.store.corpora import read_examples
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle


def measure(job: Workspace, networks: Path) -> dict[str, pd.DataFrame]:
    block = read_block(networks)
    task = block.settings["task"]
    trained_on, tested_on = (
        recall_corpus(
            read_examples(job.input(f"corpus/{name}.csv")), block.settings["alphabet_size"]
        )
        for name in (task, task if len(directions(task)) == 1 else "extended")
    )
    return block_tables(
        block, block_file(networks), trained_on, tested_on, input_tables(job)("maps")
    )


def run(job: Workspace) -> None:
    write_bundle(job.output(), measure(job, job.input("*.npz")))

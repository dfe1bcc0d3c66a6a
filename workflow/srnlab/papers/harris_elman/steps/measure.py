"""Measure one block of networks."""

import pandas as pd

from srnlab.analysis.learning import learning_curves, training_table
from srnlab.engine.outcome import FINISHED
from srnlab.jobs.tables import input_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.evaluation import Items
from srnlab.papers.harris_elman.measures import script_tables
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle


def run(job: Workspace) -> None:
    tables, path = input_tables(job), job.input("*.npz")
    block, items = read_block(path), Items(tables("corpus"))
    views = tables("words"), tables("shown")
    # One network at a time, because a pass holds every state and output of the corpus.
    measured = [
        script_tables({seed: items.run(network, seed)}, items, *views)
        for seed, network in block.networks(FINISHED).items()
    ] or [script_tables({}, items, *views)]
    write_bundle(
        job.output(),
        {name: pd.concat([each[name] for each in measured]) for name in measured[0]}
        | {
            "training": training_table(block.outcomes, block_file(path), {}).drop(
                columns=["test_accuracy", "exact_accuracy"]
            ),
            "curves": learning_curves(block.outcomes).drop(columns="test_accuracy"),
        },
    )

"""Measure one block of networks. Capped ones count, because how they fail is of interest."""

import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.geometry import tree_tables
from srnlab.analysis.subjects import labelled
from srnlab.corpora.measures import split_tables, state_tables
from srnlab.engine.corpus import Corpus
from srnlab.engine.outcome import CAPPED, CONVERGED, FINISHED
from srnlab.jobs.workspace import Workspace
from srnlab.store.corpora import read_examples
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle


def run(job: Workspace) -> None:
    path = job.input("*.npz")
    block = read_block(path)
    networks, first = block.networks(CONVERGED, CAPPED, FINISHED), block.outcomes[0].network
    corpora = {
        split: Corpus(examples, first.inputs, first.outputs, block.settings["no_target"])
        for split in ("train", "test")
        if (examples := read_examples(job.input(f"{split}.csv")))
    }
    train = corpora["train"]
    by_split = {split: split_tables(networks, train, corpus) for split, corpus in corpora.items()}
    tables = {
        name: pd.concat([labelled(own[name], split=split) for split, own in by_split.items()])
        for name in by_split["train"]
    }
    exact = by_split["train"]["accuracy"].set_index("seed").accuracy
    tables |= state_tables(networks, train) | {
        "training": learning.training_table(block.outcomes, block_file(path), dict(exact)),
        "curves": learning.learning_curves(block.outcomes),
        "trees": tree_tables(networks),
    }
    write_bundle(job.output(), tables)

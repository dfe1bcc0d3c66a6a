"""Everything that the paper measures, for one block of networks."""

from pathlib import Path

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.subjects import Subjects, labelled
from srnlab.engine.corpus import Corpus
from srnlab.engine.history import CAPPED, CONVERGED, FINISHED
from srnlab.kinds.kirov_frank.replication.depletion import depletion
from srnlab.kinds.kirov_frank.replication.encoding import encoding_tables
from srnlab.kinds.kirov_frank.replication.recall import recall_tables
from srnlab.kinds.kirov_frank.settings import Shape
from srnlab.kinds.kirov_frank.tasks import NULL, recall_corpus
from srnlab.steps.files import Files
from srnlab.store.corpora import read_examples
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import read_table, write_bundle

USABLE = (CONVERGED, FINISHED)


def state_tables(
    subjects: Subjects, shape: Shape, task: str, ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Take the measures of hidden states, which an untrained network has too."""
    tables = encoding_tables(subjects, ideal, shape.alphabet_size, shape.max_length)
    return tables | {"depletion": depletion(subjects, task, shape.alphabet_size)}


def read_corpus(path: Path, shape: Shape) -> Corpus:
    return recall_corpus(read_examples(path), shape.alphabet_size)


def block_tables(
    path: Path, shape: Shape, trained_on: Corpus, tested_on: Corpus, ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Measure a stored block. All networks are in `training` and `curves`, the rest if usable."""
    block = read_block(path)
    task, usable = block.settings["task"], block.networks(*USABLE)
    right = {
        seed: learning.right_examples(learning.responses(network, trained_on), trained_on)
        for seed, network in block.networks(*USABLE, CAPPED).items()
    }
    exact = {seed: np.average(hits, weights=trained_on.weights) for seed, hits in right.items()}
    lengths = np.array([example.target.count(NULL) for example in trained_on.examples])
    tables = {
        "training": learning.training_table(block.outcomes, block_file(path), exact),
        "curves": learning.learning_curves(block.outcomes),
        "accuracy": learning.accuracy_by_length(
            {seed: right[seed] for seed in usable}, lengths, trained_on.weights
        ),
        **recall_tables(usable, tested_on),
        **state_tables(usable, shape, task, ideal),
    }
    return {name: labelled(frame, task=task) for name, frame in tables.items()}


def run(files: Files, shape: Shape) -> None:
    trained_on = read_corpus(files.input("corpus"), shape)
    tested_on = read_corpus(files.input("test_corpus"), shape)
    ideal = read_table(files.input("maps"))
    tables = block_tables(files.input("networks"), shape, trained_on, tested_on, ideal)
    write_bundle(files.output("measures"), tables)

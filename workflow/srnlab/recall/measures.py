"""The errors, accuracy and states of one block of recall networks."""

from pathlib import Path

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.subjects import Subjects, labelled
from srnlab.engine.corpus import Corpus
from srnlab.engine.history import ANALYSED, NOT_DIVERGED
from srnlab.recall.depletion import depletion
from srnlab.recall.encoding import encoding_tables
from srnlab.recall.errors import recall_tables
from srnlab.recall.settings import Shape
from srnlab.recall.tasks import NULL, recall_corpus
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block, block_file


def state_tables(
    subjects: Subjects, shape: Shape, task: str, ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Take the measures of hidden states, which an untrained network has too."""
    tables = encoding_tables(subjects, ideal, shape.alphabet_size, shape.max_length)
    return tables | {"depletion": depletion(subjects, task, shape.alphabet_size)}


def read_corpus(path: Path, shape: Shape) -> Corpus:
    return recall_corpus(read_examples(path), shape.alphabet_size)


def block_tables(
    block: Block,
    path: Path,
    shape: Shape,
    trained_on: Corpus,
    tested_on: Corpus,
    ideal: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """Measure the block at `path`. Only `training` and `curves` have unusable networks too."""
    task, usable = block.settings["task"], block.networks(*ANALYSED)
    right = {
        seed: learning.right_examples(learning.responses(network, trained_on), trained_on)
        for seed, network in block.networks(*NOT_DIVERGED).items()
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

"""Everything that the paper measures, for one block of networks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.subjects import Subjects, labelled
from srnlab.engine.corpus import Corpus
from srnlab.engine.outcome import CAPPED, CONVERGED, FINISHED
from srnlab.papers.kirov_frank.depletion import depletion
from srnlab.papers.kirov_frank.encoding import encoding_tables
from srnlab.papers.kirov_frank.recall import recall_tables
from srnlab.papers.kirov_frank.tasks import NULL
from srnlab.store.networks import Block

USABLE = (CONVERGED, FINISHED)


def state_tables(
    subjects: Subjects, settings: Mapping[str, Any], ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """The measures of hidden states, which an untrained network has too."""
    size = settings["alphabet_size"]
    return encoding_tables(subjects, ideal, size, settings["max_length"]) | {
        "depletion": depletion(subjects, settings["task"], size)
    }


def block_tables(
    block: Block, file: str, trained_on: Corpus, tested_on: Corpus, ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Every network gets a row in `training` and a curve. The rest is of usable ones only."""
    usable = block.networks(*USABLE)
    right = {
        seed: learning.right_examples(learning.responses(network, trained_on), trained_on)
        for seed, network in block.networks(*USABLE, CAPPED).items()
    }
    exact = {seed: np.average(hits, weights=trained_on.weights) for seed, hits in right.items()}
    lengths = np.array([example.target.count(NULL) for example in trained_on.examples])
    tables = {
        "training": learning.training_table(block.outcomes, file, exact),
        "curves": learning.learning_curves(block.outcomes),
        "accuracy": learning.accuracy_by_length(
            {seed: right[seed] for seed in usable}, lengths, trained_on.weights
        ),
        **recall_tables(usable, tested_on),
        **state_tables(usable, block.settings, ideal),
    }
    return {name: labelled(frame, task=block.settings["task"]) for name, frame in tables.items()}

"""A corpus as the cache holds it, seen by the networks that learned from it."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from srnlab.corpora.units import unscored_symbol
from srnlab.engine.corpus import Corpus
from srnlab.engine.symbols import CUE, END
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block


def stored_corpora(block: Block, files: Mapping[str, Path]) -> dict[str, Corpus]:
    """Read the splits that have examples."""
    first = block.outcomes[0].network
    ignore = unscored_symbol(block.settings.get("task"), block.settings["no_target"])
    return {
        split: Corpus(examples, first.inputs, first.outputs, ignore)
        for split, path in files.items()
        if (examples := read_examples(path))
    }


def input_lengths(corpus: Corpus, task: str | None) -> np.ndarray:
    """Give each example's length as the user wrote it, without the markers after the input."""
    if task not in ("classify", "transduce"):
        return corpus.lengths
    return np.array([sum(s not in (CUE, END) for s in each.input) for each in corpus.examples])

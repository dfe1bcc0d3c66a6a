"""The examples that one network gets wrong."""

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.symbols import join_symbols


def mistakes(network: Network, corpus: Corpus, lengths: np.ndarray) -> dict[str, pd.DataFrame]:
    """Give the `accuracy` by length, and each `wrong` example. `·` marks an unscored step."""
    chosen = learning.responses(network, corpus)
    right, wrong = learning.right_examples(chosen, corpus), learning.wrong_steps(chosen, corpus)
    written = np.where(corpus.steps.answers > 0, np.array([*network.outputs, "?"])[chosen], "·")
    rows = []
    for number in sorted(np.flatnonzero(~right).tolist(), key=lambda number: lengths[number]):
        example, steps = corpus.examples[number], slice(*corpus.steps.starts[number : number + 2])
        texts = map(join_symbols, (example.input, example.target, list(written[steps])))
        rows.append((lengths[number], *texts, " ".join(map(str, np.flatnonzero(wrong[steps]) + 1))))
    accuracy = learning.accuracy_by_length({0: right}, lengths, corpus.weights)
    return {
        "accuracy": accuracy.drop(columns="seed"),
        "wrong": pd.DataFrame(rows, columns=["length", "input", "target", "output", "wrong_steps"]),
    }

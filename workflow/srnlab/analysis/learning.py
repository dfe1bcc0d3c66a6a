"""How training went, and how well the networks do on whole examples."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subject, per_seed
from srnlab.engine.corpus import Corpus
from srnlab.engine.history import Curve
from srnlab.engine.outcome import Outcome


def responses(subject: Subject, corpus: Corpus) -> np.ndarray:
    """Give the number of the most active output unit at every step of the corpus."""
    chosen = np.empty_like(corpus.steps.inputs)
    for _, steps in corpus.by_length():
        chosen[steps] = subject.respond(corpus.steps.inputs[steps])
    return chosen


def wrong_steps(chosen: np.ndarray, corpus: Corpus) -> np.ndarray:
    return ~corpus.is_right(chosen)


def right_examples(chosen: np.ndarray, corpus: Corpus) -> np.ndarray:
    """Tell, for each example, whether it is right at every scored step."""
    return ~np.logical_or.reduceat(wrong_steps(chosen, corpus), corpus.steps.starts[:-1])


def accuracy_by_length(
    right: Mapping[int, np.ndarray], lengths: np.ndarray, weights: np.ndarray
) -> pd.DataFrame:
    """Give the share of each length's examples that are right.

    A length is `held_out` if none of its examples has any weight in training.
    """
    distinct, group, count = np.unique(lengths, return_inverse=True, return_counts=True)
    keys = pd.DataFrame({"length": distinct, "held_out": np.bincount(group, weights) == 0})
    return per_seed(right, keys, ["accuracy"], lambda hits: np.bincount(group, hits) / count)


def training_table(
    outcomes: Sequence[Outcome], file: str, exact: Mapping[int, float]
) -> pd.DataFrame:
    """Describe how each network's training ended, in one row a network.

    `exact` is the accuracy over the whole weighted corpus, of which each test is a sample.
    """
    return pd.DataFrame(
        {
            "seed": each.seed,
            "status": each.status,
            "epochs": each.epochs,
            "test_accuracy": each.curve.test_accuracy[-1],
            "exact_accuracy": exact.get(each.seed, np.nan),
            "loss": each.curve.loss[-1],
            "weights_sha256": each.network.weight_hash(),
            "file": file,
            "collapsed": each.training.collapsed,
        }
        for each in outcomes
    )


def learning_curves(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    """Put the networks' learning curves into one table, with a row for each epoch."""
    curves = Curve(*np.concatenate([each.curve for each in outcomes], axis=1))
    return pd.DataFrame(
        {
            "seed": np.repeat([each.seed for each in outcomes], [e.epochs for e in outcomes]),
            "epoch": np.concatenate([np.arange(1, each.epochs + 1) for each in outcomes]),
            "presented": curves.presented.astype(int),
            "loss": curves.loss,
            "test_accuracy": curves.test_accuracy,
        }
    )

"""How training went, and how well the networks do on whole examples."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subject, per_seed
from srnlab.engine.corpus import Corpus
from srnlab.engine.outcome import Outcome


def responses(subject: Subject, corpus: Corpus) -> np.ndarray:
    """The most active output at every step of the corpus."""
    chosen = np.empty_like(corpus.steps.inputs)
    for _, steps in corpus.by_length():
        chosen[steps] = subject.respond(corpus.steps.inputs[steps])
    return chosen


def wrong_steps(chosen: np.ndarray, corpus: Corpus) -> np.ndarray:
    return ~corpus.steps.acceptable[corpus.steps.answers, chosen]


def right_examples(chosen: np.ndarray, corpus: Corpus) -> np.ndarray:
    """Whether each example is right at every scored step."""
    return ~np.logical_or.reduceat(wrong_steps(chosen, corpus), corpus.steps.starts[:-1])


def accuracy_by_length(
    right: Mapping[int, np.ndarray], lengths: np.ndarray, weights: np.ndarray
) -> pd.DataFrame:
    """The share of each length's examples that are right; `held_out` if none has any weight."""
    distinct, group, count = np.unique(lengths, return_inverse=True, return_counts=True)
    keys = pd.DataFrame({"length": distinct, "held_out": np.bincount(group, weights) == 0})
    return per_seed(right, keys, ["accuracy"], lambda hits: np.bincount(group, hits) / count)


def training_table(
    outcomes: Sequence[Outcome], file: str, exact: Mapping[int, float]
) -> pd.DataFrame:
    """One row a network, whatever became of it.

    `exact` is the accuracy over the whole weighted corpus, of which each test is a sample.
    """
    return pd.DataFrame(
        {
            "seed": each.seed,
            "status": each.status,
            "epochs": each.epochs,
            "test_accuracy": each.curve[-1, 2],
            "exact_accuracy": exact.get(each.seed, np.nan),
            "loss": each.curve[-1, 1],
            "weights_sha256": each.network.weight_hash(),
            "file": file,
        }
        for each in outcomes
    )


def learning_curves(outcomes: Sequence[Outcome]) -> pd.DataFrame:
    curves = np.concatenate([each.curve for each in outcomes])
    return pd.DataFrame(
        {
            "seed": np.repeat([each.seed for each in outcomes], [e.epochs for e in outcomes]),
            "epoch": np.concatenate([np.arange(1, each.epochs + 1) for each in outcomes]),
            "presented": curves[:, 0].astype(int),
            "loss": curves[:, 1],
            "test_accuracy": curves[:, 2],
        }
    )

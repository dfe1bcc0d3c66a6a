"""Maps of how alike the states at two steps of one sequence are."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subject, Subjects, grid, per_seed


def correlations(vectors: np.ndarray) -> np.ndarray:
    """Give Pearson's r between all rows of (..., rows, values). A constant row gets NaN."""
    with np.errstate(all="ignore"):
        centred = vectors - vectors.mean(axis=-1, keepdims=True)
        unit = centred / np.linalg.norm(centred, axis=-1, keepdims=True)
    return np.clip(unit @ np.swapaxes(unit, -1, -2), -1, 1)


def pearson(a: np.ndarray, b: np.ndarray) -> float:
    return float(correlations(np.stack([a, b]))[0, 1]) if len(a) > 1 else np.nan


def cells(steps: int) -> pd.DataFrame:
    return grid(i=range(1, steps + 1), j=range(1, steps + 1))


def similarity_maps(
    subjects: Subjects,
    batches: Sequence[np.ndarray],
    states_of: Callable[[Subject, np.ndarray], np.ndarray] = lambda subject, batch: subject.states(
        batch
    ),
) -> pd.DataFrame:
    """Correlate the states at steps i and j across hidden units, and average over sequences.

    Each batch holds sequences of one length. A cell's mean is over those that have both steps.
    `states_of` gives a batch's states, by default from the initial state.
    """
    longest = max(batch.shape[1] for batch in batches)

    def measure(subject: Subject) -> np.ndarray:
        total, count = np.zeros((2, longest, longest))
        for batch in batches:
            sequences, steps = batch.shape
            total[:steps, :steps] += correlations(
                states_of(subject, batch)[..., : subject.memory_units]
            ).sum(axis=0)
            count[:steps, :steps] += sequences
        return total / count

    return per_seed(subjects, cells(longest), ["similarity"], measure)


def distance_map(subject: Subject, inputs: np.ndarray) -> np.ndarray:
    """Give exp(−mean distance) between two steps, for states too small to correlate."""
    states = subject.states(inputs)
    with np.errstate(over="ignore"):
        distances = [
            np.linalg.norm(states - states[:, [i]], axis=-1) for i in range(inputs.shape[1])
        ]
    return np.exp(-np.mean(distances, axis=1))


def kappa(one: np.ndarray, other: np.ndarray) -> float:
    """Give Cohen's κ of two lists of yes and no: their agreement beyond chance, up to 1."""
    chance = one.mean() * other.mean() + (1 - one.mean()) * (1 - other.mean())
    return float((np.mean(one == other) - chance) / (1 - chance)) if chance < 1 else np.nan

"""Two ways to ask what the state still holds of an earlier symbol."""

import numpy as np

from srnlab.analysis.subjects import Subject
from srnlab.engine.randomness import Stream


def unit_range(subject: Subject) -> float:
    """Give the width of the range in which a unit lies. Other models count as tanh units."""
    return 1 if getattr(subject, "activation", None) == "logistic" else 2


def influence(subject: Subject, inputs: np.ndarray, positions: int, symbols: int) -> np.ndarray:
    """Give, as (positions, steps), how far the state moves when one position's symbol changes.

    The symbol is replaced by the next of the first `symbols` input units, cyclically.
    """
    changed = np.repeat(inputs[None], positions, axis=0)
    for position in range(positions):
        changed[position, :, position] = (inputs[:, position] + 1) % symbols
    states = subject.states(changed.reshape(-1, inputs.shape[1]))
    states = states.reshape(*changed.shape, -1)
    return np.linalg.norm(states - subject.states(inputs), axis=-1).mean(axis=1)


def decoding(
    states: np.ndarray, labels: np.ndarray, folds: np.ndarray, noise: float, draws: int = 16
) -> np.ndarray:
    """Give, as (positions, steps), the cross-validated accuracy of a noisy linear read-out.

    `states` is (sequences, steps, units) and `labels` (sequences, positions). Least squares on
    states with Gaussian noise of SD `noise` is ridge regression with penalty `noise`², which is
    solved exactly. The test adds the same fixed draws of that noise for every subject.
    """
    states = np.swapaxes(states, 0, 1)
    steps, _, units = states.shape
    positions, classes = labels.shape[1], int(labels.max()) + 1
    one_hot = np.eye(classes)[labels].reshape(len(labels), -1)
    stream = Stream("decoding noise")
    right = np.zeros((steps, positions))
    for fold in np.unique(folds):
        test = folds == fold
        if test.all():
            return np.full((positions, steps), np.nan)
        centre, prior = states[:, ~test].mean(axis=1, keepdims=True), one_hot[~test].mean(axis=0)
        known = np.swapaxes(states[:, ~test] - centre, 1, 2)
        covariance = known @ np.swapaxes(known, 1, 2) + (~test).sum() * noise**2 * np.eye(units)
        weights = np.linalg.solve(covariance, known @ (one_hot[~test] - prior))
        jitter = noise * stream.normal(draws, 1, test.sum(), units)
        scores = (states[:, test] - centre + jitter) @ weights + prior
        guesses = scores.reshape(draws, steps, -1, positions, classes).argmax(axis=-1)
        right += (guesses == labels[test]).sum(axis=(0, 2))
    return right.T / (draws * len(labels))

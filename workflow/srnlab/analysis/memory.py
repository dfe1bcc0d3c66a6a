"""Two ways to ask what the state still holds of an earlier symbol."""

import numpy as np

from srnlab.analysis.subjects import Subject
from srnlab.engine.randomness import Stream

_VALUES_AT_ONCE = 4_000_000


def influence(subject: Subject, inputs: np.ndarray, positions: int, symbols: int) -> np.ndarray:
    """Give, as (positions, steps), how far the state moves when one position's symbol changes.

    The symbol is replaced by the next of the first `symbols` input units, cyclically.
    """
    unchanged = subject.states(inputs)
    at_once = max(1, _VALUES_AT_ONCE // unchanged.size)
    moved = []
    for group in np.split(np.arange(positions), range(at_once, positions, at_once)):
        changed = np.repeat(inputs[None], len(group), axis=0)
        for copy, position in zip(changed, group, strict=True):
            copy[:, position] = (inputs[:, position] + 1) % symbols
        states = subject.states(changed.reshape(-1, inputs.shape[1])).reshape(-1, *unchanged.shape)
        moved.append(np.linalg.norm(states - unchanged, axis=-1).mean(axis=1))
    return np.concatenate(moved)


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
        at_once = max(1, _VALUES_AT_ONCE // (draws * test.sum() * one_hot.shape[1]))
        for first in range(0, steps, at_once):
            some = slice(first, first + at_once)
            scores = (states[some, test] - centre[some] + jitter) @ weights[some] + prior
            guesses = scores.reshape(*scores.shape[:-1], positions, classes).argmax(axis=-1)
            right[some] += (guesses == labels[test]).sum(axis=(0, 2))
    return right.T / (draws * len(labels))

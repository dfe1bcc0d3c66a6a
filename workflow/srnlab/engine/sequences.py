"""Running a model through a whole corpus, a piece at a time so that any size fits in memory."""

from collections.abc import Iterator

import numpy as np

from srnlab.engine.corpus import Corpus
from srnlab.engine.model import Subject

_VALUES_AT_ONCE = 400_000


def pieces(subject: Subject, corpus: Corpus, is_stream: bool) -> Iterator[tuple[np.ndarray, ...]]:
    """Give steps' places in the corpus with their states. A stream is never reset."""
    inputs = corpus.steps.inputs
    most = max(1, _VALUES_AT_ONCE // (len(subject.initial_state) + len(subject.outputs)))
    if is_stream:
        state = None
        for first in range(0, len(inputs), most):
            places = np.arange(first, min(first + most, len(inputs)))
            [states] = subject.states(inputs[None, places], state)
            state = states[-1:]
            yield places, states
        return
    for _, steps in corpus.by_length():
        count = max(1, _VALUES_AT_ONCE // (steps.shape[1] * len(subject.initial_state)))
        for batch in np.split(steps, range(count, len(steps), count)):
            states, places = subject.states(inputs[batch]).reshape(batch.size, -1), batch.ravel()
            for first in range(0, len(places), most):
                yield places[first : first + most], states[first : first + most]


def mean_states(subject: Subject, corpus: Corpus, is_stream: bool) -> np.ndarray:
    """Give each input symbol's mean state over its contexts. One that never occurs gets NaN."""
    total = np.zeros((len(corpus.inputs), len(subject.initial_state)))
    weights = np.repeat(corpus.weights, corpus.lengths)
    for places, states in pieces(subject, corpus, is_stream):
        np.add.at(total, corpus.steps.inputs[places], states * weights[places, None])
    with np.errstate(invalid="ignore"):
        return total / np.bincount(corpus.steps.inputs, weights, len(total))[:, None]


def places_of_steps(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Give each step's example and its position in that example, both counted from 1."""
    example = np.repeat(np.arange(len(corpus.lengths)), corpus.lengths)
    return example + 1, np.arange(len(example)) - corpus.steps.starts[example] + 1

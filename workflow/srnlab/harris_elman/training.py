"""Next-word prediction on one endless stream of scripts."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import pandas as pd

from srnlab.config.training import StageChanges
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.initial import random_network
from srnlab.engine.learners import learner_for
from srnlab.engine.method import Learning, Method
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Stream
from srnlab.engine.training import Run, cyclic_stage
from srnlab.files import digest
from srnlab.harris_elman.settings import StreamTraining
from srnlab.harris_elman.stream import stream_order, vocabulary
from srnlab.jobs.files import Files
from srnlab.store.tables import read_table

_CURVE_POINTS = 100

Passages = Sequence[Sequence[str]]


def untrained_network(settings: StreamTraining, words: Sequence[str], seed: int) -> Network:
    return random_network(
        Stream("harris_elman", seed, "weights"),
        words,
        words,
        settings.hidden_units,
        settings.weight_range,
        settings.weight_range,
        settings.architecture,
        activation="logistic",
        output_activation="logistic",
        initial_state=settings.initial_context,
    )


def scripts_in_order(items: pd.DataFrame, seed: int) -> Passages:
    order = stream_order(items, seed)
    borders = np.flatnonzero(np.diff(items.script.to_numpy()[order])) + 1
    return [words.tolist() for words in np.split(items.word.to_numpy()[order], borders)]


def prediction_examples(passages: Passages) -> list[Example]:
    """Make each word's target the next word, round and round."""
    return [
        Example(passage, [*passage[1:], passages[(number + 1) % len(passages)][0]])
        for number, passage in enumerate(passages)
    ]


def learner_on(
    network: Network, passages: Passages, settings: StreamTraining
) -> tuple[Learning, np.ndarray]:
    """Give a learner of passages that form one stream, and the lengths of its examples."""
    # One-step training takes each item as an example, so that it can stop at any of them.
    window = 1 if settings.backpropagation == "one_step" else None
    corpus = Corpus(prediction_examples(passages), network.inputs, network.outputs, window=window)
    return learner_for(network, corpus, Method.of(settings, carry_state=True)), corpus.lengths


def start(settings: StreamTraining, items: pd.DataFrame, seed: int) -> Run:
    """An epoch is a hundredth of the items, so a stage has 100 unless it sets `max_epochs`."""
    network = untrained_network(settings, vocabulary(items), seed)
    learner, lengths = learner_on(network, scripts_in_order(items, seed), settings)

    def mark(epoch: int) -> int:
        return math.ceil(settings.items * epoch / _CURVE_POINTS)

    stages = []
    for changes in settings.stages or [StageChanges()]:
        stage = cyclic_stage(
            learner, lengths, map(mark, count(1)), mark(changes.max_epochs or _CURVE_POINTS)
        )
        stages.append(stage._replace(learning_rate=changes.learning_rate or settings.learning_rate))
    return Run(learner, seed, stages)


def read_items(files: Files, words_digest: str) -> pd.DataFrame:
    """Read the corpus, and make sure that it is the one that the fingerprint stands for."""
    path = files.input("corpus")
    items = read_table(path)
    files.confirm(path, digest(items.groupby("script").word.agg(list).tolist()) == words_digest)
    return items


def train(
    files: Files, seeds: range, settings: StreamTraining, words_digest: str
) -> Iterator[Outcome]:
    items = read_items(files, words_digest)
    for seed in seeds:
        yield start(settings, items, seed).finish()

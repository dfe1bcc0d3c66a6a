"""Next-word prediction on one endless stream of scripts."""

import math
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
import pandas as pd

from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.initial import random_network
from srnlab.engine.learner import Learner
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream
from srnlab.engine.training import Run, cyclic_run
from srnlab.files import digest
from srnlab.jobs.blocks import seeds_of
from srnlab.jobs.files import Files
from srnlab.kinds.harris_elman.settings import StreamTraining
from srnlab.kinds.harris_elman.stream import stream_order, vocabulary
from srnlab.store.networks import Block, write_block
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


def run_on(
    network: Network,
    passages: Passages,
    settings: StreamTraining,
    seed: int,
    marks: Iterable[int],
    last_mark: int,
) -> Run:
    """Train on passages in one stream. An epoch ends at each mark, which counts items."""
    # One-step training takes each item as an example, so that it can stop at any of them.
    window = 1 if settings.backpropagation == "one_step" else None
    corpus = Corpus(prediction_examples(passages), network.inputs, network.outputs, window=window)
    learner = Learner(
        network,
        corpus,
        learning_rate=settings.learning_rate,
        backpropagation=settings.backpropagation,
        gradient_clip=settings.gradient_clip,
        train_hidden_bias=True,
        train_output_bias=True,
        carry_state=True,
    )
    return cyclic_run(learner, corpus.lengths, seed, marks, last_mark)


def start(settings: StreamTraining, items: pd.DataFrame, seed: int) -> Run:
    marks = (math.ceil(settings.items * k / _CURVE_POINTS) for k in count(1))
    network = untrained_network(settings, vocabulary(items), seed)
    return run_on(network, scripts_in_order(items, seed), settings, seed, marks, settings.items)


def read_items(files: Files, words_digest: str) -> pd.DataFrame:
    """Read the corpus, and make sure that it is the one that the fingerprint stands for."""
    path = files.input("corpus")
    items = read_table(path)
    files.confirm(path, digest(items.groupby("script").word.agg(list).tolist()) == words_digest)
    return items


def run(
    files: Files, settings: StreamTraining, words_digest: str, block: str, fingerprint: str
) -> None:
    seeds = seeds_of(block)
    items = read_items(files, words_digest)
    outcomes = [start(settings, items, seed).finish() for seed in seeds]
    stored = settings.model_dump() | {
        "words_digest": words_digest,
        "block": [seeds.start, seeds.stop],
    }
    write_block(files.output("networks"), Block(outcomes, stored, fingerprint))

"""Next-word prediction on one endless stream of scripts."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.initial import random_network
from srnlab.engine.learner import Learner
from srnlab.engine.network import Network
from srnlab.engine.outcome import FINISHED, Outcome
from srnlab.engine.randomness import Stream
from srnlab.engine.training import Progress, no_progress, outcome_of, train_on_cycle
from srnlab.papers.harris_elman.stream import stream_order, vocabulary

_CURVE_POINTS = 100

Passages = Sequence[Sequence[str]]


def untrained_network(settings: Mapping[str, Any], words: Sequence[str], seed: int) -> Network:
    return random_network(
        Stream("harris_elman", seed, "weights"),
        words,
        words,
        settings["hidden_units"],
        settings["weight_range"],
        settings["weight_range"],
        activation="logistic",
        output_activation="logistic",
        initial_state=settings["initial_context"],
    )


def scripts_in_order(items: pd.DataFrame, seed: int) -> Passages:
    ordered = items.iloc[stream_order(items, seed)]
    return ordered.groupby("script", sort=False).word.agg(list).tolist()


def prediction_examples(passages: Passages, one_step: bool) -> list[Example]:
    """Each word's target is the next, round and round. One-step training can stop at any item."""
    examples = [
        Example(passage, [*passage[1:], passages[(number + 1) % len(passages)][0]])
        for number, passage in enumerate(passages)
    ]
    if not one_step:
        return examples
    return [Example([a], [b]) for e in examples for a, b in zip(e.input, e.target, strict=True)]


def train_on(
    network: Network, passages: Passages, settings: Mapping[str, Any], marks: Iterable[int]
) -> Iterator[tuple[Learner, tuple[int, float, float]]]:
    """Pause at each mark, which counts items, with the learner and a row of its curve."""
    examples = prediction_examples(passages, settings["backpropagation"] == "one_step")
    corpus = Corpus(examples, network.inputs, network.outputs)
    learner = Learner(
        network,
        corpus,
        learning_rate=settings["learning_rate"],
        backpropagation=settings["backpropagation"],
        train_hidden_bias=True,
        train_output_bias=True,
        carry_state=True,
    )
    for row in train_on_cycle(learner, corpus.lengths, marks):
        yield learner, row


def train_seeds(
    settings: Mapping[str, Any],
    items: pd.DataFrame,
    seeds: Iterable[int],
    progress: Progress = no_progress,
) -> list[Outcome]:
    marks = [math.ceil(settings["items"] * (k + 1) / _CURVE_POINTS) for k in range(_CURVE_POINTS)]
    outcomes = []
    for seed in seeds:
        network = untrained_network(settings, vocabulary(items), seed)
        pauses = []
        for pause in train_on(network, scripts_in_order(items, seed), settings, marks):
            pauses.append(pause)
            progress(len(pauses), len(marks))
        outcomes.append(outcome_of(pauses[-1][0], seed, FINISHED, (row for _, row in pauses)))
    return outcomes

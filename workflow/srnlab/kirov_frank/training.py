"""The recall network, and its training."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.initial import random_network
from srnlab.engine.learners import learner_for
from srnlab.engine.method import Method
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Run, sampled_stage
from srnlab.jobs.files import Files
from srnlab.kirov_frank.corpus import (
    CUE,
    STREAMS,
    input_symbols,
    output_symbols,
    recall_corpus,
    single_symbol_tests,
    task_examples,
)
from srnlab.kirov_frank.settings import RecallCorpus, RecallSettings, TaskSettings
from srnlab.store.corpora import read_examples


def untrained_network(settings: RecallSettings, task: str, seed: int) -> Network:
    """Draw a seed's first weights.

    The network has a bias unit fixed at −1. A trained bias stands for the weights from that unit,
    and an untrained one is −1 itself.
    """
    return random_network(
        Stream(STREAMS, task, seed, "weights"),
        input_symbols(settings.alphabet_size),
        output_symbols(settings.alphabet_size),
        settings.hidden_units,
        settings.weight_range,
        settings.recurrent_range,
        settings.architecture,
        list(CUE.values()) if settings.feedback != "none" else (),
        activation=settings.activation,
        output_activation=settings.output_activation,
        b_output=0.0,
        **({} if settings.train_bias else {"b_hidden": -1.0}),
    )


def untrained_networks(
    settings: RecallSettings, task: str, seeds: Iterable[int]
) -> dict[int, Network]:
    """Give these seeds' networks as they were before training."""
    return {seed: untrained_network(settings, task, seed) for seed in seeds}


class _Prepared(NamedTuple):
    """A task's examples, and the corpus that also has any which are only tested."""

    examples: list[Example]
    corpus: Corpus
    sampler: Sampler
    tester: Sampler | None


@lru_cache(maxsize=4)
def _prepared(task: str, corpus_json: str, encoding_error: bool, test_on: str) -> _Prepared:
    """Listing a corpus takes as long as many epochs, so all seeds share it."""
    settings = RecallCorpus.model_validate_json(corpus_json)
    examples = task_examples(task, settings)
    tested = single_symbol_tests(task, settings) if test_on == "new_symbols" else []
    corpus = recall_corpus([*examples, *tested], settings.alphabet_size, encoding_error)
    is_test = np.arange(len(corpus.examples)) >= len(examples)
    tester = Sampler(is_test.astype(float)) if tested else None
    return _Prepared(examples, corpus, Sampler(corpus.weights * ~is_test), tester)


def _corpus(settings: RecallSettings, task: str) -> _Prepared:
    described = settings.model_dump_json(include=set(RecallCorpus.model_fields))
    return _prepared(task, described, settings.encoding_error, settings.test_on)


def start(settings: RecallSettings, task: str, seed: int) -> Run:
    _, corpus, sampler, tester = _corpus(settings, task)
    method = Method.of(settings, train_hidden_bias=settings.train_bias, train_output_bias=False)
    learner = learner_for(untrained_network(settings, task, seed), corpus, method)
    stream = Stream(STREAMS, task, seed, "examples")
    stages = [
        sampled_stage(learner, sampler, stream, stage, tester) for _, stage in settings.in_stages()
    ]
    return Run(learner, seed, stages, settings.target_accuracy)


def train(files: Files, seeds: range, settings: RecallSettings, task: str) -> Iterator[Outcome]:
    for corpus in files.inputs("corpus"):
        files.confirm(corpus, read_examples(corpus) == _corpus(settings, task).examples)
    for seed in seeds:
        yield start(settings, task, seed).finish()


def train_cell(files: Files, seeds: range, settings: TaskSettings) -> Iterator[Outcome]:
    """Train a cell of a prediction, whose settings name its task."""
    for seed in seeds:
        yield start(settings, settings.task, seed).finish()

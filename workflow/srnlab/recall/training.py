"""The recall network, and its training."""

from functools import lru_cache

from srnlab.engine.corpus import Corpus
from srnlab.engine.initial import random_network
from srnlab.engine.learner import Learner
from srnlab.engine.network import Network
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Run, sampled_run
from srnlab.jobs.blocks import seeds_of
from srnlab.jobs.files import Files
from srnlab.recall.settings import RecallCorpus, RecallSettings
from srnlab.recall.tasks import STREAMS, input_symbols, output_symbols, recall_corpus, task_examples
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block, write_block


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
        activation=settings.activation,
        b_output=0.0,
        **({} if settings.train_bias else {"b_hidden": -1.0}),
    )


@lru_cache(maxsize=4)
def _prepared(task: str, corpus_json: str, encoding_error: bool) -> tuple[Corpus, Sampler]:
    """Listing a corpus takes as long as many epochs, so all seeds share it."""
    settings = RecallCorpus.model_validate_json(corpus_json)
    corpus = recall_corpus(task_examples(task, settings), settings.alphabet_size, encoding_error)
    return corpus, Sampler(corpus.weights)


def _corpus(settings: RecallSettings, task: str) -> tuple[Corpus, Sampler]:
    described = settings.model_dump_json(include=set(RecallCorpus.model_fields))
    return _prepared(task, described, settings.encoding_error)


def start(settings: RecallSettings, task: str, seed: int) -> Run:
    corpus, sampler = _corpus(settings, task)
    learner = Learner(
        untrained_network(settings, task, seed),
        corpus,
        learning_rate=settings.learning_rate,
        backpropagation=settings.backpropagation,
        gradient_clip=settings.gradient_clip,
        train_hidden_bias=settings.train_bias,
        train_output_bias=False,
    )
    stream = Stream(STREAMS, task, seed, "examples")
    return sampled_run(learner, sampler, stream, seed, settings)


def run(
    files: Files, settings: RecallSettings, tasks: list[str], block: str, fingerprint: str
) -> None:
    """Train a block of seeds on each task. The inputs and outputs are in the order of `tasks`."""
    seeds = seeds_of(block)
    for task, corpus, output in zip(tasks, files.inputs("corpus"), files.outputs(), strict=True):
        files.confirm(corpus, read_examples(corpus) == _corpus(settings, task)[0].examples)
        outcomes = [start(settings, task, seed).finish() for seed in seeds]
        stored = settings.model_dump() | {"task": task, "block": [seeds.start, seeds.stop]}
        write_block(output, Block(outcomes, stored, fingerprint))

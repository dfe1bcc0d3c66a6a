"""Training on a user's examples."""

from collections.abc import Iterable, Sequence

from srnlab.engine.corpus import Corpus, Example, alphabets
from srnlab.engine.initial import random_network
from srnlab.engine.learner import Learner
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Progress, no_progress, train_in_epochs
from srnlab.kinds.corpora.settings import CorpusTraining
from srnlab.steps.blocks import seeds_of
from srnlab.steps.files import Files
from srnlab.store.corpora import read_examples
from srnlab.store.files import digest
from srnlab.store.networks import Block, write_block


def train_seeds(
    settings: CorpusTraining,
    examples: Sequence[Example],
    seeds: Iterable[int],
    progress: Progress = no_progress,
) -> list[Outcome]:
    """The epoch tests draw from the training table, so a test file never decides when to stop."""
    corpus = Corpus(examples, *alphabets(examples, settings.no_target), settings.no_target)
    sampler, biased = Sampler(corpus.weights), settings.train_bias
    outcomes = []
    for seed in seeds:
        network = random_network(
            Stream("corpora", seed, "weights"),
            corpus.inputs,
            corpus.outputs,
            settings.hidden_units,
            settings.weight_range,
            settings.recurrent_range,
            activation=settings.activation,
            output_activation=settings.output_activation,
            **({} if biased else {"b_hidden": 0.0, "b_output": 0.0}),
        )
        learner = Learner(
            network,
            corpus,
            learning_rate=settings.learning_rate,
            backpropagation=settings.backpropagation,
            train_hidden_bias=biased,
            train_output_bias=biased,
        )
        stream = Stream("corpora", seed, "examples")
        outcomes.append(train_in_epochs(learner, sampler, stream, seed, settings, progress))
    return outcomes


def run(
    files: Files, settings: CorpusTraining, examples_digest: str, block: str, fingerprint: str
) -> None:
    path, seeds = files.input("corpus"), seeds_of(block)
    examples = read_examples(path)
    files.confirm(path, digest(examples) == examples_digest)
    stored = settings.model_dump() | {"block": [seeds.start, seeds.stop]}
    outcomes = train_seeds(settings, examples, seeds)
    write_block(files.output("networks"), Block(outcomes, stored, fingerprint))

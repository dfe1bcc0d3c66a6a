"""The training of section 4."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from srnlab.engine.corpus import Example
from srnlab.engine.learner import Learner
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Progress, no_progress, train_in_epochs
from srnlab.papers.kirov_frank.architecture import untrained_network
from srnlab.papers.kirov_frank.tasks import recall_corpus


def train_seeds(
    settings: Mapping[str, Any],
    examples: Sequence[Example],
    seeds: Iterable[int],
    progress: Progress = no_progress,
) -> list[Outcome]:
    task = settings["task"]
    corpus = recall_corpus(examples, settings["alphabet_size"], settings["encoding_error"])
    sampler = Sampler(corpus.weights)
    outcomes = []
    for seed in seeds:
        learner = Learner(
            untrained_network(settings, task, seed),
            corpus,
            learning_rate=settings["learning_rate"],
            backpropagation=settings["backpropagation"],
            train_hidden_bias=settings["train_bias"],
            train_output_bias=False,
        )
        stream = Stream("kirov_frank", task, seed, "examples")
        outcomes.append(train_in_epochs(learner, sampler, stream, seed, settings, progress))
    return outcomes

"""The training of section 4."""

from collections.abc import Iterable, Sequence

from srnlab.engine.corpus import Example
from srnlab.engine.learner import Learner
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Progress, no_progress, train_in_epochs
from srnlab.kinds.kirov_frank.architecture import untrained_network
from srnlab.kinds.kirov_frank.settings import RecallSettings
from srnlab.kinds.kirov_frank.tasks import recall_corpus, task_examples
from srnlab.steps.blocks import seeds_of
from srnlab.steps.files import Files
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block, write_block


def train_seeds(
    settings: RecallSettings,
    task: str,
    examples: Sequence[Example],
    seeds: Iterable[int],
    progress: Progress = no_progress,
) -> list[Outcome]:
    corpus = recall_corpus(examples, settings.alphabet_size, settings.encoding_error)
    sampler = Sampler(corpus.weights)
    outcomes = []
    for seed in seeds:
        learner = Learner(
            untrained_network(settings, task, seed),
            corpus,
            learning_rate=settings.learning_rate,
            backpropagation=settings.backpropagation,
            train_hidden_bias=settings.train_bias,
            train_output_bias=False,
        )
        stream = Stream("kirov_frank", task, seed, "examples")
        outcomes.append(train_in_epochs(learner, sampler, stream, seed, settings, progress))
    return outcomes


def run(
    files: Files, settings: RecallSettings, tasks: list[str], block: str, fingerprint: str
) -> None:
    """Train a block of seeds on each task. The inputs and outputs are in the order of `tasks`."""
    seeds = seeds_of(block)
    for task, corpus, output in zip(tasks, files.inputs("corpus"), files.outputs(), strict=True):
        examples = read_examples(corpus)
        files.confirm(corpus, examples == task_examples(task, settings))
        outcomes = train_seeds(settings, task, examples, seeds)
        stored = settings.model_dump() | {"task": task, "block": [seeds.start, seeds.stop]}
        write_block(output, Block(outcomes, stored, fingerprint))

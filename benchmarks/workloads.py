"""The work that every contender does, and what a contender must offer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from srnlab.config.loading import load_config
from srnlab.engine.archive import ARRAYS
from srnlab.engine.corpus import Corpus, line_example
from srnlab.engine.initial import random_network
from srnlab.engine.network import Network
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.symbols import END, START
from srnlab.harris_elman import training as on_script
from srnlab.harris_elman.corpus import item_table
from srnlab.harris_elman.script import paper_script
from srnlab.harris_elman.stream import vocabulary
from srnlab.kirov_frank.corpus import recall_corpus, task_examples
from srnlab.kirov_frank.training import untrained_network

Weights = Mapping[str, Any]
BATCH, GATED_RATE = 16, 0.001  # of the gated networks
GATED_ARRAYS = ("w_input", "w_recurrent", "b_hidden", "b_recurrent", "w_output", "b_output")


@dataclass(frozen=True)
class Workload:
    """Recall and text are sampled in epochs, and recall is tested. The stream goes item by item."""

    name: str
    network: Network
    corpus: Corpus
    settings: Any  # a reading of either paper
    sampler: Sampler | None = None

    @property
    def rate(self) -> float:
        return self.settings.learning_rate

    @property
    def kind(self) -> str:
        """`recall`, `stream` or `text`."""
        return self.name.partition(",")[0]

    @property
    def learned(self) -> dict[str, np.ndarray]:
        """The arrays that training changes, as they start. Recall leaves the biases alone."""
        names = ARRAYS[:3] if self.kind == "recall" else ARRAYS[:5]
        return {name: getattr(self.network, name) for name in names}

    def epoch(self, stream: Stream) -> tuple[np.ndarray, np.ndarray]:
        """The examples to train on and to test on. The stream has one pass and no test."""
        if not self.sampler:
            items = np.arange(len(self.corpus.lengths))
            return items, items[:0]
        train, test = self.settings.epoch_examples, self.settings.test_examples
        drawn = self.sampler.draw(stream, train + test)
        return drawn[:train], drawn[train:]

    def multiply_adds(self) -> float:
        """For one example or item: what the mathematics needs, without any padding."""
        hidden, outputs = self.network.hidden_units, len(self.network.outputs)
        if not self.sampler:  # recurrent: forward, update; output: forward, backward, update
            return 2 * hidden**2 + 3 * hidden * outputs
        steps = np.average(self.corpus.lengths, weights=self.corpus.weights)
        scored = steps / 2 if self.kind == "recall" else steps
        forward = (steps - 1) * hidden**2 + scored * hidden * outputs  # the first state is zero
        return float(forward * (3 + self.settings.test_examples / self.settings.epoch_examples))


class Contender(Protocol):
    def weights_after(self, order: np.ndarray) -> Weights:
        """The weight matrices after learning these examples, from the workload's network."""

    def train(self, rounds: int) -> int:
        """Do so many epochs, or passes of the stream. Returns the examples or items learned."""


Entry = Callable[[Workload], Contender]


def _text(words: int, settings: Any) -> Workload:
    """Predict random ten-word lines with a softmax. Their equal lengths spare JAX any padding."""
    lines = Stream("text").below(words, 2000, 10).astype(str).tolist()
    symbols = [*map(str, range(words)), START, END]
    corpus = Corpus(list(map(line_example, lines)), symbols, symbols)
    network = random_network(Stream(), symbols, symbols, 20, 0.5, 0.1, output_activation="softmax")
    untested = settings.model_copy(update={"test_examples": 0})
    return Workload(f"text, {words:,} words", network, corpus, untested, Sampler(corpus.weights))


def workloads() -> list[Workload]:
    sections = load_config().kinds
    author = sections["kirov_frank"].known["author"].settings
    corpus = recall_corpus(task_examples("mixed", author), author.alphabet_size)
    found = []
    # 200 units blow up at the paper's rate, and the rate has no bearing on the work.
    for hidden, rate in ((20, 0.01), (50, 0.01), (200, 0.001)):
        settings = author.model_copy(update={"hidden_units": hidden, "learning_rate": rate})
        network = untrained_network(settings, "mixed", 0)
        found.append(
            Workload(f"recall, {hidden} units", network, corpus, settings, Sampler(corpus.weights))
        )
    printed, items = (
        sections["harris_elman"].known["printed"].settings,
        item_table(paper_script()),
    )
    network = on_script.untrained_network(printed, vocabulary(items), 0)
    examples = on_script.prediction_examples(on_script.scripts_in_order(items, 0))
    stream = Corpus(examples, network.inputs, network.outputs, window=1)
    found.append(Workload("stream, 40 units", network, stream, printed))
    return [*found, _text(30, author), _text(2000, author)]

"""Time GRUs and LSTMs side by side: Adam, batches of 16, recall of six symbols, and a softmax."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np

from benchmarks.gated_plain import PlainGated
from benchmarks.kernels import seconds_each
from benchmarks.workloads import BATCH, GATED_RATE, Contender, Weights
from srnlab.engine.corpus import Corpus
from srnlab.engine.initial import random_network
from srnlab.engine.learners import learner_for
from srnlab.engine.method import Method
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream
from srnlab.kirov_frank.corpus import example, recall_corpus, strings

_ROUND = 20 * BATCH  # examples


class Engine:
    def __init__(self, network: Network, corpus: Corpus) -> None:
        self._arguments = network, corpus, Method(GATED_RATE, optimizer="adam", batch_size=BATCH)
        self._learner = learner_for(*self._arguments)

    def weights_after(self, order: np.ndarray) -> Weights:
        learner = learner_for(*self._arguments)
        learner.learn(order)
        return learner.network().arrays

    def learn(self, order: np.ndarray) -> None:
        self._learner.learn(order)


class _Timed:
    """A contender that learns so many rounds of the same examples."""

    def __init__(self, learner: Any, order: np.ndarray) -> None:
        self._learner, self._order, self.weights_after = learner, order, learner.weights_after

    def train(self, rounds: int) -> int:
        for _ in range(rounds):
            self._learner.learn(self._order)
        return rounds * len(self._order)


def work(architecture: str, units: int) -> tuple[Network, Corpus, np.ndarray]:
    """Every example has 12 steps, so that no contender has to pad."""
    listed = strings(2, 6, 64).tolist()
    corpus = recall_corpus([example(string, cue * 6) for cue in "FB" for string in listed], 2)
    network = random_network(
        Stream("gated"),
        corpus.inputs,
        corpus.outputs,
        units,
        0.5,
        units**-0.5,
        architecture,
        output_activation="softmax",
    )
    return network, corpus, Stream("order").below(len(corpus.examples), _ROUND)


def check_same_update(network: Network, order: np.ndarray, contenders: Mapping[str, Any]) -> None:
    """Each must agree with the first, on average, to a hundredth of how far the weights moved.

    Adam gives a gradient near 0 a whole step, so single weights can differ more.
    """
    after = {name: each.weights_after(order[: 4 * BATCH]) for name, each in contenders.items()}
    reference = next(iter(after.values()))
    for name, weights in after.items():
        for array in set(weights) - {"initial_state"}:
            moved = np.abs(reference[array] - network.arrays[array]).mean()
            if not np.abs(np.asarray(weights[array]) - reference[array]).mean() <= 0.01 * moved:
                raise SystemExit(f"{name} computes another {array}")


def main() -> None:
    kinds: dict[str, Any] = {"srnlab": Engine, "plain Numba": PlainGated}
    for name, package, kind in (("JAX", "jax", "JaxGated"), ("PyTorch", "torch", "TorchGated")):
        if find_spec(package):
            kinds[name] = getattr(import_module(f"benchmarks.with_{package}"), kind)
    print("\nMicroseconds for one example of 12 steps, and how many times srnlab's that is:\n")
    print(f"| Network | {' | '.join(kinds)} |\n{'|---' * (len(kinds) + 1)}|")
    for units, architecture in product((20, 64, 256), ("gru", "lstm")):
        network, corpus, order = work(architecture, units)
        learners = {name: kind(network, corpus) for name, kind in kinds.items()}
        check_same_update(network, order, learners)
        timed: dict[str, Contender] = {name: _Timed(each, order) for name, each in learners.items()}
        own, *others = seconds_each(timed).values()
        cells = [f"{own * 1e6:.1f}", *(f"{t * 1e6:.1f} ({t / own:,.1f}×)" for t in others)]
        print(f"| {architecture.upper()}, {units} units | {' | '.join(cells)} |", flush=True)

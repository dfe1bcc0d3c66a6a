"""The same training in JAX: `jit`, `scan` over steps and examples, and `vmap` over 20 seeds.

Each seed draws its own examples, so all are padded to the longest and masked.
"""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.workloads import BATCH, GATED_ARRAYS, GATED_RATE, Weights, Workload
from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream

SEEDS = 20


def _descend(weights: Any, gradient: Any, rate: float) -> Any:
    return jax.tree.map(lambda weight, slope: weight - rate * slope, weights, gradient)


def _recall_epoch(work: Workload) -> Any:
    steps, shape = work.corpus.steps, (len(work.corpus.lengths), work.corpus.lengths.max())
    padded = np.zeros(shape, int), np.full(shape, -1)
    for members, where in work.corpus.by_length():
        for table, flat in zip(padded, (steps.inputs, steps.targets), strict=True):
            table[members, : where.shape[1]] = flat[where]
    inputs, targets = map(jnp.asarray, padded)

    def outputs(weights: Any, example: Any) -> Any:
        def step(state: Any, drive: Any) -> Any:
            state = jnp.tanh(drive + weights["w_recurrent"] @ state)
            return state, state

        drives = weights["w_input"].T[inputs[example]] - 1
        return jax.lax.scan(step, jnp.zeros(drives.shape[1]), drives)[1] @ weights["w_output"].T

    def loss(weights: Any, example: Any) -> Any:
        error = outputs(weights, example) - jax.nn.one_hot(targets[example], 3)
        return 0.5 * jnp.sum(error**2 * (targets[example] >= 0)[:, None])

    def learn(weights: Any, example: Any) -> Any:
        return _descend(weights, jax.grad(loss)(weights, example), work.rate), None

    def epoch(weights: Any, train: Any, test: Any) -> Any:
        weights = jax.lax.scan(learn, weights, train)[0]
        chosen = jax.vmap(outputs, (None, 0))(weights, test).argmax(axis=-1)
        return weights, ((chosen == targets[test]) | (targets[test] < 0)).all(axis=1).sum()

    return epoch


def _stream_pass(work: Workload) -> Any:
    inputs, targets = jnp.asarray(work.corpus.steps.inputs), jnp.asarray(work.corpus.steps.targets)

    def loss(weights: Any, state: Any, item: Any) -> Any:
        drive = weights["w_input"][:, inputs[item]] + weights["w_recurrent"] @ state
        state = jax.nn.sigmoid(drive + weights["b_hidden"])
        output = jax.nn.sigmoid(weights["w_output"] @ state + weights["b_output"])
        return 0.5 * jnp.sum((output - jax.nn.one_hot(targets[item], len(output))) ** 2), state

    def learn(carried: Any, item: Any) -> Any:
        gradient, state = jax.grad(loss, has_aux=True)(*carried, item)
        return (_descend(carried[0], gradient, work.rate), state), None

    def whole_pass(weights: Any, items: Any, _: Any) -> Any:
        return jax.lax.scan(learn, (weights, jnp.asarray(work.network.initial_state)), items)[0]

    return whole_pass


def _text_epoch(work: Workload) -> Any:
    steps, lines = work.corpus.steps, len(work.corpus.lengths)
    inputs, targets = (jnp.asarray(flat.reshape(lines, -1)) for flat in steps[1:3])

    def loss(weights: Any, example: Any) -> Any:
        def step(state: Any, drive: Any) -> Any:
            state = jnp.tanh(drive + weights["w_recurrent"] @ state)
            return state, state

        drives = weights["w_input"][:, inputs[example]].T + weights["b_hidden"]
        states = jax.lax.scan(step, jnp.zeros(drives.shape[1]), drives)[1]
        logs = jax.nn.log_softmax(states @ weights["w_output"].T + weights["b_output"])
        return -jnp.take_along_axis(logs, targets[example][:, None], axis=1).sum()

    def learn(weights: Any, example: Any) -> Any:
        return _descend(weights, jax.grad(loss)(weights, example), work.rate), None

    return lambda weights, train, _: jax.lax.scan(learn, weights, train)


_ROUNDS = {"recall": _recall_epoch, "stream": _stream_pass, "text": _text_epoch}


class Jax:
    def __init__(self, work: Workload) -> None:
        self.work = work
        self.round = jax.jit(jax.vmap(_ROUNDS[work.kind](work)))
        self.start = {name: jnp.stack([start] * SEEDS) for name, start in work.learned.items()}

    def weights_after(self, order: np.ndarray) -> Weights:
        orders = np.stack([order] * SEEDS)
        return {name: w[-1] for name, w in self.round(self.start, orders, orders[:, :1])[0].items()}

    def train(self, rounds: int) -> int:
        weights, draws = self.start, Stream("timing")
        for _ in range(rounds):
            drawn = [self.work.epoch(draws) for _ in range(SEEDS)]
            train, test = map(np.stack, zip(*drawn, strict=True))
            weights, _ = jax.block_until_ready(self.round(weights, train, test))
        return rounds * train.size


def _gated_loss(weights: Any, inputs: Any, targets: Any) -> Any:
    units = weights["w_recurrent"].shape[1]

    def step(carried: Any, outside: Any) -> Any:
        hidden, cells = carried
        inside = hidden @ weights["w_recurrent"].T + weights["b_recurrent"]
        gates = jnp.split(outside + inside, outside.shape[1] // units, axis=1)
        first, keep = jax.nn.sigmoid(gates[0]), jax.nn.sigmoid(gates[1])
        if len(gates) == 3:
            new = jnp.tanh(outside[:, 2 * units :] + first * inside[:, 2 * units :])
            hidden = new + keep * (hidden - new)
        else:
            cells = keep * cells + first * jnp.tanh(gates[2])
            hidden = jax.nn.sigmoid(gates[3]) * jnp.tanh(cells)
        return (hidden, cells), hidden

    blank = jnp.zeros((BATCH, units))
    states = jax.lax.scan(
        step, (blank, blank), weights["w_input"].T[inputs.T] + weights["b_hidden"]
    )[1]
    logs = jax.nn.log_softmax(states @ weights["w_output"].T + weights["b_output"])
    return -(logs * jax.nn.one_hot(targets.T, logs.shape[-1])).sum() / BATCH


class JaxGated:
    """One network, with `scan` over its steps and over its batches."""

    def __init__(self, network: Network, corpus: Corpus) -> None:
        inputs, targets = (
            jnp.asarray(flat.reshape(len(corpus.examples), -1)) for flat in corpus.steps[1:3]
        )
        weights = {name: jnp.asarray(network.arrays[name]) for name in GATED_ARRAYS}
        nothing = jax.tree.map(jnp.zeros_like, weights)
        self._start = self._carried = (weights, nothing, nothing, jnp.float32(1))

        def adam(carried: Any, batch: Any) -> Any:
            weights, mean, square, count = carried
            gradient = jax.grad(_gated_loss)(weights, inputs[batch], targets[batch])
            mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, gradient)
            square = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, square, gradient)
            change = jax.tree.map(
                lambda m, v: m / (1 - 0.9**count) / (jnp.sqrt(v / (1 - 0.999**count)) + 1e-8),
                mean,
                square,
            )
            return (_descend(weights, change, GATED_RATE), mean, square, count + 1), None

        self._learn = jax.jit(lambda carried, batches: jax.lax.scan(adam, carried, batches)[0])

    def learn(self, order: np.ndarray) -> None:
        self._carried = jax.block_until_ready(self._learn(self._carried, order.reshape(-1, BATCH)))

    def weights_after(self, order: np.ndarray) -> Weights:
        return self._learn(self._start, order.reshape(-1, BATCH))[0]

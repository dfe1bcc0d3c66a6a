"""The same training as one would first write it in Numba.

Ordinary loops over contiguous float32 rows, fastmath, and no allocation inside the loop.
"""

import numpy as np
from numba import njit

from benchmarks.workloads import Weights, Workload
from srnlab.engine.randomness import Stream

jit = njit(fastmath=True, error_model="numpy")
ONE = np.float32(1)


@jit
def _dot(a: np.ndarray, row: int, b: np.ndarray, t: int) -> np.float32:
    total = np.float32(0)
    for j in range(a.shape[1]):
        total += a[row, j] * b[t, j]
    return total


@jit
def _add_scaled(to: np.ndarray, row: int, scale: np.float32, source: np.ndarray, t: int) -> None:
    for j in range(to.shape[1]):
        to[row, j] += scale * source[t, j]


@jit
def recall(
    w_input: np.ndarray,
    w_recurrent: np.ndarray,
    w_output: np.ndarray,
    starts: np.ndarray,
    inputs: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    learn: bool,
    rate: float,
) -> int:
    """tanh units with a bias of −1, linear outputs, full backpropagation."""
    hidden, outputs, longest = len(w_recurrent), len(w_output), np.diff(starts).max()
    state = np.zeros((longest + 1, hidden), np.float32)
    delta = np.zeros((longest + 1, hidden), np.float32)
    error = np.zeros((longest, outputs), np.float32)
    right = 0
    for example in order:
        first, count = starts[example], starts[example + 1] - starts[example]
        correct = True
        for t in range(count):
            for i in range(hidden):
                drive = w_input[i, inputs[first + t]] - ONE + _dot(w_recurrent, i, state, t)
                state[t + 1, i] = np.tanh(drive)
            target = targets[first + t]
            if target >= 0:
                best, highest = 0, np.float32(-1e30)
                for k in range(outputs):
                    output = _dot(w_output, k, state, t + 1)
                    error[t, k] = rate * (np.float32(k == target) - output)
                    if output > highest:
                        best, highest = k, output
                correct &= best == target
        right += correct
        if not learn:
            continue
        for t in range(count - 1, -1, -1):
            delta[t] = 0
            if targets[first + t] >= 0:
                for k in range(outputs):
                    _add_scaled(delta, t, error[t, k], w_output, k)
            if t + 1 < count:
                for i in range(hidden):
                    _add_scaled(delta, t, delta[t + 1, i], w_recurrent, i)
            for i in range(hidden):
                delta[t, i] *= ONE - state[t + 1, i] * state[t + 1, i]
        for t in range(count):
            for i in range(hidden):
                w_input[i, inputs[first + t]] += delta[t, i]
                _add_scaled(w_recurrent, i, delta[t, i], state, t)
            if targets[first + t] >= 0:
                for k in range(outputs):
                    _add_scaled(w_output, k, error[t, k], state, t + 1)
    return right


@jit
def stream(
    w_input: np.ndarray,
    w_recurrent: np.ndarray,
    w_output: np.ndarray,
    b_hidden: np.ndarray,
    b_output: np.ndarray,
    inputs: np.ndarray,
    targets: np.ndarray,
    items: int,
    rate: float,
) -> None:
    """Logistic units and outputs, Elman's one-step backpropagation."""
    hidden, outputs = len(w_recurrent), len(w_output)
    state = np.full((2, hidden), 0.5, np.float32)
    delta = np.zeros((1, hidden), np.float32)
    for item in range(items):
        word, target = inputs[item % len(inputs)], targets[item % len(inputs)]
        old, new = item % 2, 1 - item % 2
        for i in range(hidden):
            drive = w_input[i, word] + b_hidden[i] + _dot(w_recurrent, i, state, old)
            state[new, i] = ONE / (ONE + np.exp(-drive))
        delta[0] = 0
        for k in range(outputs):
            output = ONE / (ONE + np.exp(-b_output[k] - _dot(w_output, k, state, new)))
            error = rate * (np.float32(k == target) - output) * output * (ONE - output)
            _add_scaled(delta, 0, error, w_output, k)
            _add_scaled(w_output, k, error, state, new)
            b_output[k] += error
        for i in range(hidden):
            change = delta[0, i] * state[new, i] * (ONE - state[new, i])
            _add_scaled(w_recurrent, i, change, state, old)
            w_input[i, word] += change
            b_hidden[i] += change


@jit
def text(
    w_input: np.ndarray,
    w_recurrent: np.ndarray,
    w_output: np.ndarray,
    b_hidden: np.ndarray,
    b_output: np.ndarray,
    starts: np.ndarray,
    inputs: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    rate: float,
) -> None:
    """tanh units, a softmax with cross-entropy, full backpropagation."""
    hidden, outputs, longest = len(w_recurrent), len(w_output), np.diff(starts).max()
    state = np.zeros((longest + 1, hidden), np.float32)
    delta = np.zeros((longest + 1, hidden), np.float32)
    error = np.zeros((longest, outputs), np.float32)
    for example in order:
        first, count = starts[example], starts[example + 1] - starts[example]
        for t in range(count):
            for i in range(hidden):
                drive = w_input[i, inputs[first + t]] + b_hidden[i] + _dot(w_recurrent, i, state, t)
                state[t + 1, i] = np.tanh(drive)
            peak, total = np.float32(-1e30), np.float32(0)
            for k in range(outputs):
                error[t, k] = b_output[k] + _dot(w_output, k, state, t + 1)
                peak = max(peak, error[t, k])
            for k in range(outputs):
                error[t, k] = np.exp(error[t, k] - peak)
                total += error[t, k]
            for k in range(outputs):
                error[t, k] *= -rate / total
            error[t, targets[first + t]] += rate
        for t in range(count - 1, -1, -1):
            delta[t] = 0
            for k in range(outputs):
                _add_scaled(delta, t, error[t, k], w_output, k)
            for i in range(hidden if t + 1 < count else 0):
                _add_scaled(delta, t, delta[t + 1, i], w_recurrent, i)
            for i in range(hidden):
                delta[t, i] *= ONE - state[t + 1, i] * state[t + 1, i]
        for t in range(count):
            for i in range(hidden):
                w_input[i, inputs[first + t]] += delta[t, i]
                b_hidden[i] += delta[t, i]
                _add_scaled(w_recurrent, i, delta[t, i], state, t)
            for k in range(outputs):
                b_output[k] += error[t, k]
                _add_scaled(w_output, k, error[t, k], state, t + 1)


class PlainNumba:
    def __init__(self, work: Workload) -> None:
        self.work, self.rate = work, np.float32(work.rate)

    def _fresh(self) -> dict[str, np.ndarray]:
        return {name: np.array(start, order="C") for name, start in self.work.learned.items()}

    def _learn(self, weights: dict[str, np.ndarray], train: np.ndarray, test: np.ndarray) -> None:
        arrays, steps = weights.values(), self.work.corpus.steps
        if self.work.kind == "recall":
            recall(*arrays, *steps[:3], train, True, self.rate)
            recall(*arrays, *steps[:3], test, False, self.rate)
        elif self.work.kind == "text":
            text(*arrays, *steps[:3], train, self.rate)
        else:
            stream(*arrays, steps.inputs, steps.targets, len(train), self.rate)

    def weights_after(self, order: np.ndarray) -> Weights:
        self._learn(weights := self._fresh(), order, order[:0])
        return weights

    def train(self, rounds: int) -> int:
        weights, draws = self._fresh(), Stream("timing")
        for _ in range(rounds):
            train, test = self.work.epoch(draws)
            self._learn(weights, train, test)
        return rounds * len(train)

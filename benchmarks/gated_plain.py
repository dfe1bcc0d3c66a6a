"""GRUs and LSTMs with Adam in plain Numba: ordinary loops, fastmath, and no allocation in them."""

import numpy as np
from numba import njit

from benchmarks.workloads import BATCH, GATED_ARRAYS, GATED_RATE, Weights
from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network

Arrays = tuple[np.ndarray, ...]  # in the order of `GATED_ARRAYS`, each from-unit × to-unit
fast = njit(fastmath=True, error_model="numpy")
ONE, TWO = np.float32(1), np.float32(2)


@fast
def _logistic(x: float) -> float:
    return ONE / (ONE + np.exp(-x))


@fast
def _tanh(x: float) -> float:
    return TWO / (ONE + np.exp(-TWO * x)) - ONE  # much faster than libm's own


@fast
def _forward(
    w: Arrays, inputs: np.ndarray, h: np.ndarray, c: np.ndarray, gates: np.ndarray
) -> None:
    w_input, w_recurrent, b_input, b_recurrent = w[0], w[1], w[2][0], w[3][0]
    n, width = w_recurrent.shape
    for t, symbol in enumerate(inputs):
        g, x = gates[t], w_input[symbol]
        for j in range(width):
            g[j] = b_recurrent[j]
        for i in range(n):
            for j in range(width):
                g[j] += h[t, i] * w_recurrent[i, j]
        for j in range(2 * n):
            g[j] = _logistic(g[j] + x[j] + b_input[j])
        for i in range(n):
            k = 2 * n + i
            if width == 3 * n:
                c[t + 1, i] = _tanh(x[k] + b_input[k] + g[i] * g[k])
                h[t + 1, i] = c[t + 1, i] + g[n + i] * (h[t, i] - c[t + 1, i])
            else:
                g[k], g[k + n] = (
                    _tanh(g[k] + x[k] + b_input[k]),
                    _logistic(g[k + n] + x[k + n] + b_input[k + n]),
                )
                c[t + 1, i] = g[n + i] * c[t, i] + g[i] * g[k]
                h[t + 1, i] = g[k + n] * _tanh(c[t + 1, i])


@fast
def _output_error(
    w: Arrays, d: Arrays, state: np.ndarray, target: int, odds: np.ndarray, dh: np.ndarray
) -> None:
    for o in range(len(odds)):
        total = w[5][0, o]
        for i in range(len(state)):
            total += state[i] * w[4][i, o]
        odds[o] = np.exp(total)
    total = odds.sum()
    for o in range(len(odds)):
        error = odds[o] / total - np.float32(o == target)
        d[5][0, o] += error
        for i in range(len(state)):
            d[4][i, o] += error * state[i]
            dh[i] += error * w[4][i, o]


@fast
def _learn(
    w: Arrays,
    d: Arrays,
    flat: np.ndarray,
    inputs: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    done: int,
) -> None:
    (n, width), steps = w[1].shape, inputs.shape[1]
    h, c = np.zeros((steps + 1, n), np.float32), np.zeros((steps + 1, n), np.float32)
    gates, odds = np.zeros((steps, width), np.float32), np.zeros(w[4].shape[1], np.float32)
    dh, dc = np.zeros(n, np.float32), np.zeros(n, np.float32)
    dx, ds = np.zeros(width, np.float32), np.zeros(width, np.float32)
    w_recurrent, d_input, d_recurrent, d_b_input, d_b_recurrent = w[1], d[0], d[1], d[2][0], d[3][0]
    for number, example in enumerate(order):
        _forward(w, inputs[example], h, c, gates)
        dh[:], dc[:] = 0, 0
        for t in range(steps - 1, -1, -1):
            if targets[example, t] >= 0:
                _output_error(w, d, h[t + 1], targets[example, t], odds, dh)
            g = gates[t]
            for i in range(n):
                first, keep, k = g[i], g[n + i], 2 * n + i
                if width == 3 * n:
                    dx[k] = dh[i] * (ONE - keep) * (ONE - c[t + 1, i] ** 2)
                    ds[k] = dx[k] * first
                    ds[i] = dx[i] = dx[k] * g[k] * first * (ONE - first)
                    ds[n + i] = dx[n + i] = dh[i] * (h[t, i] - c[t + 1, i]) * keep * (ONE - keep)
                    dh[i] *= keep
                else:
                    shown, show = _tanh(c[t + 1, i]), g[k + n]
                    cell = dc[i] + dh[i] * show * (ONE - shown**2)
                    ds[i] = dx[i] = cell * g[k] * first * (ONE - first)
                    ds[n + i] = dx[n + i] = cell * c[t, i] * keep * (ONE - keep)
                    ds[k] = dx[k] = cell * first * (ONE - g[k] ** 2)
                    ds[k + n] = dx[k + n] = dh[i] * shown * show * (ONE - show)
                    dh[i], dc[i] = 0, cell * keep
            symbol = inputs[example, t]
            for j in range(width):
                d_input[symbol, j] += dx[j]
                d_b_input[j] += dx[j]
                d_b_recurrent[j] += ds[j]
            for i in range(n):
                total, earlier = np.float32(0), h[t, i]
                for j in range(width):
                    total += w_recurrent[i, j] * ds[j]
                    d_recurrent[i, j] += earlier * ds[j]
                dh[i] += total
        if (number + 1) % BATCH == 0:
            updates = done + (number + 1) // BATCH
            rate, unbiased = (
                np.float32(GATED_RATE / (1 - 0.9**updates)),
                np.float32(1 / (1 - 0.999**updates)),
            )
            for j in range(flat.shape[1]):
                gradient, flat[1, j] = flat[1, j] / np.float32(BATCH), 0
                flat[2, j] += np.float32(0.1) * (gradient - flat[2, j])
                flat[3, j] += np.float32(0.001) * (gradient * gradient - flat[3, j])
                flat[0, j] -= (
                    rate * flat[2, j] / (np.sqrt(flat[3, j] * unbiased) + np.float32(1e-8))
                )


class PlainGated:
    def __init__(self, network: Network, corpus: Corpus) -> None:
        self._start = [np.atleast_2d(network.arrays[name].T) for name in GATED_ARRAYS]
        self._steps = [flat.reshape(len(corpus.examples), -1) for flat in corpus.steps[1:3]]
        self._reset()

    def _reset(self) -> None:
        ends = np.cumsum([array.size for array in self._start])
        self._flat, self._updates = np.zeros((4, ends[-1]), np.float32), 0
        self._flat[0] = np.concatenate([array.ravel() for array in self._start])
        self._weights, self._gradient = (
            tuple(
                part.reshape(like.shape)
                for part, like in zip(np.split(row, ends[:-1]), self._start, strict=True)
            )
            for row in self._flat[:2]
        )

    def learn(self, order: np.ndarray) -> None:
        _learn(self._weights, self._gradient, self._flat, *self._steps, order, self._updates)
        self._updates += len(order) // BATCH

    def weights_after(self, order: np.ndarray) -> Weights:
        self._reset()
        self.learn(order)
        return {
            name: own.T.squeeze().copy()
            for name, own in zip(GATED_ARRAYS, self._weights, strict=True)
        }

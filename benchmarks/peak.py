"""The most multiply-adds a second that this core does with 8-lane vectors."""

import time

import numpy as np
from numba import njit

from srnlab.engine.layout import LANES
from srnlab.engine.vectors import fma, load, store, zeros

_CHAINS, _ROUNDS = 12, 20_000_000  # enough independent chains to hide the latency


@njit
def _spin(values: np.ndarray, factor: float, rounds: int) -> None:
    grid = load(values, 0, LANES, zeros(_CHAINS, 1))
    for _ in range(rounds):
        grid = fma(grid, factor, factor)
    store(values, 0, LANES, grid)


def multiply_adds_per_second() -> float:
    values, times = np.ones(_CHAINS * LANES, np.float32), []
    for _ in range(6):
        start = time.perf_counter()
        _spin(values, 0.5, _ROUNDS)
        times.append(time.perf_counter() - start)
    return _CHAINS * LANES * _ROUNDS / min(times)

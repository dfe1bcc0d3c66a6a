"""The states that one input symbol leaves as they are, and how the model behaves near them."""

import numpy as np
import pandas as pd

from srnlab.engine.model import Subject
from srnlab.engine.randomness import Stream

_STARTS, _START_STEPS = 24, 8
_ITERATIONS = 80
_NUDGE = 1e-5
_SETTLED, _SAME_POINT = 1e-8, 1e-3
COLUMNS = ["point", "kind", "output", "eigenvalue", "real", "imaginary", "modulus"]


def _jacobians(subject: Subject, states: np.ndarray, symbol: int) -> np.ndarray:
    """Give d(next state) / d(state) at each state, by central differences."""
    count, units = states.shape
    nudged = states[None, :, None] + _NUDGE * np.array([1, -1])[:, None, None, None] * np.eye(units)
    following = subject.step(nudged.reshape(-1, units), np.full(2 * count * units, symbol))
    above, below = following.reshape(2, count, units, units)
    return (above - below).swapaxes(1, 2) / (2 * _NUDGE)


def _starts(subject: Subject, symbol: int) -> np.ndarray:
    """Take states that random inputs lead to, and where the symbol then leads from them."""
    inputs = Stream("fixed points").below(len(subject.inputs), _STARTS, _START_STEPS)
    visited = subject.states(inputs)[np.arange(_STARTS), np.arange(_STARTS) % _START_STEPS]
    onward = subject.states(np.full((_STARTS, 100), symbol), visited)
    starts = np.concatenate([visited, onward[:, -1], onward[:, -20:].mean(axis=1)])
    return starts[np.isfinite(starts).all(axis=1)]


def _search(subject: Subject, symbol: int) -> np.ndarray:
    """Solve step(h) = h from many starts by Levenberg and Marquardt's method."""
    states = _starts(subject, symbol)
    identity, damping = np.eye(states.shape[1]), np.full(len(states), 0.1)

    def movement(points: np.ndarray) -> np.ndarray:
        return subject.step(points, np.full(len(points), symbol)) - points

    for _ in range(_ITERATIONS if len(states) else 0):
        moved = movement(states)
        distance = np.linalg.norm(moved, axis=1)
        active = np.flatnonzero((distance > _SETTLED / 100) & (damping < 1e6))
        if not active.size:
            break
        slopes = _jacobians(subject, states[active], symbol) - identity
        turned = slopes.swapaxes(1, 2)
        curvature = turned @ slopes + damping[active, None, None] * identity
        tried = states[active] - np.linalg.solve(curvature, turned @ moved[active, :, None])[..., 0]
        is_better = np.linalg.norm(movement(tried), axis=1) < distance[active]
        states[active[is_better]] = tried[is_better]
        damping[active] = np.maximum(damping[active] * np.where(is_better, 0.2, 4), 1e-12)
    found: list[np.ndarray] = []
    for state in states[np.linalg.norm(movement(states), axis=1) < _SETTLED] if len(states) else ():
        if all(np.linalg.norm(state - other) > _SAME_POINT for other in found):
            found.append(state)
    return np.reshape(found, (-1, len(identity)))


def _kind(moduli: np.ndarray) -> str:
    if np.isclose(moduli, 1, atol=1e-6).any():
        return "marginal"
    if moduli.max() < 1:
        return "attractor"
    return "repeller" if moduli.min() > 1 else "saddle"


def fixed_points(subject: Subject, symbol: int) -> pd.DataFrame:
    """List the eigenvalues of each fixed point that is found, largest first, with its state."""
    rows = []
    for number, state in enumerate(_search(subject, symbol), 1):
        values = np.linalg.eigvals(_jacobians(subject, state[None], symbol)[0])
        about = (number, _kind(np.abs(values)), subject.outputs[subject.read_out(state).argmax()])
        for rank, value in enumerate(sorted(values, key=abs, reverse=True), 1):
            rows.append((*about, rank, value.real, value.imag, abs(value), *state))
    units = [f"hidden_{unit + 1}" for unit in range(len(subject.initial_state))]
    return pd.DataFrame(rows, columns=[*COLUMNS, *units])

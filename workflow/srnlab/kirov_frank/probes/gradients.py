"""Which directions of a state its recall reads, as the scatter of the outputs' gradients."""

from collections.abc import Hashable
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np

from srnlab.engine.model import Subject
from srnlab.engine.network import Network
from srnlab.kirov_frank.probes.trials import Trials

_MOST_CONTRASTS = 4
# Several measures ask for the same scatter. Only a `Network` cannot change in between.
_KNOWN: WeakKeyDictionary[Subject, dict[Hashable, np.ndarray]] = WeakKeyDictionary()


def state_before_end(subject: Subject, trials: Trials, delay: int) -> np.ndarray:
    return subject.states(trials.strings[:, : trials.length - delay])[:, -1]


def _scatter(subject: Subject, trials: Trials, delay: int, symbols: int) -> np.ndarray:
    remaining = trials.inputs[:, trials.length - delay :]
    outputs, pullback = subject.with_pullback(remaining, state_before_end(subject, trials, delay))
    gradients = []
    for step, symbol in product(range(delay, delay + trials.length), range(1, symbols)):
        weights = np.zeros_like(outputs)
        weights[:, step, [0, symbol]] = -1, 1
        gradients.append(pullback(weights))
    stacked = np.nan_to_num(np.concatenate(gradients))
    sizes = np.linalg.norm(stacked, axis=1, keepdims=True)
    unit = stacked / np.where(sizes > 0, sizes, 1)
    return unit.T @ unit


def read_scatter(subject: Subject, trials: Trials, delay: int = 0, symbols: int = 2) -> np.ndarray:
    """Sum the outer products of the unit gradients of (output 1 − output 0), over recall steps.

    The gradients are by the state `delay` symbols before the string ends. With more `symbols`, the
    next few outputs are set against output 0 too. An idealized machine, whose outputs change in
    jumps, gets zeros.
    """
    symbols = min(symbols, _MOST_CONTRASTS + 1)
    known = _KNOWN.setdefault(subject, {}) if isinstance(subject, Network) else {}
    key = (trials.direction, trials.strings.shape, delay, symbols)
    if key not in known:
        known[key] = _scatter(subject, trials, delay, symbols)
    return known[key]


def weighting(scatter: np.ndarray) -> np.ndarray:
    """Give G^½, which stretches each direction by its use. Without gradients all count alike."""
    if not scatter.any():
        return np.eye(len(scatter))
    values, vectors = np.linalg.eigh(scatter / np.trace(scatter))
    return vectors * np.sqrt(values.clip(0)) @ vectors.T

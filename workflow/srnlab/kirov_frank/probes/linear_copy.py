"""Does recall need a fold? A linear copy of a network cannot fold, so see whether it still recalls.

To read several digits from one number, the paper's equations stretch it and fold it: x ← 2x mod 1.
The copy has the network's weights. At each step, each hidden unit's activation function is replaced
by the straight line that fits it best over all strings of one length. No answer enters that fit.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import per_seed
from srnlab.engine.network import Network
from srnlab.engine.symbols import unit_numbers
from srnlab.kirov_frank.corpus import input_symbols
from srnlab.kirov_frank.probes.trials import Trials

LENGTHS = (4, 5, 6)
_MOST_ERROR = 0.8  # as a share of the error of guessing. Above it, there is no recall to keep.
_NO_VARIANCE = 1e-20  # a net input that varies less is constant, but for rounding


def has_linear_copy(model: object) -> TypeGuard[Network]:
    """Gates, and answers that are fed back, are not linear even if every unit is."""
    return isinstance(model, Network) and model.architecture == "srn" and not model.cues


def _linear_states(network: Network, inputs: np.ndarray, states: np.ndarray) -> np.ndarray:
    """Give the copy's states, from the network's own for these inputs of (strings, steps)."""
    drives = (network.input_drives() + network.b_hidden)[inputs]
    from_hidden = network.w_recurrent.T.astype(float)
    copied = np.empty_like(states)
    state = copy = network.initial_state
    for step in range(inputs.shape[1]):
        net_input = drives[:, step] + state @ from_hidden
        state = states[:, step]
        centre, variance = net_input.mean(axis=0), net_input.var(axis=0)
        covariance = ((net_input - centre) * (state - state.mean(axis=0))).mean(axis=0)
        slope = covariance / np.where(variance > _NO_VARIANCE, variance, np.inf)
        copy = state.mean(axis=0) + slope * (drives[:, step] + copy @ from_hidden - centre)
        copied[:, step] = copy
    return copied


def _mistakes(network: Network, trials: Trials) -> np.ndarray:
    """Tell which answers are wrong, as (the network and then its copy, strings, answers)."""
    symbols = np.array(input_symbols(trials.alphabet_size))
    used, places = np.unique(trials.inputs, return_inverse=True)
    inputs = unit_numbers(symbols[used].tolist(), network.inputs, "input")[places]
    answers = unit_numbers(symbols[: trials.alphabet_size].tolist(), network.outputs, "output")
    states = network.states(inputs)
    both = np.array([states, _linear_states(network, inputs, states)])
    outputs = network.read_out(both[:, :, trials.length :])[..., answers]
    return (outputs.argmax(axis=-1) != trials.targets) | np.isnan(outputs).any(axis=-1)


def linear_recall(
    networks: Mapping[Any, Network], alphabet_size: int, direction: str, lengths: Sequence[int]
) -> pd.DataFrame:
    """Give each network's `error` and its copy's, and the share of its lead over chance `kept`.

    The errors leave out the first answer, which needs no fold. `accuracy` is the share of strings
    that are wholly right. Every length counts alike.
    """
    by_length = [Trials(alphabet_size, length, direction) for length in lengths]
    chance = 1 - 1 / alphabet_size

    def measure(network: Network) -> list[float]:
        mistakes = [_mistakes(network, trials) for trials in by_length]
        errors = [wrong[..., 1:].mean(axis=(1, 2)) for wrong in mistakes]
        accuracies = [1 - wrong.any(axis=2).mean(axis=1) for wrong in mistakes]
        error, linear_error = np.mean(errors, axis=0)
        kept = np.nan
        if error <= _MOST_ERROR * chance:
            kept = (chance - linear_error) / (chance - error)
        return [error, linear_error, kept, *np.mean(accuracies, axis=0)]

    columns = ["error", "linear_error", "kept", "accuracy", "linear_accuracy"]
    return per_seed(networks, None, columns, measure)

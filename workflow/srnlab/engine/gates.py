"""One step of a GRU and of an LSTM in NumPy, by PyTorch's equations, with its derivative.

Each takes its gates' net input from the symbol (`outside`) and from the hidden units (`inside`),
with the gates side by side in PyTorch's order, and the state before the step.
"""

from collections.abc import Callable

import numpy as np

# Turns the gradient by the new state into those by `inside` and, directly, by the old state.
StepBack = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
GATES = {"srn": 1, "gru": 3, "lstm": 4}


def logistic(drive: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * drive)


def gru_step(
    outside: np.ndarray, inside: np.ndarray, state: np.ndarray
) -> tuple[np.ndarray, StepBack]:
    units = state.shape[-1]
    gates = logistic(outside[..., : 2 * units] + inside[..., : 2 * units])
    reset, keep, recalled = gates[..., :units], gates[..., units:], inside[..., 2 * units :]
    new = np.tanh(outside[..., 2 * units :] + reset * recalled)

    def back(gradient: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        by_new = gradient * (1 - keep) * (1 - new**2)
        by_reset = by_new * recalled * reset * (1 - reset)
        by_keep = gradient * (state - new) * keep * (1 - keep)
        return np.concatenate([by_reset, by_keep, by_new * reset], axis=-1), gradient * keep

    return new + keep * (state - new), back


def lstm_step(
    outside: np.ndarray, inside: np.ndarray, state: np.ndarray
) -> tuple[np.ndarray, StepBack]:
    """The state is the hidden units, followed by their cells."""
    units, drive = state.shape[-1] // 2, outside + inside
    write, keep, show = (logistic(drive[..., n * units : (n + 1) * units]) for n in (0, 1, 3))
    content, old = np.tanh(drive[..., 2 * units : 3 * units]), state[..., units:]
    cells = keep * old + write * content
    squashed = np.tanh(cells)

    def back(gradient: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        by_hidden = gradient[..., :units]
        by_cells = gradient[..., units:] + by_hidden * show * (1 - squashed**2)
        by_gates = [
            by_cells * content * write * (1 - write),
            by_cells * old * keep * (1 - keep),
            by_cells * write * (1 - content**2),
            by_hidden * squashed * show * (1 - show),
        ]
        direct = np.concatenate([np.zeros_like(by_hidden), by_cells * keep], axis=-1)
        return np.concatenate(by_gates, axis=-1), direct

    return np.concatenate([show * squashed, cells], axis=-1), back

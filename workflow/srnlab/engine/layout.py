"""How a network lies in the kernel's memory.

Hidden and output units share one row of `units` floats: hidden first, then outputs, then
padding. One product with the hidden state therefore gives both this step's outputs and the
next step's recurrent input, and one product carries both kinds of error back.
"""

from typing import NamedTuple

import numpy as np

LANES = 8
_ACCUMULATORS = 13  # of AVX2's 16 registers
_CACHE_LINE = 64


class Layout(NamedTuple):
    """What the kernel is compiled for. A tile has `rows` × `width` vectors."""

    hidden: int
    outputs: int
    units: int
    rows: int
    width: int
    features: int = 0  # in the code of an input symbol; 0 if each has a unit of its own
    coded_targets: int = 0  # this and the next two are 1 for yes
    softmax: int = 0
    clips: int = 0


class Memory(NamedTuple):
    """Weights and scratch space. Rows have `units` floats, except those of the inputs."""

    from_hidden: np.ndarray  # one row per hidden unit
    from_input: np.ndarray  # one row per input unit
    input_codes: np.ndarray  # one row of `features` floats per input symbol
    bias: np.ndarray
    start: np.ndarray  # the initial state
    is_hidden: np.ndarray  # 1 in the lanes of hidden units
    is_output: np.ndarray
    bias_learns: np.ndarray
    # With codes, a row per target. Else one 1 at index `units`, which a shifted read puts anywhere.
    wanted: np.ndarray
    loss: np.ndarray  # so far: each output's squared error, or the cross-entropy in the first
    state: np.ndarray  # row t: the hidden state before step t
    drive: np.ndarray  # row t: net input of step t's hidden and step t − 1's output units
    delta: np.ndarray  # row t: −learning rate × the error's gradient by that net input


class Rule(NamedTuple):
    """How the units respond and learn."""

    learning_rate: float
    largest_delta: float  # the learning rate × the gradient clip
    logistic_hidden: bool
    logistic_output: bool
    one_step: bool
    carry_state: bool
    starts_at_zero: bool


def round_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


def choose_layout(hidden: int, outputs: int) -> Layout:
    """Pick the tile width that needs the fewest loads for a pass over the weights."""

    def loads(width: int) -> int:
        span = width * LANES
        every = round_up(hidden + outputs, span) // span
        with_hidden, with_outputs = round_up(hidden, span) // span, every - hidden // span
        return (2 * every + with_hidden + with_outputs) * (width + 1)

    width = min(range(1, _ACCUMULATORS + 1), key=loads)
    rows = max(rows for rows in (1, 2, 4, 8) if rows * width <= _ACCUMULATORS)
    return Layout(hidden, outputs, round_up(hidden + outputs, width * LANES), rows, width)


def aligned_zeros(rows: int, units: int) -> np.ndarray:
    """Make an array that starts on a cache line: vectors that straddle one load at half speed."""
    spare = np.zeros(rows * units * 4 + _CACHE_LINE, np.uint8)
    skip = -spare.ctypes.data % _CACHE_LINE
    return spare[skip : skip + rows * units * 4].view(np.float32).reshape(rows, units)

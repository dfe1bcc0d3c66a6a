"""How a batch lies in the general kernel's memory.

A batch's examples are sorted from long to short, so those that still run at any step come first.
Each of them has one *row* at each step, and a step's rows follow the last step's. The first `batch`
rows hold the states from which a window starts. A row of gates has each gate's units padded to
whole vectors. A row of states has a 1 before its units, so that the bias is one more weight.
"""

from typing import NamedTuple

import numpy as np

from srnlab.engine.layout import LANES

SRN, LOGISTIC_SRN, GRU, LSTM = range(4)
LINEAR, LOGISTIC, SOFTMAX = range(3)
ONE = LANES - 1  # the place of that 1. The units follow it.
# The places of what the kernel keeps in float64.
LOSS, RATE, MOMENTUM, CLIP, FIRST_POWER, SECOND_POWER = range(6)


class Plan(NamedTuple):
    """The sizes and the method. Those from `coded_inputs` on are 1 for yes."""

    cell: int  # SRN, LOGISTIC_SRN, GRU or LSTM
    hidden: int
    padded: int  # the hidden units, rounded up to whole vectors
    gates: int  # the padded units of all gates
    outputs: int
    padded_outputs: int
    output_kind: int  # LINEAR, LOGISTIC or SOFTMAX
    batch: int
    window: int
    coded_inputs: int
    coded_targets: int
    adam: int
    teacher: int
    carry_state: int
    starts_at_zero: int
    train_hidden_bias: int
    train_output_bias: int
    clips_errors: int


class Work(NamedTuple):
    """The weights and all else that is float32. Each `d_` is the gradient of what it names."""

    # All weights in one row, with their gradient and Adam's two running means below them.
    parameters: np.ndarray
    # Views of the weights, from-unit × to-unit. The first row of the last two is a bias.
    bias: np.ndarray
    from_input: np.ndarray
    from_answer: np.ndarray
    recurrent: np.ndarray
    output: np.ndarray
    d_bias: np.ndarray
    d_from_input: np.ndarray
    d_from_answer: np.ndarray
    d_recurrent: np.ndarray
    d_output: np.ndarray
    # What each symbol adds to the gates. Without codes these two are `from_input` and its gradient.
    by_symbol: np.ndarray
    d_by_symbol: np.ndarray
    input_codes: np.ndarray
    recurrent_back: np.ndarray  # the transposes, which carry errors back
    output_back: np.ndarray
    start: np.ndarray  # the initial hidden units, and under them the cells
    is_output: np.ndarray
    error_clip: np.ndarray  # the limit, in every lane
    wanted: np.ndarray  # with codes, a row for each target; else one 1, which a shifted read moves
    # These have a row for each example at each step.
    before: np.ndarray
    after: np.ndarray
    gate_values: np.ndarray  # first their net input from the state, and last its gradient
    saved: np.ndarray  # a GRU's new content, or an LSTM's cells and then their tanh
    output_values: np.ndarray  # first their net input, and then its gradient
    d_after: np.ndarray
    d_cells: np.ndarray  # a row for each example


class Marks(NamedTuple):
    """The whole numbers that the kernel works with."""

    is_cue: np.ndarray  # for each input symbol
    # For each example of the batch:
    first: np.ndarray  # its first step in the corpus
    length: np.ndarray
    answer: np.ndarray  # that its next step hears, or −1
    is_right: np.ndarray
    heard: np.ndarray  # for each row
    first_row: np.ndarray  # for each step of the window, and one more

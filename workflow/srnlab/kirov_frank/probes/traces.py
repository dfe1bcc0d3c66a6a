"""A symbol's trace: how far the state moves when that symbol is changed, and the others are not.

In the paper's queue, the string 011 is the number 0.011. Its symbols have traces of 1/2, 1/4 and
1/8, which all point the same way. Each doubles with every cue, and is 0 once it has been recalled.
"""

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.kirov_frank.corpus import CUE
from srnlab.kirov_frank.probes.trials import Trials

FADING_LENGTH, FADING_CUES = 8, 3


def _moves(subject: Subject, trials: Trials, steps: slice) -> np.ndarray:
    """Give how the state moves at these steps, as (position changed, strings, steps, units)."""
    inputs, size = trials.inputs[:, : steps.stop], trials.alphabet_size
    usual = subject.states(inputs)[:, steps]
    moves = np.empty((trials.length, *usual.shape))
    has_every_string = len(inputs) == size**trials.length
    for position in range(trials.length):
        if has_every_string:  # then a changed string is another of them, and need not be run
            by_symbol = usual.reshape(size**position, size, -1)
            states = np.roll(by_symbol, -1, axis=1).reshape(usual.shape)
        else:
            changed = inputs.copy()
            changed[:, position] = (changed[:, position] + 1) % size
            states = subject.states(changed)[:, steps]
        moves[position] = states - usual
    return moves


def _sizes(moves: np.ndarray) -> np.ndarray:
    return np.linalg.norm(moves, axis=-1).mean(axis=1)


def traces_by_step(subjects: Subjects, trials: Trials) -> pd.DataFrame:
    """Give each position's trace at each step: as `influence`, and `relative` to the largest."""

    def measure(subject: Subject) -> np.ndarray:
        sizes = _sizes(_moves(subject, trials, slice(None))).ravel()
        with np.errstate(invalid="ignore"):
            return np.column_stack([sizes, sizes / sizes.max()])

    cells = grid(position=range(1, trials.length + 1), step=range(1, 2 * trials.length + 1))
    return per_seed(subjects, cells, ["influence", "relative"], measure)


def stored_traces(subjects: Subjects, trials: Trials) -> pd.DataFrame:
    """Describe each position's trace once the whole string has been read.

    `relative` is its size as a share of the largest. `cosine` is that of its angle with the first
    symbol's trace, without the sign: 1 if the two lie on one line, and 0 at a right angle.
    """

    def measure(subject: Subject) -> np.ndarray:
        moves = _moves(subject, trials, slice(trials.length - 1, trials.length))[:, :, 0]
        lengths = np.linalg.norm(moves, axis=-1)
        sizes = lengths.mean(axis=1)
        with np.errstate(invalid="ignore"):
            cosines = np.abs((moves * moves[0]).sum(axis=-1)) / (lengths * lengths[0])
            return np.column_stack([sizes / sizes.max(), cosines.mean(axis=1)])

    positions = grid(position=range(1, trials.length + 1))
    return per_seed(subjects, positions, ["relative", "cosine"], measure)


def fading(subjects: Subjects, alphabet_size: int) -> pd.DataFrame:
    """Give how much of a recalled symbol's trace is `left`: 1 under a pointer, 0 if it is removed.

    From the same state, a subject gets three cues of one direction, or three of the other. The
    trace of the symbol that it recalled first is divided by that symbol's trace under the other
    cue, where it is still waiting. A cue may shrink all traces, so this is divided by the same
    ratio for the next symbol in line, which neither cue has reached.
    """
    forward, backward = (Trials(alphabet_size, FADING_LENGTH, way) for way in CUE)
    after_cues = slice(FADING_LENGTH + FADING_CUES - 1, FADING_LENGTH + FADING_CUES)

    def measure(subject: Subject) -> np.ndarray:
        under_f = _sizes(_moves(subject, forward, after_cues))[:, 0]
        under_b = _sizes(_moves(subject, backward, after_cues))[:, 0]
        with np.errstate(all="ignore"):
            # Each in the order of its own recall.
            ratios = np.array([under_f / under_b, (under_b / under_f)[::-1]])
            left = ratios[:, 0] / ratios[:, FADING_CUES]
        return np.where(np.isfinite(left), left, np.nan)

    return per_seed(subjects, grid(direction=CUE), ["left"], measure)

"""A symbol's trace: how far the state moves when that symbol is changed, and the others are not.

In the paper's queue, the string 011 is the number 0.011. Its symbols have traces of 1/2, 1/4 and
1/8, which all point the same way. Each doubles with every cue, and is 0 once it has been recalled.
"""

import numpy as np
import pandas as pd

from srnlab.analysis.memory import influence
from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.kirov_frank.corpus import CUE
from srnlab.kirov_frank.probes.trials import Trials

FADING_LENGTH, FADING_CUES = 8, 3


def traces_by_step(subjects: Subjects, trials: Trials) -> pd.DataFrame:
    """Give each position's trace at each step: as `influence`, and `relative` to the largest."""

    def measure(subject: Subject) -> np.ndarray:
        sizes = influence(subject, trials.inputs, trials.length, trials.alphabet_size).ravel()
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
        usual = subject.states(trials.strings)[:, -1]
        moves = np.empty((trials.length, *usual.shape))
        for position in range(trials.length):
            changed = trials.strings.copy()
            changed[:, position] = (changed[:, position] + 1) % trials.alphabet_size
            moves[position] = subject.states(changed)[:, -1] - usual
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

    def after_cues(subject: Subject, trials: Trials) -> np.ndarray:
        inputs = trials.inputs[:, : FADING_LENGTH + FADING_CUES]
        return influence(subject, inputs, FADING_LENGTH, alphabet_size)[:, -1]

    def measure(subject: Subject) -> np.ndarray:
        under_f, under_b = after_cues(subject, forward), after_cues(subject, backward)
        with np.errstate(all="ignore"):
            # Each in the order of its own recall.
            ratios = np.array([under_f / under_b, (under_b / under_f)[::-1]])
            left = ratios[:, 0] / ratios[:, FADING_CUES]
        return np.where(np.isfinite(left), left, np.nan)

    return per_seed(subjects, grid(direction=CUE), ["left"], measure)

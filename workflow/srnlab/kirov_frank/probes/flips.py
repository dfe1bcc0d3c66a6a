"""The flip map: which symbols of the string does each answer depend on?

Change one symbol of a string, recall it again, and see which answers change. In a perfect store
only the answer for that position does, so the map is a diagonal.
"""

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import NO_WINNER, Subject
from srnlab.kirov_frank.probes.lists import answers_by_position
from srnlab.kirov_frank.probes.trials import Trials

FLIP_LENGTH = 7


def flip_map(subject: Subject, trials: Trials) -> np.ndarray:
    """Give the share of strings whose answer changes, as (position asked for, position changed).

    With more than two symbols, a symbol is changed to the next one.
    """
    usual = answers_by_position(subject, trials.strings, trials.direction)
    shares = []
    for position in range(trials.length):
        flipped = trials.strings.copy()
        flipped[:, position] = (flipped[:, position] + 1) % trials.alphabet_size
        answers = answers_by_position(subject, flipped, trials.direction)
        changes = np.where(usual == NO_WINNER, np.nan, answers != usual)  # as after divergence
        shares.append(changes.mean(axis=0))
    return np.column_stack(shares)


def flips(subjects: Subjects, trials: Trials) -> pd.DataFrame:
    """Give each subject's flip map as rows of `position`, `changed` and `share`."""
    positions = range(1, trials.length + 1)
    places = grid(position=positions, changed=positions)
    return per_seed(subjects, places, ["share"], lambda subject: flip_map(subject, trials))

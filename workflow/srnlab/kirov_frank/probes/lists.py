"""Recall of lists without repeats, scored as people's is: by position, and by distance moved."""

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.kirov_frank.corpus import with_cues


def answers_by_position(subject: Subject, lists: np.ndarray, direction: str) -> np.ndarray:
    """Give the symbol that is recalled for each position of each list."""
    inputs = with_cues(lists, direction, len(subject.outputs) - 1)
    answers = subject.respond(inputs)[:, lists.shape[1] :]
    return answers if direction == "forward" else answers[:, ::-1]


def transposition_shares(lists: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Give the share of transpositions at the distances 1, 2, …, or NaN if there are none."""
    _, given_at, belongs_at = np.nonzero(answers[:, :, None] == lists[:, None, :])
    counts = np.bincount(np.abs(given_at - belongs_at), minlength=lists.shape[1])[1:]
    return counts / (counts.sum() or np.nan)


def transpositions(subjects: Subjects, lists: np.ndarray, direction: str) -> pd.DataFrame:
    """Give each `distance`'s `share` of the list's symbols that were given at another place."""

    def measure(subject: Subject) -> np.ndarray:
        return transposition_shares(lists, answers_by_position(subject, lists, direction))

    return per_seed(subjects, grid(distance=range(1, lists.shape[1])), ["share"], measure)

"""Correlations between memory states (section 4.2.2)."""

import numpy as np
import pandas as pd

from srnlab.analysis.similarity import correlations
from srnlab.analysis.subjects import Subject, Subjects, grid, per_seed
from srnlab.recall.tasks import directions, strings, with_cues

_ONSET, _MATCHED = 6, 9  # the steps, from 0, of the first and the fourth cue


def depletion(subjects: Subjects, task: str, alphabet_size: int) -> pd.DataFrame:
    """Correlate the states of the 8 strings `XXX111` (forward) or `111XXX` (backward).

    The mean over pairs is taken after the first cue (`onset`) and after the fourth (`matched`).
    """
    forward = np.hstack([strings(2, 3, 8), np.ones((8, 3), int)])
    listed = {"forward": forward, "backward": forward[:, ::-1]}
    inputs = [with_cues(listed[way], way, alphabet_size) for way in directions(task)]
    pairs = np.triu_indices(8, 1)

    def measure(subject: Subject) -> list[list[float]]:
        return [
            [
                correlations(states[:, step, : subject.memory_units])[pairs].mean()
                for step in (_ONSET, _MATCHED)
            ]
            for states in map(subject.states, inputs)
        ]

    return per_seed(subjects, grid(direction=directions(task)), ["onset", "matched"], measure)

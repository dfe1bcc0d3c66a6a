"""What does a chosen subspace hold? Its part of the state is taken from another string."""

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.kirov_frank.probes.separation import recalled, string_pairs
from srnlab.kirov_frank.probes.trials import Trials


def patching(subjects: Subjects, trials: Trials, projector: np.ndarray) -> pd.DataFrame:
    """Give, for each position, the share of recalls that follow the donor of the subspace.

    Only pairs of strings count that differ there, and that both give it rightly without a patch.
    """
    strings, (donor, host) = trials.strings, string_pairs(trials, 0)

    def measure(subject: Subject) -> np.ndarray:
        right = recalled(subject, trials, trials.inputs) == strings
        counted = right[donor] & right[host] & (strings[donor] != strings[host])
        states = subject.states(strings)[:, -1]
        patched = states[host] + (states[donor] - states[host]) @ projector
        follows = recalled(subject, trials, trials.cues[host], patched) == strings[donor]
        with np.errstate(invalid="ignore"):
            return (follows & counted).sum(axis=0) / counted.sum(axis=0)

    return per_seed(subjects, grid(position=range(1, trials.length + 1)), ["follows"], measure)

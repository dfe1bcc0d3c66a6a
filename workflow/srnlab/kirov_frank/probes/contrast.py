"""A fair test of depletion: does the recalled part of a string lose its share of the state?

Strings that differ only in what is recalled first (the past) are compared with strings that differ
only in the remainder. A pointer machine holds early symbols faintly too, so a low share proves
nothing. Only a fall of the share during recall shows depletion.
"""

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, per_seed
from srnlab.engine.model import Subject
from srnlab.kirov_frank.corpus import strings
from srnlab.kirov_frank.probes.trials import Trials


def contrast(subjects: Subjects, trials: Trials) -> pd.DataFrame:
    """Give the past's share of the two distances before recall, halfway through it, and the ratio.

    `past_retained`, the ratio, is 1 for a pointer and 0 for full depletion.
    """
    half = trials.length // 2
    steps = [trials.length - 1, trials.length + half]
    inputs = trials.inputs[:, : steps[-1] + 1]

    def distance(subject: Subject, positions: np.ndarray) -> np.ndarray:
        """Average, at both steps, over every way of changing the symbols at these positions."""
        usual, distances = subject.states(inputs)[:, steps], []
        for change in strings(2, len(positions), 2 ** len(positions))[1:]:
            changed = inputs.copy()
            changed[:, positions] = (changed[:, positions] + change) % trials.alphabet_size
            distances.append(np.linalg.norm(subject.states(changed)[:, steps] - usual, axis=-1))
        return np.mean(distances, axis=(0, 1))

    def measure(subject: Subject) -> np.ndarray:
        past = distance(subject, trials.order[:half])
        remainder = distance(subject, trials.order[half:])
        with np.errstate(all="ignore"):
            before, after = past / (past + remainder)
            found = np.array([before, after, after / before])
        return np.where(np.isfinite(found), found, np.nan)

    return per_seed(subjects, None, ["past_before", "past_after", "past_retained"], measure)

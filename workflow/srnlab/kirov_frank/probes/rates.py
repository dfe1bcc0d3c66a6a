"""Does recall deplete the store? A recalled symbol should then fade faster than a waiting one."""

from itertools import pairwise

import numpy as np
import pandas as pd

from srnlab.analysis.memory import influence
from srnlab.analysis.subjects import Subjects, per_seed
from srnlab.engine.model import Subject
from srnlab.kirov_frank.probes.trials import Trials

PHASES = ("push", "waiting", "recalled")


def rates(subjects: Subjects, trials: Trials) -> pd.DataFrame:
    """Give the factor by which a symbol's trace in the state changes from one step to the next.

    The trace is the distance between the states of two strings that differ in that symbol. The
    factor is a geometric mean for each phase: while later symbols are stored (`push`), during
    recall up to the step that gives the symbol (`waiting`), and after that (`recalled`).
    """
    positions = np.arange(trials.length)
    last_stored = np.full(trials.length, trials.length - 1)
    given = trials.length + np.argsort(trials.order)
    borders = [positions, last_stored, given, last_stored + trials.length]

    def measure(subject: Subject) -> list[float]:
        trace = influence(subject, trials.inputs, trials.length, trials.alphabet_size)
        factors = []
        for start, end in pairwise(borders):
            # A product of the ratios of neighbouring steps is the ratio of the last to the first.
            with np.errstate(all="ignore"):
                growth = np.log(trace[positions, end] / trace[positions, start]).sum()
            factors.append(np.exp(growth / (end - start).sum()))
        return factors

    return per_seed(subjects, pd.DataFrame({"length": [trials.length]}), PHASES, measure)

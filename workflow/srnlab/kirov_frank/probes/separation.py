"""Are there two stores? One state should then hold two strings, one for each direction of recall.

The part of the state that forward recall reads is taken from string A, and the rest from string B.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.engine.randomness import Stream
from srnlab.kirov_frank.corpus import STREAMS
from srnlab.kirov_frank.probes.gradients import read_scatter, state_before_end
from srnlab.kirov_frank.probes.trials import Trials

DELAYS = (0, 1, 2, 3)
LENGTHS = (4, 5, 6)
_MOST_STRINGS, _MOST_PAIRS = 256, 1024  # of each length
_FLOOR = 1e-6  # keeps the problem solvable along directions that neither recall reads

BothWays = tuple[Trials, Trials]  # the same strings, recalled forward and backward


def forward_projector(
    subject: Subject, lengths: Sequence[BothWays], delay: int
) -> np.ndarray | None:
    """Find the part of the state that forward recall reads more than backward recall does.

    With G_F and G_B the scatter of each recall's gradients and M their sum, this solves
    (G_F − G_B) v = λ M v, and gives V Vᵀ M for the eigenvectors V of positive λ. A plain
    orthogonal projector would miss stores that are separate but not at right angles. There is
    none for an idealized machine, whose outputs change in jumps and so have no gradient.
    """
    scatters = []
    for one_way in zip(*lengths, strict=True):
        scatter = np.sum([read_scatter(subject, trials, delay) for trials in one_way], axis=0)
        if not scatter.any():
            return None
        scatters.append(scatter / np.trace(scatter))
    forward, backward = scatters
    both = forward + backward + _FLOOR * np.eye(len(forward)) / len(forward)
    whitening = np.linalg.inv(np.linalg.cholesky(both))
    values, vectors = np.linalg.eigh(whitening @ (forward - backward) @ whitening.T)
    kept = whitening.T @ vectors[:, values > _FLOOR]
    return kept @ kept.T @ both


@lru_cache(maxsize=16)
def string_pairs(trials: Trials, delay: int) -> tuple[np.ndarray, np.ndarray]:
    """Pair different strings that end in the same `delay` symbols, or a sample of such pairs."""
    endings = trials.strings[:, trials.length - delay :]
    alike = (endings[:, None] == endings).all(axis=-1) & ~np.eye(len(endings), dtype=bool)
    pairs = np.argwhere(alike)
    kept = Stream(STREAMS, "pairs", trials.length, delay).permutation(len(pairs))
    first, second = pairs[kept[:_MOST_PAIRS]].T
    return first, second


def recalled(
    subject: Subject, trials: Trials, inputs: np.ndarray, start: np.ndarray | None = None
) -> np.ndarray:
    """Give the recalled symbols in the order of the string."""
    return subject.respond(inputs, start)[:, -trials.length :][:, np.argsort(trials.order)]


def _right_both_ways(subject: Subject, ways: BothWays) -> np.ndarray:
    """Tell, for each string and position, whether both recalls give it without any patch."""
    return np.all([recalled(subject, way, way.inputs) == way.strings for way in ways], axis=0)


def _score(
    subject: Subject, lengths: Sequence[BothWays], rights: Sequence[np.ndarray], delay: int
) -> float:
    """Give the share of A's symbols in forward recall, less their share in backward recall.

    Only positions count where A and B differ and all four unpatched recalls are right.
    """
    projector, difference, count = None, 0, 0
    for ways, right in zip(lengths, rights, strict=True):
        strings, (a, b) = ways[0].strings, string_pairs(ways[0], delay)
        counted = right[a] & right[b] & (strings[a] != strings[b])
        if not (is_used := counted.any(axis=1)).any():
            continue
        projector = forward_projector(subject, lengths, delay) if projector is None else projector
        if projector is None:
            return np.nan
        a, b, counted = a[is_used], b[is_used], counted[is_used]
        states = state_before_end(subject, ways[0], delay)
        patched = states[b] + (states[a] - states[b]) @ projector.T
        forward, backward = (
            recalled(subject, way, way.inputs[b, way.length - delay :], patched) == strings[a]
            for way in ways
        )
        difference += forward[counted].sum() - backward[counted].sum()
        count += counted.sum()
    return difference / count if count else np.nan


def separation(
    subjects: Subjects,
    alphabet_size: int,
    lengths: Sequence[int] = LENGTHS,
    delays: Sequence[int] = DELAYS,
) -> pd.DataFrame:
    """Score each subject from 0, for one shared store, to 1, for two separate ones.

    The patch is made `delay` symbols before encoding ends, so it must survive their storing.
    """
    trials = [
        (
            Trials(alphabet_size, n, "forward", _MOST_STRINGS),
            Trials(alphabet_size, n, "backward", _MOST_STRINGS),
        )
        for n in lengths
    ]
    possible = [delay for delay in delays if delay < min(lengths)]

    def measure(subject: Subject) -> list[float]:
        rights = [_right_both_ways(subject, ways) for ways in trials]
        return [_score(subject, trials, rights, delay) for delay in possible]

    return per_seed(subjects, grid(delay=possible), ["score"], measure)

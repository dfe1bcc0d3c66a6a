"""Does one dimension hold the string? An expansion packs many symbols into one, and a slot one.

The states at the end of encoding are squeezed into a few dimensions, and recall goes on from
there. What is still recalled, in bits, is what those dimensions held.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, grid, per_seed
from srnlab.engine.model import Subject
from srnlab.engine.network import softmax
from srnlab.kirov_frank.errors import mutual_information
from srnlab.kirov_frank.probes.gradients import read_scatter, weighting
from srnlab.kirov_frank.probes.trials import Trials

_MOST_DIMENSIONS = 6
_SEARCHED_DIMENSIONS = 3  # six bits in more dimensions cannot reach two bits in each
_SEARCH_STEPS = 40
_NOTHING = 1e-9  # of the largest component; a smaller one is rounding
_SHARPNESS = 4  # of the softmax that turns outputs near 0 and 1 into probabilities


class _Stored:
    """One subject's states at the end of encoding, with their principal axes."""

    def __init__(self, subject: Subject, trials: Trials) -> None:
        self.subject, self.trials = subject, trials
        states = subject.states(trials.strings)[:, -1]
        self.mean = states.mean(axis=0)
        self.centred = states - self.mean
        self.axes = np.linalg.eigh(self.centred.T @ self.centred).eigenvectors[:, ::-1]

    def projected(self, bases: Sequence[np.ndarray]) -> np.ndarray:
        """Project the states on each orthonormal basis, keeping their mean, one after another."""
        return np.concatenate([self.mean + self.centred @ basis @ basis.T for basis in bases])

    def cues(self, copies: int) -> np.ndarray:
        return np.tile(self.trials.cues, (copies, 1))

    def bits(self, chosen: np.ndarray) -> np.ndarray:
        """Sum the information over positions, for each copy of the strings in `chosen`."""
        outputs = len(self.subject.outputs)
        answers = chosen.reshape(-1, *self.trials.targets.shape) % outputs
        copies, _, length = answers.shape
        point = np.arange(copies * length).reshape(copies, 1, length)
        cells = (point * self.trials.alphabet_size + self.trials.targets) * outputs + answers
        counts = np.bincount(
            cells.ravel(), minlength=point.size * self.trials.alphabet_size * outputs
        )
        return mutual_information(counts.reshape(copies, length, -1, outputs)).sum(axis=-1)

    def bits_in(self, bases: Sequence[np.ndarray]) -> np.ndarray:
        return self.bits(self.subject.respond(self.cues(len(bases)), self.projected(bases)))


def _most_used(stored: _Stored) -> tuple[np.ndarray, np.ndarray]:
    """Give the components that vary most in what recall reads, and their directions in the state.

    Principal components follow variance alone, so idle units would hide a fractal code from them.
    """
    scatter = read_scatter(stored.subject, stored.trials, symbols=stored.trials.alphabet_size)
    by_use = weighting(scatter)
    weighted = np.nan_to_num(stored.centred) @ by_use
    components, sizes, axes = np.linalg.svd(weighted, full_matrices=False)
    return components[:, sizes > _NOTHING * sizes[0]], by_use @ axes.T


def _used_bits(stored: _Stored) -> np.ndarray:
    """Give the bits from the 1 to 6 components that recall reads most."""
    components, _ = _most_used(stored)
    kept = [components[:, :k] for k in range(1, _MOST_DIMENSIONS + 1)]
    states = np.concatenate([stored.mean + basis @ (basis.T @ stored.centred) for basis in kept])
    return stored.bits(stored.subject.respond(stored.cues(len(kept)), states))


def _searched_bits(stored: _Stored) -> np.ndarray:
    """Search for the subspaces of 1, 2 and 3 dimensions that give the most bits, and give those.

    The search starts from the directions that recall reads most, or from some of the first
    principal axes if those do better. They are turned further, by gradient descent on the
    cross-entropy of recall in steps of a shrinking angle.
    """
    _, read = _most_used(stored)
    bases, axes = [], stored.axes[:, :_MOST_DIMENSIONS]
    for dimensions in range(1, _SEARCHED_DIMENSIONS + 1):
        subsets = combinations(range(axes.shape[1]), min(dimensions, axes.shape[1]))
        choices = [axes[:, subset] for subset in subsets]
        choices.append(np.linalg.qr(read[:, :dimensions]).Q)
        bases.append(choices[stored.bits_in(choices).argmax()])
    cues, best = stored.cues(len(bases)), np.zeros(len(bases))
    wanted = np.eye(len(stored.subject.outputs))[np.tile(stored.trials.targets, (len(bases), 1))]
    momenta = [np.zeros_like(basis) for basis in bases]
    for angle in np.geomspace(0.3, 0.02, _SEARCH_STEPS):
        outputs, pullback = stored.subject.with_pullback(cues, stored.projected(bases))
        best = np.maximum(best, stored.bits(outputs.argmax(axis=-1)))
        gradients = pullback(wanted - softmax(_SHARPNESS * outputs))
        if not gradients.any():  # as in an idealized machine, whose outputs change in jumps
            break
        for number, gradient in enumerate(np.split(gradients, len(bases))):
            basis, by_projector = bases[number], stored.centred.T @ gradient
            turn = (by_projector + by_projector.T) @ basis
            turn -= basis @ (basis.T @ turn)  # turning within the subspace changes nothing
            momenta[number] = (momenta[number] + turn / (np.linalg.norm(turn) or 1)) / 2
            turned = basis + angle * momenta[number]
            left, _, right = np.linalg.svd(turned, full_matrices=False)
            bases[number] = left @ right  # the nearest orthonormal basis
    return best


def packing(
    subjects: Subjects, trials: Trials, searched: bool = False, used: bool = True
) -> pd.DataFrame:
    """Give the `bits` that are recalled from the first 1 to 6 principal components.

    `whole_bits` are those recalled from the whole state, and `used_bits` those from the components
    that recall reads. With `searched`, `searched_bits` are those from the best subspace of up to
    three dimensions that a search finds.
    """
    dimensions = range(1, _MOST_DIMENSIONS + 1)

    def measure(subject: Subject) -> np.ndarray:
        stored = _Stored(subject, trials)
        *bits, whole = stored.bits_in([*(stored.axes[:, :k] for k in dimensions), stored.axes])
        found = np.full(len(dimensions), np.nan)
        if searched:
            found[:_SEARCHED_DIMENSIONS] = _searched_bits(stored)
        by_use = _used_bits(stored) if used else np.full(len(bits), np.nan)
        return np.column_stack([bits, np.full(len(bits), whole), found, by_use])

    columns = ["bits", "whole_bits", "searched_bits", "used_bits"]
    return per_seed(subjects, grid(dimensions=dimensions), columns, measure)


def densest(
    rows: pd.DataFrame, by: Sequence[str], bits: Sequence[str] = ("used_bits",)
) -> pd.DataFrame:
    """Reduce each seed's rows to the statistic: the most of these `bits` in each dimension."""
    each = rows.assign(density=rows[list(bits)].max(axis=1) / rows.dimensions)
    return each.groupby([*by, "seed"], as_index=False, sort=False).density.max()

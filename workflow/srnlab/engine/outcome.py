"""What training leaves behind."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from srnlab.engine.network import Network

CONVERGED = "converged"  # reached the target accuracy
CAPPED = "capped"  # ran out of epochs first
FINISHED = "finished"  # had no target, and ran its whole schedule
DIVERGED = "diverged"  # the loss or a weight stopped being finite


class CurvePoint(NamedTuple):
    """How training stood at the end of one epoch.

    `presented` counts the examples so far, or the items of a stream, and `loss` is the epoch's
    mean for one of them. A stream has no test, so its accuracy is NaN.
    """

    presented: int
    loss: float
    test_accuracy: float


class Curve(NamedTuple):
    """A learning curve: each field of `CurvePoint` as an array with one entry an epoch."""

    presented: np.ndarray
    loss: np.ndarray
    test_accuracy: np.ndarray

    @classmethod
    def from_rows(cls, points: ArrayLike) -> "Curve":
        return cls(*np.array(points, float).reshape(-1, len(cls._fields)).T)


@dataclass(frozen=True, eq=False)
class Outcome:
    """A trained network, with its seed, the way its training ended, and its learning curve."""

    seed: int
    network: Network
    status: str
    curve: Curve

    @property
    def epochs(self) -> int:
        return len(self.curve.loss)

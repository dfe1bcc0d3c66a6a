"""How a network's training went: its learning curve, and the way it ended."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    import pandas as pd

CONVERGED = "converged"  # reached the target accuracy
CAPPED = "capped"  # ran out of epochs first
FINISHED = "finished"  # had no target, and ran its whole schedule
DIVERGED = "diverged"  # the loss or a weight stopped being finite
UNTRAINED = "untrained"  # has not had its first epoch
PAUSED = "paused"  # is a checkpoint on the way

ANALYSED = (CONVERGED, FINISHED)  # the endings of the networks that a study's analyses use
NOT_DIVERGED = (*ANALYSED, CAPPED)  # those of the networks that trained to some end, and still run
_SMOOTHED_EPOCHS = 5
_LOST_ACCURACY = 0.2
_REGAINED_LOSS = 0.5  # of all that training had removed


class CurvePoint(NamedTuple):
    """How training stood at the end of one epoch.

    `presented` counts the examples so far, or the items of a stream, and `loss` is the epoch's
    mean for one of them. Without a test, the accuracy is NaN.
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


def _smoothed(values: np.ndarray) -> np.ndarray:
    return np.convolve(values, np.ones(_SMOOTHED_EPOCHS) / _SMOOTHED_EPOCHS, "valid")


@dataclass(frozen=True, eq=False)
class Training:
    """The seed of a network, the way its training ended, and the points of its learning curve."""

    seed: int
    status: str
    points: Curve = field(repr=False)
    last_stage: int = field(default=0, repr=False)  # the epochs before its last stage began

    @property
    def epochs(self) -> int:
        return len(self.points.loss)

    @property
    def curve(self) -> "pd.DataFrame":
        """The learning curve as a table with one row an epoch."""
        import pandas as pd

        columns = {"epoch": np.arange(1, self.epochs + 1), **self.points._asdict()}
        return pd.DataFrame(columns).astype({"presented": int})

    @property
    def collapsed(self) -> bool:
        """Whether the network ended far worse than it once was, in means over five epochs.

        Only the last stage counts, since an earlier one may have had easier examples.
        """
        points = Curve(*(column[self.last_stage :] for column in self.points))
        if len(points.loss) <= _SMOOTHED_EPOCHS or self.status in (DIVERGED, CONVERGED):
            return False
        accuracy, loss = _smoothed(points.test_accuracy), _smoothed(points.loss)
        if np.isfinite(accuracy).all():
            return bool(accuracy[-1] < accuracy.max() - _LOST_ACCURACY)
        removed = points.loss[0] - loss.min()
        return bool(loss[-1] - loss.min() > max(_REGAINED_LOSS * removed, 0.2 * loss.min()))

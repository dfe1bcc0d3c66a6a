"""What training leaves behind."""

from dataclasses import dataclass

import numpy as np

from srnlab.engine.network import Network

CONVERGED = "converged"  # reached the target accuracy
CAPPED = "capped"  # ran out of epochs first
FINISHED = "finished"  # had no target, and ran its whole schedule
DIVERGED = "diverged"  # the loss or a weight stopped being finite


@dataclass(frozen=True, eq=False)
class Outcome:
    """A network with its learning curve: one row an epoch of (presented, loss, accuracy).

    `presented` counts examples so far, or items for a stream; `loss` is the epoch's mean per
    example or item. A stream has no test, so its accuracy is NaN.
    """

    seed: int
    network: Network
    status: str
    curve: np.ndarray

    @property
    def epochs(self) -> int:
        return len(self.curve)

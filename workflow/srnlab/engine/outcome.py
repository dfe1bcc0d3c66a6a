"""What training leaves behind."""

from dataclasses import dataclass

from srnlab.engine.history import Curve, Training
from srnlab.engine.network import Network


@dataclass(frozen=True, eq=False)
class Outcome:
    """A trained network, with its seed, the way its training ended, and its learning curve."""

    seed: int
    network: Network
    status: str
    curve: Curve
    last_stage: int = 0  # the epochs before its last stage began

    @property
    def epochs(self) -> int:
        return len(self.curve.loss)

    @property
    def training(self) -> Training:
        return Training(self.seed, self.status, self.curve, self.last_stage)

    def with_history(self) -> Network:
        """Give the network with its `training` filled in, as users get it."""
        return self.network.replace(training=self.training)

"""The record of one sequence's way through a model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Trace:
    """What a model did, with one row a step. `symbols` are its most active outputs."""

    inputs: list[str]
    hidden: np.ndarray
    output: np.ndarray
    outputs: tuple[str, ...]

    @property
    def symbols(self) -> list[str]:
        return [self.outputs[unit] for unit in self.output.argmax(axis=1)]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            {"step": range(1, len(self.inputs) + 1), "input": self.inputs, "symbol": self.symbols}
            | {f"output_{name}": self.output[:, i] for i, name in enumerate(self.outputs)}
            | {f"hidden_{i + 1}": column for i, column in enumerate(self.hidden.T)}
        )

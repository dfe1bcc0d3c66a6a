"""The record of one sequence's way through a model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


NO_SYMBOL = ""  # in place of the most active output, when the outputs are not numbers
_SHOWN_COLUMNS = 15


@dataclass(frozen=True, eq=False)
class Trace:
    """What a model did, with one row a step. `symbols` are its most active outputs."""

    inputs: list[str]
    hidden: np.ndarray
    output: np.ndarray
    outputs: tuple[str, ...]

    @property
    def symbols(self) -> list[str]:
        return [
            NO_SYMBOL if np.isnan(step).any() else self.outputs[step.argmax()]
            for step in self.output
        ]

    def __repr__(self) -> str:
        return f"Trace({' '.join(self.inputs)} → {' '.join(self.symbols)})"

    def _repr_html_(self) -> str:
        shown = self.to_frame().iloc[:, : 3 + len(self.outputs)]
        return shown.to_html(
            index=False, float_format="{:.2f}".format, max_rows=60, max_cols=_SHOWN_COLUMNS
        )

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            {"step": range(1, len(self.inputs) + 1), "input": self.inputs, "symbol": self.symbols}
            | {f"output_{name}": self.output[:, i] for i, name in enumerate(self.outputs)}
            | {f"hidden_{i + 1}": column for i, column in enumerate(self.hidden.T)}
        )

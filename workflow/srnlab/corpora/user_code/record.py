"""The file that holds one block's scores on the user's own measures."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from srnlab.files import explaining_faults


class Curve(BaseModel):
    """A pandas Series that a measure returned."""

    index_name: str
    name: str  # empty if the Series has none
    index: list[int] | list[float] | list[str]
    values: list[float]


Score = bool | float | Curve | None  # None where a measure does not apply


class MeasuredBlock(BaseModel):
    scores: dict[str, dict[int, Score]]  # by measure and seed
    # By measure, how many networks diverged or collapsed while it trained them.
    failed: dict[str, int] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        with explaining_faults(path):
            return cls.model_validate_json(path.read_bytes())

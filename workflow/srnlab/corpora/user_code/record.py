"""The file that holds one block's scores on the user's own measures."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from srnlab.files import explaining_faults

Score = bool | float | None  # None where a measure does not apply


class MeasuredBlock(BaseModel):
    scores: dict[str, dict[int, Score]]  # by measure and seed

    @classmethod
    def read(cls, path: Path) -> Self:
        with explaining_faults(path):
            return cls.model_validate_json(path.read_bytes())

"""The file that holds one block's scores on the user's own measures."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from srnlab.files import explaining_faults


class MeasuredBlock(BaseModel):
    """The scores, with what tells whether they are still current."""

    scores: dict[str, dict[int, bool | float | None]]  # by measure and seed
    reads: dict[str, str]  # the hash of each file of the user's that went into them
    stamp: str  # which their job had among its params

    @classmethod
    def read(cls, path: Path) -> Self:
        with explaining_faults(path):
            return cls.model_validate_json(path.read_bytes())

"""What a running step sees: its settings, and only the files that its rule declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Workspace:
    """`outputs` maps each declared file to the temporary name that the step writes to."""

    settings: Mapping[str, Any]
    fingerprint: str
    inputs: Sequence[Path]
    outputs: Mapping[Path, Path]

    def all_inputs(self, pattern: str) -> list[Path]:
        return [path for path in self.inputs if path.match(pattern)]

    def input(self, pattern: str) -> Path:
        [path] = self.all_inputs(pattern)
        return path

    def declared(self, pattern: str) -> Path:
        [path] = [path for path in self.outputs if path.match(pattern)]
        return path

    def output(self, pattern: str = "*") -> Path:
        return self.outputs[self.declared(pattern)]

    @property
    def seeds(self) -> range:
        """The block of seeds that a training job covers."""
        return range(*self.settings["block"])

"""What a running step sees: its settings, and only the files that its rule declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnlab.errors import InputError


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

    def confirm(self, digest: str) -> None:
        """Check that a user's file still holds what it held when the run was planned."""
        if digest != self.settings["digest"]:
            raise InputError(f"{self.inputs[0]} changed during the run. Start the run again.")

    @property
    def seeds(self) -> range:
        """The block of seeds that a training job covers."""
        return range(*self.settings["block"])

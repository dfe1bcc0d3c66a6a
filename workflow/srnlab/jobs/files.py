"""The files of a running job, under the names that its rule gives them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from srnlab.errors import InputError, unknown
from srnlab.store.checksums import REBUILD, Checksums


class Files:
    """A job's inputs, each checked against its checksum, and temporary names for its outputs."""

    def __init__(
        self,
        inputs: Mapping[str, Sequence[Path]],
        outputs: Mapping[str, Path],
        partial: Mapping[str, Path],
        checksums: Checksums,
    ) -> None:
        self._inputs, self._partial = inputs, partial
        self.final_outputs, self.checksums = outputs, checksums
        self._read: set[Path] = set()

    def inputs(self, name: str) -> list[Path]:
        """Give the files of an input that is a list."""
        return [self.checked(path) for path in self.listed(name)]

    def input(self, name: str) -> Path:
        [path] = self.inputs(name)
        return path

    def listed(self, name: str) -> Sequence[Path]:
        """Give the paths of an input without opening them. Pass one to `checked` to read it."""
        if name not in self._inputs:
            raise InputError(
                f"{unknown('input', name, self._inputs)}. A table's readers are its `read_by` in "
                "the catalogue."
            )
        return self._inputs[name]

    def checked(self, path: Path) -> Path:
        is_new = path not in self._read and self._is_generated(path)
        if is_new and (damage := self.checksums.damage(self.checksums.name_of(path))):
            raise InputError(f"{damage} {REBUILD}")
        self._read.add(path)
        return path

    def output(self, name: str) -> Path:
        """Give the name to write to. The file gets its own name when the job has succeeded."""
        if name not in self._partial:
            raise InputError(f"{name!r} is no output of this rule. Add it to the catalogue.")
        return self._partial[name]

    def outputs(self) -> list[Path]:
        return list(self._partial.values())

    def _is_generated(self, path: Path) -> bool:
        return not path.is_absolute() and path.is_relative_to(self.checksums.project)

    def sources(self) -> dict[str, str]:
        """Give the recorded hash of each generated file that the job has read."""
        names = sorted(self.checksums.name_of(p) for p in self._read if self._is_generated(p))
        return {name: found.sha256 for name in names if (found := self.checksums.get(name))}

    def unread(self) -> list[str]:
        """List the inputs of which the job has opened no file."""
        return [n for n, paths in self._inputs.items() if paths and self._read.isdisjoint(paths)]

    def confirm(self, path: Path, is_as_planned: bool) -> None:
        """Stop unless an input holds what the config said when the run was planned."""
        if not is_as_planned:
            raise InputError(
                f"{path} does not hold what the run was planned with. Run the same command "
                "again. If the file is one of srnlab's cache, delete it first."
            )

"""Whether a file is whole, and whether it belongs with the files that it was made from.

Each output has a record under `data/checksums/`. The records never decide what runs.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from srnlab.errors import InputError
from srnlab.files import sha256, write_json

REBUILD = "Delete or move it, and run the workflow again to rebuild it."


@dataclass(frozen=True)
class Checksum:
    """A file's size and hash when it was written, and the hash of each file that went into it."""

    bytes: int
    sha256: str
    made_from: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, path: Path, made_from: Mapping[str, str] | None = None) -> "Checksum":
        return cls(path.stat().st_size, sha256(path), made_from or {})


@dataclass(frozen=True)
class Checksums:
    """The records of one cache. A file's name is like `data/claims.csv` or `figures/x.png`.

    `project` is the folder in which the workflow ran, and `data` the cache, wherever it lies.
    """

    data: Path
    project: Path
    records_in: Path | None = None  # the real cache, for a job that works in a copy of it

    @classmethod
    def beside(cls, data: Path) -> "Checksums":
        return cls(data, data.parent)

    def name_of(self, path: Path) -> str:
        if path.is_relative_to(self.data):
            return Path("data", path.relative_to(self.data)).as_posix()
        return path.relative_to(self.project).as_posix()

    def path_of(self, name: str) -> Path:
        top, _, rest = name.partition("/")
        return self.data / rest if top == "data" else self.project / name

    def _record(self, name: str) -> Path:
        return (self.records_in or self.data) / "checksums" / f"{name}.json"

    def names(self) -> Iterator[str]:
        folder = (self.records_in or self.data) / "checksums"
        for record in sorted(folder.rglob("[!.]*.json")):
            yield record.relative_to(folder).as_posix().removesuffix(".json")

    def get(self, name: str) -> Checksum | None:
        """Give a file's record. Files of the first release have none, and are taken as whole."""
        try:
            return Checksum(**json.loads(self._record(name).read_text("utf-8")))
        except (OSError, ValueError, TypeError):
            return None

    def is_output(self, path: Path) -> bool:
        """Tell whether the workflow wrote a file, so that it is safe to advise deleting it."""
        path, data = path.resolve(), self.data.resolve()
        return path.is_relative_to(data) and bool(self.get(f"data/{path.relative_to(data)}"))

    def forget(self, name: str) -> None:
        self._record(name).unlink(missing_ok=True)

    def record(self, name: str, checksum: Checksum) -> None:
        write_json(self._record(name), asdict(checksum))

    def damage(self, name: str) -> str | None:
        """Say how an existing file differs from what its job wrote, if it does."""
        written, path = self.get(name), self.path_of(name)
        if written is None or not path.is_file():
            return None
        if (size := path.stat().st_size) != written.bytes:
            return f"{path} has {size} bytes, and had {written.bytes} when it was built."
        if sha256(path) != written.sha256:
            return f"{path} has changed since it was built."
        return None

    def rebuilt_source(self, name: str) -> str | None:
        """Name a file that went into this one, however indirectly, and now holds other results."""
        seen, waiting = {name}, [name]
        while waiting:
            written = self.get(waiting.pop())
            for source, used in written.made_from.items() if written else ():
                now = self.get(source)
                if now and now.sha256 != used:
                    return source
                if source not in seen:
                    seen.add(source)
                    waiting.append(source)
        return None

    def require_one_build(self, path: Path) -> None:
        """Refuse a result that would be shown beside files of a later, unfinished build."""
        if source := self.rebuilt_source(self.name_of(path)):
            raise InputError(
                f"{path} is from an earlier build than {self.path_of(source)}, and the two do not "
                "belong together. Run the workflow without a file target to finish the build."
            )

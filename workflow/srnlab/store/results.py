"""A build's tables, as the report and the results page look at them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from srnlab.store.manifest import Manifest, Reading, read_manifest
from srnlab.store.tables import read_table


@dataclass(frozen=True)
class Results:
    """The files of one build, by names like `data/claims.csv`.

    They are a job's inputs, so a table that an earlier config left behind is never read.
    """

    files: Mapping[str, Path]
    checked: Callable[[Path], Path]
    _tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    def path(self, name: str) -> Path:
        return self.checked(self.files[name])

    def table(self, name: str) -> pd.DataFrame:
        """Give a table by its path under `data`. It is empty if the build has no such table."""
        file = f"data/{name}.csv"
        if file not in self._tables:
            self._tables[file] = (
                read_table(self.path(file)) if file in self.files else pd.DataFrame()
            )
        return self._tables[file]

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(self.path("data/manifest.json"))

    @property
    def claims(self) -> pd.DataFrame:
        return self.table("claims")

    def readings(self, kind: str) -> list[Reading]:
        return [reading for reading in self.manifest.studies if reading.kind == kind]

    def tables_named(self, name: str) -> dict[str, pd.DataFrame]:
        """Give every table of this name, by the folder under `data` that it lies in."""
        paths = (Path(file).relative_to("data") for file in self.files if file.startswith("data/"))
        folders = [path.parent.as_posix() for path in paths if path.name == f"{name}.csv"]
        return {folder: self.table(f"{folder}/{name}") for folder in folders}

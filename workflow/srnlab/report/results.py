"""A build's tables, as the report and the results page look at them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from srnlab.store.files import read_json
from srnlab.store.tables import read_table

PAPERS = {"kirov_frank": "Kirov & Frank (2012)", "harris_elman": "Harris & Elman (1989)"}


@dataclass(frozen=True)
class Results:
    """`files` are a job's inputs, so a table that an old config left behind is never read."""

    files: Sequence[Path]

    def table(self, name: str) -> pd.DataFrame:
        """By its path under `data`. Empty if the build has no such table."""
        path = Path("data", f"{name}.csv")
        return read_table(path) if path in self.files else pd.DataFrame()

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return read_json(Path("data/manifest.json"))

    @cached_property
    def claims(self) -> pd.DataFrame:
        return self.table("claims")

    def studies(self, paper: str) -> list[dict[str, Any]]:
        """With `settings` as a dict of (value, source, note), and the names of `fitted` ones."""
        return [
            {
                "name": study["name"],
                "folder": f"{paper}/{study['name']}",
                "settings": {key: rest for key, *rest in study["settings"]},
                "fitted": [key for key, _, source, _ in study["settings"] if source == "fitted"],
            }
            for study in self.manifest["studies"]
            if study["paper"] == paper
        ]

    def reading_of(self, figure: str) -> dict[str, Any] | None:
        """None for a figure that belongs to no reading, like an idealized machine's."""
        readings = (study for paper in PAPERS for study in self.studies(paper))
        return next((r for r in readings if figure.startswith(f"figures/{r['folder']}/")), None)

    def figures(self, *folders: str) -> list[list[Any]]:
        """The captions in these folders, grouped so that a figure's readings stand together."""
        tables = [table for table in (self.table(f"{f}/captions") for f in folders) if len(table)]
        if not tables:
            return []
        rows = pd.concat(tables, ignore_index=True)
        name = rows.file.str.rpartition("/")[2]
        numbered = name.str.match(r"table\d|fig\d")
        # Tables, then figures by number, then the rest in the order in which they were drawn.
        order = pd.DataFrame(
            {
                "rest": ~numbered,
                "figure": name.str.startswith("fig"),
                "name": name.where(numbered, ""),
                "first": pd.factorize(name)[0],
            }
        )
        ordered = rows.loc[order.sort_values(list(order), kind="stable").index]
        return [list(group.itertuples()) for _, group in ordered.groupby(name, sort=False)]

    @property
    def method_checks(self) -> dict[str, pd.DataFrame]:
        paths = [path for path in self.files if path.name == "method_checks.csv"]
        return {path.parent.name: read_table(path) for path in paths}

"""Declaring a study's tables and figures, once. Rules and jobs both read the declaration.

Snakemake loads every catalogue at each start, so this imports nothing heavy.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Summary(NamedTuple):
    """The table `<name>_summary.csv`: the mean of `values` over networks, within each of `by`.

    `by` and the others are column names with spaces between. Columns that are `kept` go last.
    """

    by: str
    values: str
    kept: str = ""
    read_by: str = ""


class Table(NamedTuple):
    """One file of results. `read_by` names its readers: `claims`, `figures` or `report`.

    Each block of seeds is measured for its rows, unless it is `derived` from other tables. A
    paper's table names the `stage` that measures it.
    """

    file: str
    read_by: str = ""
    summary: Summary | None = None
    derived: bool = False
    stage: str = ""

    @property
    def name(self) -> str:
        return self.file.partition(".")[0]


class Catalogue(NamedTuple):
    """The tables in one `folder` under `data/`, and the figures in the same under `figures/`."""

    folder: str  # with the wildcards of its rules
    tables: Sequence[Table]
    figures: Sequence[str] = ()  # which one job draws

    def _readers(self) -> Iterator[tuple[str, str]]:
        for table in self.tables:
            yield table.file, table.read_by
            if table.summary:
                yield f"{table.name}_summary.csv", table.summary.read_by

    def files(self, read_by: str | None = None) -> dict[str, str]:
        """Give all the tables as a rule's outputs, or those of one reader as its inputs."""
        return {
            file.partition(".")[0]: f"data/{self.folder}/{file}"
            for file, readers in self._readers()
            if read_by is None or read_by in readers.split()
        }

    def measured(self, read_by: str | None = None) -> list[str]:
        """Name the tables that each block of seeds gives, or those of them that have a reader."""
        wanted = self.files(read_by)
        return [table.name for table in self.tables if not table.derived and table.name in wanted]

    def of_stage(self, stage: str, folder: str) -> dict[str, str]:
        """Give the tables that a stage measures as its rule's outputs, for one block of seeds."""
        return {
            table.name: f"data/{self.folder}/blocks/{folder}/{table.name}.parquet"
            for table in self.tables
            if table.stage == stage
        }

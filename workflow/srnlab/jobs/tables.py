"""Reading a step's input tables and writing its outputs, by name."""

from collections.abc import Mapping
from functools import cache
from typing import Protocol

import pandas as pd

from srnlab.jobs.workspace import Workspace
from srnlab.store.tables import read_bundled, read_table, write_table


class Tables(Protocol):
    """Gives the table of a name."""

    def __call__(self, name: str, /) -> pd.DataFrame: ...


def input_tables(job: Workspace) -> Tables:
    return cache(lambda name: read_table(job.input(f"{name}.*")))


def write_tables(job: Workspace, frames: Mapping[str, pd.DataFrame]) -> None:
    for name, frame in frames.items():
        write_table(job.output(f"{name}.*"), frame)


def gather(job: Workspace, name: str) -> pd.DataFrame:
    """One table from all the blocks, without the seeds that only fill up the last block."""
    parts = [read_bundled(path, name) for path in job.all_inputs("*.zip")]
    frame = pd.concat(parts, ignore_index=True)
    return frame[frame.seed < job.settings["seeds"]].reset_index(drop=True)

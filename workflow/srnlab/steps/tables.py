"""Reading a step's input tables and writing its output tables, by name."""

from collections.abc import Mapping
from functools import cache

import pandas as pd

from srnlab.steps.files import Files
from srnlab.store.tables import Tables, bundled_names, read_bundled, read_table, write_table


def input_tables(files: Files) -> Tables:
    return cache(lambda name: read_table(files.input(name)))


def write_tables(files: Files, frames: Mapping[str, pd.DataFrame]) -> None:
    for name, frame in frames.items():
        write_table(files.output(name), frame)


def gather(files: Files, name: str, seeds: int) -> pd.DataFrame:
    """Join one table of the input `blocks`, without the seeds that only fill up the last block."""
    paths = [path for path in files.inputs("blocks") if name in bundled_names(path)]
    if not paths:
        return pd.DataFrame({"seed": []}, dtype=int)
    frame = pd.concat([read_bundled(path, name) for path in paths], ignore_index=True)
    return frame[frame.seed < seeds].reset_index(drop=True)

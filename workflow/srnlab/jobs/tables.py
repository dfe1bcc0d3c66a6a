"""Reading a job's input tables and writing its output tables, by name."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from srnlab.analysis.intervals import summarise, summarise_columns
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.store.catalogue import Catalogue
from srnlab.store.tables import Tables, bundled_names, read_bundled, read_table, write_table


def input_tables(files: Files) -> Tables:
    return Tables({}, lambda name: read_table(files.input(name)))


def write_tables(files: Files, frames: Mapping[str, pd.DataFrame]) -> None:
    for name, frame in frames.items():
        write_table(files.output(name), frame)


def _names_in(block: Path) -> list[str]:
    """A file of a block holds one table, or as a zip several."""
    return bundled_names(block) if block.suffix == ".zip" else [block.stem]


def _read_part(block: Path, name: str) -> pd.DataFrame:
    return read_bundled(block, name) if block.suffix == ".zip" else read_table(block)


def gather(files: Files, name: str, seeds: int) -> pd.DataFrame:
    """Join one table of the input `blocks`, without the seeds that only fill up the last block."""
    paths = [path for path in files.inputs("blocks") if name in _names_in(path)]
    if not paths:
        return pd.DataFrame({"seed": []}, dtype=int)
    frame = pd.concat([_read_part(path, name) for path in paths], ignore_index=True)
    return frame[frame.seed < seeds].reset_index(drop=True)


def gathered(files: Files, catalogue: Catalogue, seeds: int) -> dict[str, pd.DataFrame]:
    """Join every table that the blocks were measured for. Catalogue and blocks must agree."""
    declared = catalogue.measured()
    found = {name for path in files.inputs("blocks") for name in _names_in(path)}
    if misfits := found.symmetric_difference(declared):
        name = min(misfits)
        problem = "is not in the catalogue" if name in found else "is declared, but not measured"
        raise InputError(f"the table {name!r} of {catalogue.folder} {problem}")
    return {name: gather(files, name, seeds) for name in declared}


def summaries(made: Mapping[str, pd.DataFrame], catalogue: Catalogue) -> dict[str, pd.DataFrame]:
    """Make each summary that the catalogue declares."""
    found = {}
    for table in catalogue.tables:
        if table.summary is None:
            continue
        by, values, kept = (columns.split() for columns in table.summary[:3])
        if len(values) == 1:
            rows = summarise(made[table.name], [*by, *kept], values[0])
        else:
            rows = summarise_columns(made[table.name], [*by, *kept], values)
        found[f"{table.name}_summary"] = rows[[*rows.columns.drop(kept), *kept]]
    return found

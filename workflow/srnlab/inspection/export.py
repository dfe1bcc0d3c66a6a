"""Writing cached tables as CSV files for other programs. Nothing is ever overwritten."""

from pathlib import Path

import pandas as pd

from srnlab.errors import InputError
from srnlab.files import replacing
from srnlab.inspection.files import file_tables, is_outdated
from srnlab.store.tables import write_csv

_BOOKKEEPING = {"blocks", "checksums", "logs", "receipts"}  # results repeat what they hold


def _refuse_existing(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} exists already. Delete it, or choose another name.")


def write_new_csv(path: Path, frame: pd.DataFrame) -> None:
    _refuse_existing(path)
    with replacing(path) as partial, partial.open("wb") as stream:
        write_csv(frame, stream)


def export_folder(folder: Path, output: Path, data: Path) -> tuple[int, list[Path]]:
    """Write each table and block of networks below a folder, in its layout.

    Give their number, and the tables that are left out because they are outdated.
    """
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".csv", ".parquet", ".npz") and not path.name.startswith(".")
        if _BOOKKEEPING.isdisjoint(path.relative_to(folder).parts)
    ]
    if not files:
        raise InputError(f"{folder} holds no table")
    outdated = [path for path in files if is_outdated(path, data)]
    copies = {
        path: output / path.relative_to(folder).with_suffix(".csv")
        for path in files
        if path not in outdated
    }
    if output.resolve().is_relative_to(data.resolve()):
        raise InputError(f"{output} lies in the cache. Choose a folder outside it.")
    for copy in copies.values():
        _refuse_existing(copy)
    for path, copy in copies.items():
        write_new_csv(copy, next(iter(file_tables(path, data).values())))
    return len(copies), outdated

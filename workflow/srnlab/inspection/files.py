"""Any cached file as tables."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis.learning import learning_curves
from srnlab.errors import InputError
from srnlab.files import UnreadableError, explaining_faults, read_json
from srnlab.store.cache import find_table
from srnlab.store.checksums import Checksums
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import bundled_names, read_bundled, read_table


def _weights(block: Block) -> pd.DataFrame:
    """List a block's weights, one a row, with units counted from 1 as in R and MATLAB."""
    parts = []
    for each in block.outcomes:
        for name, array in each.network.arrays.items():
            matrix = array.astype(float)
            to_unit, from_unit = np.indices((len(matrix), matrix[0].size)).reshape(2, -1) + 1
            columns = {"seed": each.seed, "epochs": each.epochs, "array": name, "to_unit": to_unit}
            parts.append(pd.DataFrame(columns | {"from_unit": from_unit, "value": matrix.ravel()}))
    return pd.concat(parts, ignore_index=True)


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{key}.{name}" if key else str(name))
    else:
        yield key, str(value)


def _network_tables(block: Block) -> dict[str, pd.DataFrame]:
    first = block.outcomes[0].network
    described = {
        "network": first,
        "inputs": " ".join(first.inputs),
        "outputs": " ".join(first.outputs),
    }
    described |= {"fingerprint": block.fingerprint, **block.settings}
    rows = [(each.seed, each.status, each.epochs) for each in block.outcomes]
    return {
        "weights": _weights(block),
        "networks": pd.DataFrame(rows, columns=["seed", "status", "epochs"]),
        "curves": learning_curves(block.outcomes),
        "settings": pd.DataFrame({"name": list(described), "value": map(str, described.values())}),
    }


def find_file(name: str, data: Path) -> Path:
    """Find a file by its path, or by a table's name as `srnlab.table` takes it."""
    path = next((p for p in (Path(name), data / name) if p.is_file()), None)
    return path or find_table(name, data)


def is_outdated(path: Path, data: Path) -> bool:
    """Tell whether a result was made from files that a later run has replaced.

    Networks never are, since their folder is named for what they were trained with.
    """
    checksums = Checksums.beside(data.resolve())
    if path.suffix == ".npz" or not checksums.is_output(path):
        return False
    return checksums.rebuilt_source(checksums.name_of(path.resolve())) is not None


def file_tables(path: Path, data: Path) -> dict[str, pd.DataFrame]:
    try:
        return _tables_in(path)
    except UnreadableError as error:
        if Checksums.beside(data).is_output(path):
            raise
        raise InputError(
            f"{path} is not a file of the cache, and cannot be read like one ({error.__cause__})."
        ) from None


def _tables_in(path: Path) -> dict[str, pd.DataFrame]:
    if path.suffix in (".csv", ".parquet"):
        return {path.stem: read_table(path)}
    if path.suffix == ".zip":
        return {part: read_bundled(path, part) for part in bundled_names(path)}
    if path.suffix == ".npz":
        return _network_tables(read_block(path))
    if path.suffix == ".json":
        return {path.stem: pd.DataFrame(_leaves(read_json(path)), columns=["key", "value"])}
    if path.suffix in (".txt", ".log", ".yaml"):
        with explaining_faults(path):
            return {path.stem: pd.DataFrame({"line": path.read_text("utf-8").splitlines()})}
    raise InputError(f"{path} holds no table. Open it in a viewer for {path.suffix} files.")


def column_summary(frame: pd.DataFrame) -> pd.DataFrame:
    def values(column: pd.Series) -> str:
        if column.dtype.kind in "iuf":
            return f"{column.min():.4g} to {column.max():.4g}, mean {column.mean():.4g}"
        distinct = column.astype(str).unique()
        return f"{len(distinct)} distinct: {', '.join(distinct[:5])}"[:90]

    rows = [
        (name, column.isna().sum(), values(column) if len(column) else "")
        for name, column in frame.items()
    ]
    return pd.DataFrame(rows, columns=["column", "missing", "values"])

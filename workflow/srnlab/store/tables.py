"""Tables as CSV or Parquet, and several at once as a zip of Parquet files.

Text in a CSV file is always quoted and numbers never are, so `007` and `NA` come back as
they went in.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from srnlab.store.cells import RISKY, guard, unguard
from srnlab.store.files import reading

_FIELD = re.compile(r'(?:^|,)("(?:[^"]|"")*"|[^,]*)')


def _is_text(column: pd.Series) -> bool:
    return pd.api.types.is_string_dtype(column.dtype)


def write_csv(frame: pd.DataFrame, target: Path | BinaryIO) -> None:
    columns = {}
    for name, column in frame.items():
        if _is_text(column):
            column = column.fillna("").astype(str)
            column = column.mask(column.str.contains(RISKY), "'" + column)
        columns[guard(str(name))] = pa.array(column, from_pandas=True)
    plain_header = not any(re.search('[",\r\n]', name) for name in columns)
    options = pyarrow.csv.WriteOptions(quoting_header="none" if plain_header else "needed")
    pyarrow.csv.write_csv(pa.table(columns), target, options)


def _read_csv(path: Path) -> pd.DataFrame:
    with path.open(encoding="utf-8") as file:
        _, first_row = file.readline(), file.readline().rstrip("\n")
    quoted = [field.startswith('"') for field in _FIELD.findall(first_row)]
    names = pd.read_csv(path, nrows=0).columns
    if not first_row:
        return pd.DataFrame(columns=names.map(unguard), dtype=float)
    text = [name for name, is_quoted in zip(names, quoted, strict=True) if is_quoted]
    frame = pd.read_csv(
        path,
        dtype=dict.fromkeys(text, str),
        keep_default_na=False,
        na_values={name: [""] for name in names if name not in text},
        float_precision="round_trip",
    )
    for name in text:
        guarded = frame[name].str.startswith("'")
        if guarded.any():
            frame[name] = frame[name].map(unguard)
    return frame.rename(columns=unguard)


def read_table(path: Path) -> pd.DataFrame:
    with reading(path):
        return pd.read_parquet(path) if path.suffix == ".parquet" else _read_csv(path)


def write_table(path: Path, frame: pd.DataFrame) -> None:
    if path.suffix == ".parquet":
        frame.to_parquet(path, index=False)
    else:
        write_csv(frame, path)


def write_bundle(path: Path, frames: Mapping[str, pd.DataFrame]) -> None:
    with zipfile.ZipFile(path, "w") as bundle:
        for name, frame in frames.items():
            # A bare ZipInfo has a fixed date, which keeps the bytes the same.
            bundle.writestr(zipfile.ZipInfo(f"{name}.parquet"), frame.to_parquet(index=False))


def bundled_names(path: Path) -> list[str]:
    with reading(path), zipfile.ZipFile(path) as bundle:
        return [name.removesuffix(".parquet") for name in bundle.namelist()]


def read_bundled(path: Path, name: str) -> pd.DataFrame:
    with reading(path), zipfile.ZipFile(path) as bundle:
        return pd.read_parquet(io.BytesIO(bundle.read(f"{name}.parquet")))

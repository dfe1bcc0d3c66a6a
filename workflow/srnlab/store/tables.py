"""Tables as CSV or Parquet, and several at once as a zip of Parquet files.

Text in a CSV file is always quoted and numbers never are, so `007` and `NA` come back as
they went in.
"""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO, TextIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from srnlab.errors import InputError, unknown
from srnlab.files import explaining_faults
from srnlab.store.cells import guard, unguard


class Tables:
    """Gives the table of a name: from those at hand, or else from a `source` that reads it."""

    def __init__(
        self,
        at_hand: Mapping[str, pd.DataFrame],
        source: Callable[[str], pd.DataFrame] | None = None,
    ) -> None:
        self._at_hand, self._source = dict(at_hand), source

    def __call__(self, name: str) -> pd.DataFrame:
        if name not in self._at_hand:
            if self._source is None:
                raise InputError(unknown("table", name, self._at_hand))
            self._at_hand[name] = self._source(name)
        return self._at_hand[name]


_ROWS_AT_ONCE = 100_000
_FIELD = re.compile(r'(?:^|,)("(?:[^"]|"")*"|[^,]*)')


def _quoted(text: str) -> str:
    return '"' + guard(text).replace('"', '""') + '"'


def _fields(column: pd.Series) -> pa.Array:
    """Turn a column into CSV fields. A whole float keeps its `.0`, to be read as a float."""
    if pd.api.types.is_string_dtype(column.dtype):
        codes, texts = pd.factorize(column.fillna(""))
        return pa.array([_quoted(str(text)) for text in texts], pa.string()).take(codes)
    fields = pa.array(column, from_pandas=True).cast(pa.string())
    if pd.api.types.is_float_dtype(column.dtype):
        fields = pc.replace_substring_regex(fields, r"^(-?\d+)$", r"\1.0")
    return fields.fill_null("")


def write_csv(frame: pd.DataFrame, file: BinaryIO, has_header: bool = True) -> None:
    names = [name if re.fullmatch(r"\w+", name) else _quoted(name) for name in map(str, frame)]
    if has_header:
        file.write(",".join(names).encode() + b"\n")
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        columns = [
            _fields(column) for _, column in frame.iloc[start : start + _ROWS_AT_ONCE].items()
        ]
        file.write(
            "\n".join(pc.binary_join_element_wise(*columns, ",").to_pylist()).encode() + b"\n"
        )


def _next_row(file: TextIO) -> str:
    """Read a row as it is written. It goes on past a line's end while a quote is open."""
    row = ""
    for line in file:
        row += line
        if row.count('"') % 2 == 0:
            break
    return row.rstrip("\r\n")


def _read_csv(path: Path) -> pd.DataFrame:
    with path.open(encoding="utf-8", newline="") as file:
        _, first_row = _next_row(file), _next_row(file)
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
    )
    for name in text:
        guarded = frame[name].str.startswith("'")
        if guarded.any():
            frame[name] = frame[name].map(unguard)
    return frame.rename(columns=unguard)


def read_table(path: Path) -> pd.DataFrame:
    with explaining_faults(path):
        return pd.read_parquet(path) if path.suffix == ".parquet" else _read_csv(path)


def write_table(path: Path, frame: pd.DataFrame) -> None:
    if path.suffix == ".parquet":
        frame.to_parquet(path, index=False)
    else:
        with path.open("wb") as file:
            write_csv(frame, file)


def write_bundle(path: Path, frames: Mapping[str, pd.DataFrame]) -> None:
    with zipfile.ZipFile(path, "w") as bundle:
        for name, frame in frames.items():
            # A bare ZipInfo has a fixed date, which keeps the bytes the same.
            bundle.writestr(zipfile.ZipInfo(f"{name}.parquet"), frame.to_parquet(index=False))


def bundled_names(path: Path) -> list[str]:
    with explaining_faults(path), zipfile.ZipFile(path) as bundle:
        return [name.removesuffix(".parquet") for name in bundle.namelist()]


def read_bundled(path: Path, name: str) -> pd.DataFrame:
    with explaining_faults(path), zipfile.ZipFile(path) as bundle:
        return pd.read_parquet(io.BytesIO(bundle.read(f"{name}.parquet")))

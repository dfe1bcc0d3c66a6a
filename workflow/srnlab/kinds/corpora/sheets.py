"""The cells of a CSV file or a workbook, from the header row down."""

import csv
import difflib
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from srnlab.config.text import decode, read_bytes
from srnlab.errors import InputError, unknown

MAX_BYTES = 20_000_000
MAX_ROWS = 500_000
COLUMNS = ("input", "target", "weight", "legal")
_MAX_UNPACKED = 10 * MAX_BYTES
_HEADER_WITHIN = 100  # rows
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))

Cells = Sequence[object]


@dataclass(frozen=True)
class Sheet:
    """The known columns' cells of each row, by the row's number as a spreadsheet shows it."""

    path: Path
    rows: dict[int, dict[str, object]]
    delimiter: str | None

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, row {row}: {problem}")


def _tidy(cell: object) -> object:
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell).translate(_INVISIBLE).strip()
    return "" if cell is None else cell


def _names(cells: Cells) -> list[str]:
    return [str(_tidy(cell)).lower() for cell in cells]


def _is_header(cells: Cells) -> bool:
    return {"input", "target"} <= set(_names(cells))


def _columns(header: Cells, where: str) -> dict[str, int]:
    names = _names(header)
    for name in names:
        if name in COLUMNS and names.count(name) > 1:
            raise InputError(f"{where}: there are two columns called {name}. Delete or rename one.")
        # Ignoring a misspelt optional column would silently train on something else.
        for meant in set(difflib.get_close_matches(name, COLUMNS, cutoff=0.75)) - set(names):
            raise InputError(f"{where}: rename the column {name!r}, to {meant!r} if that is meant")
    return {name: names.index(name) for name in COLUMNS if name in names}


def _from_rows(path: Path, rows: Iterable[Cells], delimiter: str | None) -> Sheet | None:
    numbered = enumerate(rows, 1)
    found = next((row for row in islice(numbered, _HEADER_WITHIN) if _is_header(row[1])), None)
    if found is None:
        return None
    columns, names = _columns(found[1], f"{path}, row {found[0]}"), _names(found[1])
    width = max(number for number, name in enumerate(names, 1) if name)
    sheet = Sheet(path, {}, delimiter)
    for number, raw in numbered:
        cells = [*map(_tidy, raw), *[""] * width]
        if all(cell == "" for cell in cells) or _names(cells[:width]) == names[:width]:
            continue
        if delimiter and any(cell != "" for cell in cells[width:]):
            raise sheet.error(
                number,
                f"it has more cells than the header. Put quotes around a cell that contains "
                f"{delimiter!r}, or give the extra column a name.",
            )
        if len(sheet.rows) == MAX_ROWS:
            raise sheet.error(number, f"the table is over the limit of {MAX_ROWS:,} rows")
        sheet.rows[number] = {name: cells[column] for name, column in columns.items()}
    return sheet


def _csv_sheets(path: Path, text: str) -> Iterator[Sheet | None]:
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            yield _from_rows(path, rows, delimiter)
        except csv.Error as error:
            raise InputError(
                f"{path}: not readable as CSV ({error}). Is a quote left open?"
            ) from None


def _workbook_sheets(path: Path, content: bytes, name: str | None) -> list[Sheet | None]:
    import openpyxl  # slow to import, and most runs have no workbook

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > _MAX_UNPACKED
        ):
            raise InputError(f"{path}: it unpacks past the limit of {_MAX_UNPACKED // 10**6} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        if name is not None and name not in book.sheetnames:
            raise InputError(f"{path}: {unknown('sheet', name, book.sheetnames)}")
        tables = {}
        for page in [book[name]] if name else book.worksheets:
            page.reset_dimensions()  # some programs record a wrong size, which would cut rows off
            if sheet := _from_rows(path, page.iter_rows(values_only=True), None):
                tables[page.title] = sheet
    except InputError:
        raise
    except Exception as error:  # zip, XML and openpyxl each have their own
        raise InputError(
            f"{path}: not a readable workbook ({error}). Save it as xlsx or CSV."
        ) from None
    if len(tables) > 1:
        raise InputError(
            f"{path}: the sheets {', '.join(tables)} all hold a table. Pick one with `sheet:`"
        )
    return list(tables.values())


def read_sheet(path: Path, encoding: str | None = None, sheet_name: str | None = None) -> Sheet:
    content = read_bytes(path, MAX_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: this is an old or encrypted Excel file. Save it as xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        sheets: Iterable[Sheet | None] = _workbook_sheets(path, content, sheet_name)
    elif (text := decode(content, path, encoding)).strip():
        sheets = _csv_sheets(path, text)
    else:
        raise InputError(
            f"{path}: the file is empty. Row 1 should be `input,target`, then examples."
        )
    sheet = next(filter(None, sheets), None)
    if sheet is None:
        raise InputError(
            f"{path}: none of the first {_HEADER_WITHIN} rows has the column names `input` and "
            "`target`. Add them as row 1, between commas, semicolons or tabs."
        )
    if not sheet.rows:
        raise InputError(f"{path}: there are no examples under the header. Add one in each row.")
    return sheet

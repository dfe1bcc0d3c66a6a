"""The rows of cells in a CSV file or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnlab.config.text import decode, read_bytes
from srnlab.errors import InputError, unknown

MAX_BYTES = 20_000_000
ZIP_FILE, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
_MAX_UNPACKED = 10 * MAX_BYTES
_MOST_COLUMNS = 1_024  # of a workbook, whose formatting can reach 16,384
_LONE_QUOTE = re.compile(r'(?:^|[\t\r\n])"(?:\s|$)')

_COMMENT = "\0"  # stands for a comment's line, so that later rows keep their numbers

Cells = Sequence[object]


@dataclass(frozen=True)
class Unusable:
    """A cell that has no value. That matters only if its column is used."""

    problem: str


@dataclass(frozen=True)
class Page:
    """One way to see a file as rows: a sheet of a workbook, or text split at one delimiter."""

    rows: Iterator[Cells]
    delimiter: str | None = None
    title: str = ""
    comment: str | None = None  # of a workbook, whose rows come as they are

    def numbered(self) -> Iterator[tuple[int, Cells]]:
        """Give each row that is no comment, with its number as a spreadsheet shows it."""
        marks = (_COMMENT, self.comment or _COMMENT)
        for number, cells in enumerate(self.rows, 1):
            if not (cells and str(cells[0]).lstrip().startswith(marks)):
                yield number, cells


def _is_well_quoted(lines: Sequence[str], delimiter: str) -> bool:
    text = re.sub(rf'" +(?={delimiter}|[\r\n]|$)', '"', "".join(lines))  # padding does no harm
    rows = csv.reader(
        io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return all(row is not None for row in rows)
    except csv.Error:
        return False


def _csv_rows(text: str, delimiter: str, keep_spaces: bool) -> Iterator[Cells]:
    if keep_spaces:  # but not those around quotes
        text = re.sub(rf'(?<={delimiter}) +(?=")|(?<=") +(?={delimiter}|[\r\n]|$)', "", text)
    lines, used = list(io.StringIO(text, "")), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=not keep_spaces)
    for cells in reader:
        own, used = lines[used : reader.line_num], reader.line_num
        if any('"' in line for line in own) and not _is_well_quoted(own, delimiter):
            problem = (
                'a cell starts with a quote (") and does not end with it. Close its quote. A quote '
                'that is a symbol is doubled, inside quotes around the cell: """ a """'
            )
            yield [Unusable(problem)] * len(cells)
        else:
            yield cells


def _csv_pages(text: str, keep_spaces: bool) -> Iterator[Page]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    # Programs that write tokens between tabs often quote nothing, so a quote is a token.
    may_be_unquoted = "\t" in text and '"' in text and not keep_spaces
    if may_be_unquoted and (_LONE_QUOTE.search(text) or not _is_well_quoted([text], "\t")):
        yield Page(csv.reader(io.StringIO(text, ""), "excel-tab", quoting=csv.QUOTE_NONE), "\t")
    for delimiter in ",;\t":
        yield Page(_csv_rows(text, delimiter, keep_spaces), delimiter)


@contextmanager
def _explaining_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zip, XML and openpyxl each have their own
        raise InputError(
            f"{path}: not a readable workbook ({error}). Save it as xlsx or CSV."
        ) from None


def _value(cell: Any, as_written: Any) -> object:
    from openpyxl.utils.escape import unescape

    if cell.data_type == "e":
        return Unusable(f"cell {cell.coordinate} holds the error {cell.value}. Mend its formula.")
    if as_written.data_type == "f" and cell.value is None and cell.data_type == "n":
        return Unusable(
            f"cell {as_written.coordinate} is a formula with no stored value. Open the workbook "
            "in a spreadsheet and save it, or paste values."
        )
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value


def _workbook_rows(path: Path, values: Any, formulas: Any) -> Iterator[Cells]:
    with _explaining_workbook(path):
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
        for cells, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
            pairs = list(zip(cells[:_MOST_COLUMNS], written, strict=False))
            is_blank = all(cell.value is None for _, cell in pairs)
            yield [] if is_blank else [_value(*pair) for pair in pairs]


def _workbook_pages(
    path: Path, content: bytes, name: str | None, comment: str | None
) -> list[Page]:
    import openpyxl  # slow to import, and most runs have no workbook

    with _explaining_workbook(path):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > _MAX_UNPACKED:
            raise InputError(f"{path}: it unpacks past the limit of {_MAX_UNPACKED // 10**6} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
    if name is not None and name not in values.sheetnames:
        raise InputError(f"{path}: {unknown('sheet', name, values.sheetnames)}")
    titles = [name] if name else [sheet.title for sheet in values.worksheets]
    return [Page(_workbook_rows(path, values[t], formulas[t]), None, t, comment) for t in titles]


def pages(
    path: Path,
    encoding: str | None,
    sheet: str | None = None,
    keep_spaces: bool = False,
    comment: str | None = None,
) -> Iterator[Page]:
    """Give each sheet of a workbook, or text under each delimiter that it might have."""
    content = read_bytes(path, MAX_BYTES)
    if content.startswith(OLD_EXCEL):
        raise InputError(f"{path}: this is an old or encrypted Excel file. Save it as xlsx or CSV.")
    if content.startswith(ZIP_FILE):
        return iter(_workbook_pages(path, content, sheet, comment))
    if not (text := decode(content, path, encoding)).strip():
        raise InputError(f"{path}: the file is empty.")
    if comment:
        text = re.sub(rf"(?<![^\r\n]) *{re.escape(comment)}[^\r\n]*", _COMMENT, text)
    return _csv_pages(text, keep_spaces)

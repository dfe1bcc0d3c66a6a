"""The rows of cells in a CSV file, a workbook or a file of JSON Lines."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from srnlab.config.text import decode, read_bytes
from srnlab.corpora.parsing.cells import Unusable, words_of
from srnlab.corpora.parsing.returned import MAX_BYTES, Parsable, Returned
from srnlab.errors import InputError, unknown

JSON_LINES = (".jsonl", ".ndjson")
ZIP_FILE, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
CALL_EXAMPLE = '`{call: "mine.py:read"}` (see docs/own-paper.md)'
OR_CALL = f"Or read it with a function of your own: {CALL_EXAMPLE}."
_MAX_UNPACKED = 10 * MAX_BYTES
_MOST_COLUMNS = 1_024  # of a workbook, whose formatting can reach 16,384
_LONE_QUOTE = re.compile(r'(?:^|[\t\r\n])"(?:\s|$)')

Cells = Sequence[object]


_OPEN_QUOTE = Unusable(
    'a cell starts with a quote (") and does not end with it. Close its quote. A quote that is a '
    'symbol is doubled, inside quotes around the cell: """ a """'
)


class Marked(list[object]):
    """A row that begins with the mark of a comment."""


@dataclass(frozen=True)
class Page:
    """One way to see a file as rows: a sheet of a workbook, or text split at one delimiter."""

    rows: Iterator[Cells]
    delimiter: str | None = None
    title: str = ""
    unit: str = "row"  # or "record", in JSON Lines and DataFrames

    def numbered(self) -> Iterator[tuple[int, Cells]]:
        """Give each row with its number as a spreadsheet shows it. Records' keys get the 0."""
        return enumerate(self.rows, 0 if self.unit == "record" else 1)


def content_of(path: Parsable) -> bytes:
    if not isinstance(path, Returned):
        return read_bytes(path, MAX_BYTES)
    if not isinstance(path.content, bytes):
        raise InputError(f"{path}: a DataFrame takes no `pattern`. Choose with `columns`.")
    return path.content


def text_of(content: bytes, path: Parsable, encoding: str | None) -> str:
    text = decode(content, path, encoding)
    if "\0" in text:
        raise InputError(f"{path}: this is no text. Unpack it, or save it as UTF-8 text. {OR_CALL}")
    if not text.strip():
        raise InputError(f"{path}: the file is empty.")
    return text


def _is_well_quoted(lines: Sequence[str], delimiter: str) -> bool:
    text = re.sub(rf'" +(?={delimiter}|[\r\n]|$)', '"', "".join(lines))  # padding does no harm
    rows = csv.reader(
        io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return all(row is not None for row in rows)
    except csv.Error:
        return False


def _csv_rows(text: str, comment: str | None, **dialect: Any) -> Iterator[Cells]:
    lines, first = list(io.StringIO(text, "")), 0
    while first < len(lines):
        is_marked = comment is not None and lines[first].lstrip(" ").startswith(comment)
        end = first + 1 if is_marked else len(lines)  # a comment's open quote must swallow nothing
        reader = csv.reader((lines[number] for number in range(first, end)), **dialect)
        cells = next(reader)
        used = lines[first : first + reader.line_num]
        first += reader.line_num
        has_quotes = "quoting" not in dialect and any('"' in line for line in used)
        if is_marked:
            yield Marked(cells)
        elif has_quotes and not _is_well_quoted(used, dialect["delimiter"]):
            yield [_OPEN_QUOTE] * len(cells)
        else:
            yield cells


def _csv_pages(text: str, comment: str | None, keep_spaces: bool) -> Iterator[Page]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    # Programs that write tokens between tabs often quote nothing, so a quote is a token.
    may_be_unquoted = "\t" in text and '"' in text and not keep_spaces
    if may_be_unquoted and (_LONE_QUOTE.search(text) or not _is_well_quoted([text], "\t")):
        yield Page(_csv_rows(text, comment, delimiter="\t", quoting=csv.QUOTE_NONE), "\t")
    for delimiter in ",;\t":
        around_quotes = rf'(?<={delimiter}) +(?=")|(?<=") +(?={delimiter}|[\r\n]|$)'
        trimmed = re.sub(around_quotes, "", text) if keep_spaces else text
        rows = _csv_rows(trimmed, comment, delimiter=delimiter, skipinitialspace=not keep_spaces)
        yield Page(rows, delimiter)


def _json_cell(value: object) -> object:
    if value is None:
        return Unusable("a key that is read is missing or null. Fill it in, or delete the line.")
    return words_of(value) if isinstance(value, list | dict) else value


def _json_page(path: Parsable, text: str) -> Page:
    import pandas as pd  # slow to import, and most runs have no JSON

    try:
        table = pd.read_json(io.StringIO(text, None), lines=True, dtype=False, precise_float=True)
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not every line is one JSON object ({error})") from None
    records = table.astype(object).where(table.notna(), None).to_numpy()
    rows = [list(table), *([_json_cell(value) for value in record] for record in records)]
    return Page(iter(rows), unit="record")


@contextmanager
def _explaining_workbook(path: Parsable) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zip, XML and openpyxl each have their own
        raise InputError(
            f"{path}: not a readable workbook ({error}). Save it as xlsx or CSV. {OR_CALL}"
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


def _workbook_rows(
    path: Parsable, values: Any, formulas: Any, comment: str | None
) -> Iterator[Cells]:
    with _explaining_workbook(path):
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
        for cells, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
            pairs = list(zip(cells[:_MOST_COLUMNS], written, strict=False))
            row = [_value(*pair) for pair in pairs]
            if all(cell.value is None for _, cell in pairs):
                yield []
            elif comment and str(row[0]).lstrip().startswith(comment):
                yield Marked(row)
            else:
                yield row


def _workbook_pages(
    path: Parsable, content: bytes, name: str | None, comment: str | None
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
    return [Page(_workbook_rows(path, values[t], formulas[t], comment), title=t) for t in titles]


def pages(
    path: Parsable,
    encoding: str | None,
    sheet: str | None = None,
    keep_spaces: bool = False,
    comment: str | None = None,
) -> Iterator[Page]:
    """Give each sheet of a workbook, or text under each delimiter that it might have."""
    if isinstance(path, Returned) and isinstance(path.content, list):
        return iter([Page(iter(path.content), unit="record")])
    content = content_of(path)
    if content.startswith(OLD_EXCEL):
        raise InputError(
            f"{path}: this is an old or encrypted Excel file. Save it as xlsx or CSV. {OR_CALL}"
        )
    if content.startswith(ZIP_FILE):
        return iter(_workbook_pages(path, content, sheet, comment))
    text = text_of(content, path, encoding)
    if path.suffix.lower() in JSON_LINES:
        return iter([_json_page(path, text)])
    return _csv_pages(text, comment, keep_spaces)

"""Finding the table in a file: its header, and the cells of the known columns under it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from srnlab.corpora.parsing.cells import Unusable, Words
from srnlab.corpora.parsing.returned import Parsable
from srnlab.corpora.parsing.rows import Cells, Marked, Page
from srnlab.engine.symbols import tidy
from srnlab.errors import InputError
from srnlab.store.cells import unguard

MAX_ROWS = 500_000
HEADER_WITHIN = 100  # rows

# Takes a row's cells as names. If they are a header, it gives the place of each column to be read.
Locator = Callable[[list[str]], dict[str, int] | None]


@dataclass(frozen=True)
class Sheet:
    """The known columns' cells of each row, by the row's number as a spreadsheet shows it."""

    path: Parsable
    rows: dict[int, dict[str, object]]
    delimiter: str | None
    unit: str = "row"  # or "line", "record" or "sentence"
    blank_rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the user should know of how it was read
    listed: set[str] = field(default_factory=set)  # the columns that have lists of words

    def plain(self, text: str) -> str:
        """Take off what exports put around text, such as ="0011", to keep spreadsheets from it."""
        if self.unit != "row":
            return text
        return unguard(text[2:-1] if text.startswith('="') and text.endswith('"') else text)

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, {self.unit} {row}: {problem}")

    def cell(self, row: int, column: str) -> object:
        cell = self.rows[row].get(column, "")
        return cell.strip() if isinstance(cell, str) else cell

    def text(self, row: int, column: str, padded: bool = False) -> str:
        """Give a cell that must be text. `padded` keeps the spaces at its ends."""
        cell = self.rows[row].get(column, "")
        if not isinstance(cell, str):
            mend = "Format the column as Text and type the cell again."
            if self.unit == "record":
                mend = "Write it in quotes."
            raise self.error(
                row,
                f"the {column} cell is stored as a number or date ({cell}), so leading zeros are "
                f"lost. {mend}",
            )
        if self.delimiter and self.delimiter in cell and re.search(r"[\r\n]", cell):
            raise self.error(row, f"the {column} cell swallows later rows. Close its quote.")
        return self.plain(cell.strip("\r\n") if padded else cell.strip())


def tidy_cells(cells: Cells) -> list[object]:
    filled_in = ("" if cell is None else cell for cell in cells)
    return [tidy(cell) if isinstance(cell, str) else cell for cell in filled_in]


def names_in(cells: Cells) -> list[str]:
    return [str(cell).strip() for cell in tidy_cells(cells)]


def is_blank(cells: Cells) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in cells)


def _is_comment(sheet: Sheet, number: int, row: Marked, width: int, used: Iterable[int]) -> bool:
    """A row with the mark is an example if it has all its columns, like the tagged word `#owls`."""
    cells = names_in(row)
    if len(cells) < width or sum(map(bool, cells)) < 2 or not all(cells[place] for place in used):
        return True
    if " " in cells[0]:
        raise sheet.error(
            number,
            "it begins like a comment, but has all the columns of an example. If it is a comment, "
            "delete it. If it is an example, leave `comment` out.",
        )
    return False


def _is_header(cells: Cells, header: list[str]) -> bool:
    """Files that were joined end to end have their header more than once."""
    return bool(header) and all(
        str(cell).strip().lower() == name.lower() for cell, name in zip(cells, header, strict=False)
    )


def filled(
    sheet: Sheet,
    rows: Iterable[tuple[int, Cells]],
    columns: Mapping[str, int],
    width: int,
    header: list[str],
) -> Sheet:
    """Put the cells of the `columns` into a sheet of this `width`, under any `header`."""
    needed = list(columns.values())[:2]
    for number, raw in rows:
        if number > MAX_ROWS + HEADER_WITHIN:
            raise sheet.error(number, f"the limit is {MAX_ROWS:,} rows, with blank ones counted")
        if isinstance(raw, Marked) and _is_comment(sheet, number, raw, width, needed):
            continue
        cells = tidy_cells([*raw, *[""] * (width - len(raw))])
        if is_blank(cells):
            sheet.blank_rows.append(number)
            continue
        used = {name: cells[column] for name, column in columns.items()}
        if unusable := [cell for cell in used.values() if isinstance(cell, Unusable)]:
            raise sheet.error(number, unusable[0].problem)
        if sheet.unit == "row" and width > 1 and _is_header(cells, header):
            continue
        if sheet.delimiter and not is_blank(cells[width:]):
            raise sheet.error(
                number,
                "it has more cells than the header or `columns` names. Name every column, or if "
                f"{sheet.delimiter!r} is part of a cell, put quotes around the cell.",
            )
        sheet.rows[number] = used
        if sheet.unit == "record":
            sheet.listed.update(name for name in used if isinstance(raw[columns[name]], Words))
    return sheet


def only_sheet(path: Parsable, sheets: Iterable[tuple[Page, Sheet | None]]) -> Sheet | None:
    """Give the table of a text file's first delimiter that fits, or of a workbook's one sheet."""
    found = {}
    for page, sheet in sheets:
        if sheet:
            found[page.title] = sheet
            if page.delimiter:
                break
    if len(found) > 1:
        raise InputError(
            f"{path}: the sheets {', '.join(found)} all hold a table. Pick one with `sheet:`"
        )
    for sheet in found.values():
        if not sheet.rows:
            raise InputError(
                f"{path}: there are no examples under the header. Add one in each row."
            )
    return next(iter(found.values()), None)


def _under_header(path: Parsable, page: Page, locate: Locator) -> Sheet | None:
    sheet, numbered = Sheet(path, {}, page.delimiter, page.unit), page.numbered()
    uncommented = (row for row in numbered if not isinstance(row[1], Marked))
    for number, cells in islice(uncommented, HEADER_WITHIN):
        names = names_in(cells)
        try:
            columns = locate(names)
        except InputError as error:
            raise sheet.error(max(number, 1), str(error)) from None
        if columns:
            width = max(place for place, name in enumerate(names, 1) if name)
            return filled(sheet, numbered, columns, width, names[:width])
    return None


def find_table(path: Parsable, pages: Iterable[Page], locate: Locator) -> Sheet | None:
    """Read the rows under the first that `locate` takes for a header, which picks the delimiter."""
    return only_sheet(path, ((page, _under_header(path, page, locate)) for page in pages))

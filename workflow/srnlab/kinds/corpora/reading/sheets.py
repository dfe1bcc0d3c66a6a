"""Finding the table in a file: its header, and the cells of the known columns under it."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from srnlab.engine.corpus import tidy
from srnlab.errors import InputError
from srnlab.kinds.corpora.reading.rows import Cells, Page, Unusable, pages
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.store.cells import unguard

MAX_ROWS = 500_000
COLUMNS = ("input", "target", "weight", "legal")
_HEADER_WITHIN = 100  # rows


def plain(text: str) -> str:
    """Take off what exports put around text, such as ="0011", to keep spreadsheets from it."""
    return unguard(text[2:-1] if text.startswith('="') and text.endswith('"') else text)


@dataclass(frozen=True)
class Sheet:
    """The known columns' cells of each row, by the row's number as a spreadsheet shows it."""

    path: Path
    rows: dict[int, dict[str, object]]
    delimiter: str | None

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, row {row}: {problem}")

    def cell(self, row: int, column: str) -> object:
        cell = self.rows[row].get(column, "")
        return cell.strip() if isinstance(cell, str) else cell

    def text(self, row: int, column: str, padded: bool = False) -> str:
        """Give a cell that must be text. `padded` keeps the spaces at its ends."""
        cell = self.rows[row].get(column, "")
        if not isinstance(cell, str):
            raise self.error(
                row,
                f"the {column} cell is stored as a number or date ({cell}), so leading zeros are "
                "lost. Format the column as Text and type the cell again.",
            )
        if self.delimiter and self.delimiter in cell and re.search(r"[\r\n]", cell):
            raise self.error(row, f"the {column} cell swallows later rows. Close its quote.")
        return plain(cell.strip("\r\n") if padded else cell.strip())


def tidy_cells(cells: Cells) -> list[object]:
    return [tidy(c) if isinstance(c, str) else "" if c is None else c for c in cells]


def is_blank(cells: Cells) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in cells)


def _names(cells: Cells, task: str | None) -> list[str]:
    names = [str(cell).strip().lower() for cell in tidy_cells(cells)]
    has_label = task == "classify" and "target" not in names
    return ["target" if name == "label" and has_label else name for name in names]


def _columns(names: list[str], where: str) -> dict[str, int]:
    for name in names:
        if name in COLUMNS and names.count(name) > 1:
            raise InputError(f"{where}: there are two columns called {name}. Delete or rename one.")
        # Ignoring a misspelt optional column would silently train on something else.
        for meant in set(difflib.get_close_matches(name, COLUMNS, cutoff=0.75)) - set(names):
            raise InputError(f"{where}: rename the column {name!r}, to {meant!r} if that is meant")
    return {name: names.index(name) for name in COLUMNS if name in names}


def _filled(
    sheet: Sheet, rows: Iterable[tuple[int, Cells]], names: list[str], columns: Mapping[str, int]
) -> Sheet:
    width = len(names)
    for number, raw in rows:
        if number > MAX_ROWS + _HEADER_WITHIN:
            raise sheet.error(number, f"the limit is {MAX_ROWS:,} rows, with blank ones counted")
        cells = tidy_cells([*raw, *[""] * (width - len(raw))])
        if is_blank(cells):
            continue
        used = {name: cells[column] for name, column in columns.items()}
        for cell in (cell for cell in used.values() if isinstance(cell, Unusable)):
            raise sheet.error(number, cell.problem)
        first, second = (str(used[name]).strip().lower() for name in ("input", "target"))
        if first == "input" and second in ("target", "label"):  # the header, once more
            continue
        if sheet.delimiter and not is_blank(cells[width:]):
            raise sheet.error(
                number,
                f"it has more cells than the header or `columns` names. Put quotes around a "
                f"cell that contains {sheet.delimiter!r}, or give the extra column a name.",
            )
        sheet.rows[number] = used
    return sheet


def _under_header(path: Path, page: Page, how: FileFormat) -> Sheet | None:
    numbered = enumerate(page.rows, 1)
    for number, cells in islice(numbered, _HEADER_WITHIN):
        names = _names(cells, how.task)
        if {"input", "target"} <= set(names):
            columns = _columns(names, f"{path}, row {number}")
            width = max(place for place, name in enumerate(names, 1) if name)
            return _filled(Sheet(path, {}, page.delimiter), numbered, names[:width], columns)
        if {"input", "label"} <= set(names):
            raise InputError(f"{path}: a table of inputs and labels needs `task: classify`.")
    return None


def _without_header(path: Path, page: Page, how: FileFormat) -> Sheet | None:
    """Read a page whose first rows mostly have as many cells as `columns` names."""
    first = list(islice(page.rows, _HEADER_WITHIN))
    filled = [cells for cells in map(tidy_cells, first) if not is_blank(cells)]
    if 2 * sum(len(cells) >= len(how.columns) for cells in filled) <= len(filled):
        return None
    names = _names([name or "" for name in how.columns], "classify")
    rows = enumerate(chain(first, page.rows), 1)
    return _filled(Sheet(path, {}, page.delimiter), rows, names, _columns(names, str(path)))


def _no_table(path: Path, how: FileFormat) -> InputError:
    if how.columns:
        return InputError(
            f"{path}: most rows do not have the {len(how.columns)} cells that `columns` names, "
            "between commas, semicolons or tabs."
        )
    return InputError(
        f"{path}: none of the first {_HEADER_WITHIN} rows has the column names `input` and "
        "`target`. For plain text with one sequence a line, set `task: predict`. For a table, add "
        "those names as row 1, or give them in the config as `columns: [input, target]`."
    )


def read_sheet(path: Path, how: FileFormat, keep_spaces: bool = False) -> Sheet:
    read, found = _without_header if how.columns else _under_header, {}
    candidates = list(pages(path, how.encoding, how.sheet, keep_spaces))
    if how.columns:  # with no header to go by, a tab is the surest sign and a comma the least
        candidates.sort(key=lambda page: "\t;,".find(page.delimiter or "\t"))
    for page in candidates:
        if sheet := read(path, page, how):
            found[page.title] = sheet
            if page.delimiter:
                break
    if len(found) > 1:
        raise InputError(
            f"{path}: the sheets {', '.join(found)} all hold a table. Pick one with `sheet:`"
        )
    if not found:
        raise _no_table(path, how)
    [sheet] = found.values()
    if not sheet.rows:
        raise InputError(f"{path}: there are no examples under the header. Add one in each row.")
    return sheet

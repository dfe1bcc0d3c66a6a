"""Finding the table in a file: its header, and the cells of the known columns under it."""

import difflib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from srnlab.engine.corpus import tidy
from srnlab.errors import InputError, unknown
from srnlab.kinds.corpora.reading.rows import Cells, Page, Unusable, pages
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.store.cells import unguard

MAX_ROWS = 500_000
COLUMNS = ("input", "target", "weight", "legal")
TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".xlsx")
HEADER_WITHIN = 100  # rows


def plain(text: str) -> str:
    """Take off what exports put around text, such as ="0011", to keep spreadsheets from it."""
    return unguard(text[2:-1] if text.startswith('="') and text.endswith('"') else text)


@dataclass(frozen=True)
class Sheet:
    """The known columns' cells of each row, by the row's number as a spreadsheet shows it."""

    path: Path
    rows: dict[int, dict[str, object]]
    delimiter: str | None
    unit: str = "row"  # or "line", in a file of plain text
    blank_rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the user should know of the reading

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, {self.unit} {row}: {problem}")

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


def filled(
    sheet: Sheet,
    rows: Iterable[tuple[int, Cells]],
    names: list[str],
    columns: Mapping[str, int],
    on_extra_cells: str = "give the extra column a name",
) -> Sheet:
    """Put the cells of the `columns` into a sheet. `names` are those of the header."""
    width = len(names)
    header = [{name, names[place]} for name, place in columns.items()][:2]
    for number, raw in rows:
        if number > MAX_ROWS + HEADER_WITHIN:
            raise sheet.error(number, f"the limit is {MAX_ROWS:,} rows, with blank ones counted")
        cells = tidy_cells([*raw, *[""] * (width - len(raw))])
        if is_blank(cells):
            sheet.blank_rows.append(number)
            continue
        used = {name: cells[column] for name, column in columns.items()}
        for cell in (cell for cell in used.values() if isinstance(cell, Unusable)):
            raise sheet.error(number, cell.problem)
        first, second, *_ = (str(cell).strip().lower() for cell in [*used.values(), ""])
        if len(header) == 2 and first in header[0] and second in {*header[1], "label"}:
            continue  # the header, once more
        if sheet.delimiter and not is_blank(cells[width:]):
            raise sheet.error(
                number,
                f"it has more cells than the header or `columns` names. If the table has a further "
                f"column, {on_extra_cells}. If {sheet.delimiter!r} is part of a cell, put quotes "
                "around the cell.",
            )
        sheet.rows[number] = used
    return sheet


def _under_header(path: Path, page: Page, how: FileFormat) -> Sheet | None:
    """Read a page with srnlab's own column names, or with those that `columns` gives."""
    by_name = how.columns if isinstance(how.columns, dict) else {}
    wanted = {tidy(name).strip().lower(): role for role, name in by_name.items()}
    numbered = page.numbered()
    for number, cells in islice(numbered, HEADER_WITHIN):
        names, where = _names(cells, None if wanted else how.task), f"{path}, row {number}"
        if set(wanted or ["input", "target"]) <= set(names):
            roles = _names([wanted.get(name, "") for name in names], "classify")
            columns = _columns(roles if wanted else names, where)
            width = max(place for place, name in enumerate(names, 1) if name)
            return filled(Sheet(path, {}, page.delimiter), numbered, names[:width], columns)
        if not wanted and {"input", "label"} <= set(names):
            raise InputError(f"{path}: a table of inputs and labels needs `task: classify`.")
    return None


def _without_header(path: Path, page: Page, how: FileFormat) -> Sheet | None:
    """Read a page whose first rows mostly have as many cells as `columns` names."""
    numbered = page.numbered()
    first = list(islice(numbered, HEADER_WITHIN))
    widths = [len(cells) for _, cells in first if not is_blank(tidy_cells(cells))]
    if 2 * sum(width >= len(how.columns) for width in widths) <= len(widths):
        return None
    names = _names([name or "" for name in how.columns], "classify")
    padded = [*(name or "null" for name in how.columns), *["null"] * (max(widths) - len(names))]
    advice = f"skip it with a null: `columns: [{', '.join(padded)}]`"
    sheet = Sheet(path, {}, page.delimiter)
    return filled(sheet, chain(first, numbered), names, _columns(names, str(path)), advice)


def _as_yaml(name: str) -> str:
    is_word = name.isidentifier() and name.lower() not in ("null", "true", "false")
    return name if is_word else json.dumps(name, ensure_ascii=False)


def _first_row(path: Path, how: FileFormat) -> list[str]:
    """Give the cells of the first row, under the delimiter that makes most of them."""
    firsts = (
        next((cells for _, cells in page.numbered() if not is_blank(tidy_cells(cells))), [])
        for page in pages(path, how.encoding, how.sheet, comment=how.comment)
    )
    return [str(cell).strip() for cell in tidy_cells(max(firsts, key=len, default=[]))]


def _why_no_table(path: Path, how: FileFormat) -> str:
    first = _first_row(path, how)
    if path.suffix.lower().startswith(".json"):
        return "srnlab does not read JSON. Save it as CSV, as pandas.read_json and to_csv do."
    if isinstance(how.columns, dict):
        lacking = [n for n in how.columns.values() if n.lower() not in map(str.lower, first)]
        return unknown("column", lacking[0], first) if lacking else "no row names those columns"
    if how.columns:
        return (
            f"most rows do not have the {len(how.columns)} cells that `columns` names, between "
            "commas, semicolons or tabs. For other layouts, give a `pattern` instead."
        )
    advice = f"none of the first {HEADER_WITHIN} rows has the column names `input` and `target`."
    if len(first) > 1:
        given, target = (_as_yaml(name[:40]) for name in first[:2])
        by_place = ", ".join(["input", "target", *["null"] * (len(first) - 2)])
        advice += (
            f" If the first row names the columns, say which is which: `columns: {{input: {given}, "
            f"target: {target}}}`. If it is an example, give their order: `columns: [{by_place}]`."
        )
    else:
        advice += (
            r" To split each line, give a pattern: `pattern: '(?P<input>\S+) (?P<target>.*)'`."
        )
    if path.suffix.lower() not in TABLE_SUFFIXES:
        advice += " For plain text with one sequence a line, set `task: predict`."
    return advice


def only_sheet(path: Path, sheets: Iterable[tuple[Page, Sheet | None]]) -> Sheet | None:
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


def read_sheet(path: Path, how: FileFormat, keep_spaces: bool = False) -> Sheet:
    candidates = list(pages(path, how.encoding, how.sheet, keep_spaces, how.comment))
    read = _under_header
    if how.columns and isinstance(how.columns, list):
        read = _without_header
        # With no header to go by, a tab is the surest sign and a comma the least.
        candidates.sort(key=lambda page: "\t;,".find(page.delimiter or "\t"))
    sheet = only_sheet(path, ((page, read(path, page, how)) for page in candidates))
    if sheet is None:
        raise InputError(f"{path}: {_why_no_table(path, how)}")
    return sheet

"""A user's table of stimuli, and the job that stores it as it was understood."""

from collections.abc import Collection
from itertools import islice
from pathlib import Path

import pandas as pd

from srnlab.analysis.stimuli import COLUMNS, RESULTS, as_stimuli, check_design
from srnlab.engine.corpus import SPACE
from srnlab.errors import InputError
from srnlab.files import digest
from srnlab.jobs.files import Files
from srnlab.kinds.corpora.reading.rows import Page, pages
from srnlab.kinds.corpora.reading.sheets import (
    HEADER_WITHIN,
    Sheet,
    filled,
    only_sheet,
    plain,
    tidy_cells,
)
from srnlab.kinds.corpora.settings import CorpusSummary, StimuliSummary
from srnlab.store.tables import write_table

_MOST_ROWS = 50_000


def _sheet(path: Path, page: Page) -> Sheet | None:
    numbered = page.numbered()
    for number, cells in islice(numbered, HEADER_WITHIN):
        written = [str(cell).strip() for cell in tidy_cells(cells)]
        names = [name.lower() if name.lower() in COLUMNS else name for name in written]
        if set(COLUMNS) <= set(names):
            for name in filter(None, names):
                if names.count(name) > 1:
                    raise InputError(
                        f"{path}, row {number}: two columns are called {name}. Rename one."
                    )
            columns = {name: names.index(name) for name in filter(None, [*COLUMNS, *names])}
            header = [name.lower() for name in names[: max(columns.values()) + 1]]
            return filled(Sheet(path, {}, page.delimiter), numbered, header, columns)
    return None


def _name(cell: object) -> str:
    """A workbook may hold an item's name or a level as a number, which loses nothing."""
    return plain(cell.strip()) if isinstance(cell, str) else str(cell).removesuffix(".0")


def read_stimuli(path: Path, encoding: str | None, keep_spaces: bool) -> tuple[Sheet, pd.DataFrame]:
    """Give the table by its rows' numbers. A column of plain whole numbers becomes numbers."""
    candidates = pages(path, encoding, keep_spaces=keep_spaces)
    sheet = only_sheet(path, ((page, _sheet(path, page)) for page in candidates))
    if sheet is None:
        raise InputError(f"{path}: a table of stimuli needs the column names {', '.join(COLUMNS)}")
    if len(sheet.rows) > _MOST_ROWS:
        raise InputError(f"{path}: it has {len(sheet.rows):,} rows; the limit is {_MOST_ROWS:,}")
    table = pd.DataFrame(list(sheet.rows.values()), list(sheet.rows), dtype=object).map(_name)
    for column in ("context", "critical"):
        table[column] = [sheet.text(row, column, keep_spaces) for row in sheet.rows]
    check_design(table, sheet.error)
    if table.condition.nunique() < 2:
        raise InputError(f"{path}: an effect needs two conditions, and every row has the same")
    for column in table.columns.difference(COLUMNS[1:]):
        if table[column].str.fullmatch(r"0|-?[1-9][0-9]{0,14}").all():
            table[column] = table[column].astype(int)
    return sheet, table


def summary_of(
    path: Path, encoding: str | None, corpus: CorpusSummary, axes: Collection[str]
) -> StimuliSummary:
    inputs, outputs = corpus.symbols
    sheet, table = read_stimuli(path, encoding, SPACE in inputs)
    for name in set(table) & {*RESULTS, *axes}:
        raise InputError(f"{path}: the results have a column {name} of their own. Rename yours.")
    stimuli = as_stimuli(table, inputs, outputs, sheet.error)
    if table["item"][stimuli.unknown].nunique() == table["item"].nunique():
        raise InputError(f"{path}: no item is left. {stimuli.notes[0]} Write them as in the text.")
    notes = [f"{path.name}: {note}" for note in stimuli.notes]
    return StimuliSummary(
        digest=digest(table.to_dict("list")), rows=len(table), columns=list(table), notes=notes
    )


def run(files: Files, content_digest: str, encoding: str | None, keep_spaces: bool) -> None:
    _, table = read_stimuli(files.input("table"), encoding, keep_spaces)
    files.confirm(files.input("table"), digest(table.to_dict("list")) == content_digest)
    write_table(files.output("stimuli"), table)

"""A user's table of stimuli, and the job that stores it as it was understood."""

from collections.abc import Collection
from functools import partial

import pandas as pd

from srnlab.analysis.minimal_pairs import compared_conditions, factors_of, pairs_of
from srnlab.analysis.stimuli import COLUMNS, RESULTS, as_stimuli, as_text, check_design
from srnlab.config.calls import Call
from srnlab.corpora.parsing.returned import Parsable, confirm, parsable
from srnlab.corpora.parsing.rows import pages
from srnlab.corpora.parsing.sheets import Sheet, find_table
from srnlab.corpora.settings import CorpusSummary, FileFormat, StimuliSummary
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.engine.symbols import SPACE
from srnlab.errors import InputError
from srnlab.files import digest
from srnlab.jobs.files import Files
from srnlab.store.tables import write_table

_MOST_ROWS = 50_000


def _columns(written: list[str]) -> dict[str, int] | None:
    names = [name.lower() if name.lower() in COLUMNS else name for name in written]
    if not set(COLUMNS) <= set(names):
        return None
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"two columns are called {twice[0]}. Rename one.")
    return {name: names.index(name) for name in [*COLUMNS, *names] if name}


def _name(sheet: Sheet, cell: object) -> str:
    """A workbook may hold an item's name or a level as a number, which loses nothing."""
    return sheet.plain(cell.strip()) if isinstance(cell, str) else str(cell).removesuffix(".0")


def read_stimuli(path: Parsable, how: FileFormat, keep_spaces: bool) -> tuple[Sheet, pd.DataFrame]:
    """Give the table by its rows' numbers. A column of plain whole numbers becomes numbers."""
    candidates = list(pages(path, how.encoding, keep_spaces=keep_spaces))
    # `sheet` may be meant for the training file alone.
    candidates = [page for page in candidates if page.title == how.sheet] or candidates
    sheet = find_table(path, candidates, _columns)
    if sheet is None:
        raise InputError(f"{path}: a table of stimuli needs the column names {', '.join(COLUMNS)}")
    if len(sheet.rows) > _MOST_ROWS:
        raise InputError(f"{path}: it has {len(sheet.rows):,} rows; the limit is {_MOST_ROWS:,}")
    table = pd.DataFrame(list(sheet.rows.values()), list(sheet.rows), dtype=object)
    table = table.map(partial(_name, sheet))
    for column in ("context", "critical"):
        table[column] = [sheet.text(row, column, keep_spaces) for row in sheet.rows]
    check_design(table, sheet.error)
    if table.condition.nunique() < 2:
        raise InputError(f"{path}: an effect needs two conditions, and every row has the same")
    for column in table.columns.difference(COLUMNS[1:]):
        if table[column].str.fullmatch(r"0|-?[1-9][0-9]{0,14}").all():
            table[column] = table[column].astype(int)
    return sheet, table


def _groups(compared: list[tuple[str, str]]) -> list[list[str]]:
    """List the conditions that share a reference, in a way that does not depend on their order."""
    groups: dict[str, list[str]] = {}
    for condition, reference in compared:
        groups.setdefault(reference, [reference]).append(condition)
    return sorted(sorted(group) for group in groups.values())


def summary_of(
    path: Parsable, how: FileFormat, corpus: CorpusSummary, axes: Collection[str]
) -> StimuliSummary:
    inputs, outputs = corpus.symbols
    sheet, table = read_stimuli(path, how, SPACE in inputs)
    if taken := sorted(set(table) & {*RESULTS, *axes}):
        raise InputError(
            f"{path}: the results have a column {taken[0]} of their own. Rename yours."
        )
    try:
        pairs = pairs_of(table)
    except InputError as problem:
        raise InputError(f"{path}: {problem}") from None
    stimuli = as_stimuli(table, inputs, outputs, sheet.error)
    items = as_text(table["item"])
    if set(items[stimuli.unknown]) == set(items):
        raise InputError(f"{path}: no item is left. {stimuli.notes[0]} Write them as in the text.")
    factors, notes = factors_of(table, pairs), list(stimuli.notes)
    for name in factors:
        if (table[name].to_numpy()[pairs.row] != table[name].to_numpy()[pairs.reference]).any():
            notes.append(f"{name} differs within pairs. The reference's level is not used.")
    return StimuliSummary(
        digest=digest(table.to_dict("list")),
        rows=len(table),
        columns=list(table),
        factors=factors,
        groups=_groups(compared_conditions(table, pairs)),
        items=list(items.unique()),
        left_out=list(items[stimuli.unknown].unique()),
        notes=[f"{path.name}: {note}" for note in notes],
    )


def run(
    files: Files,
    study: str,
    content_digest: str,
    how: FileFormat,
    call: Call | None,
    keep_spaces: bool,
) -> None:
    path = files.input("table")
    with blaming(study):
        source = parsable(call or path)
        _, table = read_stimuli(source, how, keep_spaces)
        confirm(files, source, digest(table.to_dict("list")) == content_digest)
    write_table(files.output("stimuli"), table)

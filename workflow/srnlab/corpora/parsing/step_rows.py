"""Tables with one step in each row, in which an empty row ends a sequence."""

from bisect import bisect
from dataclasses import replace
from itertools import groupby

from srnlab.corpora.parsing.rows import OR_CALL
from srnlab.corpora.parsing.sheets import Sheet
from srnlab.engine.symbols import SPACE
from srnlab.errors import InputError

STEP_ROWS_ADVICE = (
    "If each row is one step, and an empty row ends a sequence, set `one_step_a_row: true`"
)
_STEPS_A_SEQUENCE = (2, 200)  # the means that make a table look like one of steps


def _sequences(sheet: Sheet) -> list[list[int]]:
    runs = groupby(sheet.rows, lambda row: bisect(sheet.blank_rows, row))
    return [list(rows) for _, rows in runs]


def looks_like_steps(sheet: Sheet) -> bool:
    """Tell whether empty rows part runs of single words."""
    count, (fewest, most) = len(_sequences(sheet)), _STEPS_A_SEQUENCE
    has_words = all(len(str(cells["input"]).split()) == 1 for cells in sheet.rows.values())
    return has_words and count > 1 and fewest <= len(sheet.rows) / count <= most


def _symbol(sheet: Sheet, row: int, column: str) -> str:
    if not (words := sheet.text(row, column).split()):
        raise sheet.error(row, f"the {column} cell is empty. Fill it in, or delete the row.")
    return SPACE.join(words)


def joined_steps(sheet: Sheet, is_stream: bool) -> Sheet:
    """Make one row of words from each sequence, under the number of its first row."""
    if not is_stream and max(sheet.blank_rows, default=0) < min(sheet.rows):
        raise InputError(
            f"{sheet.path}: no empty row ends a sequence, so all {len(sheet.rows):,} steps would "
            "be one. Put an empty row after each sequence, even if there is only one. To predict "
            f"the steps as one stream, set `carry_state: true`. {OR_CALL}"
        )
    joined = {}
    for rows in _sequences(sheet):
        cells = dict(sheet.rows[rows[0]])
        for column in cells.keys() & {"input", "target"}:
            cells[column] = " ".join(_symbol(sheet, row, column) for row in rows)
        if "legal" in cells:
            legal = [sheet.text(row, "legal") or _symbol(sheet, row, "target") for row in rows]
            cells["legal"] = " ".join(legal)
        for row in rows:
            if sheet.cell(row, "weight") not in ("", sheet.cell(rows[0], "weight")):
                raise sheet.error(row, "a sequence has one weight. Give it in its first row.")
        joined[rows[0]] = cells
    return replace(sheet, rows=joined)

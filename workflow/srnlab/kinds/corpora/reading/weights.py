"""The `weight` column, with a decimal point or a decimal comma."""

import math
import re

from srnlab.kinds.corpora.reading.sheets import Sheet

# 1,234 and 1.234 are a thousand times apart, depending on the country.
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}%?")


def read_number(text: str, decimal: str) -> float | None:
    group = re.escape("," if decimal == "." else ".")
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group}\s'’]\d{{3}})+|\d*)"
    parts = re.fullmatch(
        rf"([-+]?)({whole})(?:{re.escape(decimal)}(\d*))?([eE][-+]?\d+)?\s*(%?)",
        text.replace("−", "-"),
    )
    if not parts or not (parts[2] or parts[3]):
        return None
    digits = re.sub(r"\D", "", parts[2])
    value = float(f"{parts[1]}{digits or 0}.{parts[3] or 0}{parts[4] or ''}")
    return value / 100 if parts[5] else value


def is_ambiguous(text: str, delimiter: str | None) -> bool:
    """Tell whether a number's mark may part thousands. A point does so beside semicolons only."""
    return bool(_AMBIGUOUS.fullmatch(text)) and ("," in text or delimiter == ";")


def _decimal_mark(sheet: Sheet, texts: dict[int, str]) -> str:
    """Find the decimal mark under which the whole column makes sense. It is never guessed."""
    unread = {
        mark: [row for row, text in texts.items() if read_number(text, mark) is None]
        for mark in ".,"
    }
    if unread["."] and unread[","]:
        row = min(unread.values(), key=len)[0]
        raise sheet.error(
            row, f"the weight {texts[row]!r} is not a number like the others. Write it like 0.5."
        )
    if unread["."] or unread[","]:
        return "," if unread["."] else "."
    for row, text in texts.items():
        if is_ambiguous(text, sheet.delimiter):
            raise sheet.error(
                row,
                f"the weight {text!r} could have a decimal mark or a thousands separator. Remove "
                "the separator, or add a 0 to the decimals.",
            )
    return "."


def read_weights(sheet: Sheet) -> dict[int, float]:
    cells = {row: sheet.cell(row, "weight") for row in sheet.rows}
    if all(cell == "" for cell in cells.values()):
        return dict.fromkeys(cells, 1.0)
    for row, cell in cells.items():
        if cell == "":
            raise sheet.error(
                row, "the weight is missing. Give one, or 0 to keep it out of training."
            )
        if type(cell) not in (str, int, float):
            raise sheet.error(
                row, f"the weight {cell} is not a number. Format the cell as a number."
            )
    mark = _decimal_mark(sheet, {row: c for row, c in cells.items() if isinstance(c, str)})
    weights = {}
    for row, cell in cells.items():
        weight = read_number(cell, mark) if isinstance(cell, str) else float(str(cell))
        if weight is None or not 0 <= weight < math.inf:
            raise sheet.error(row, f"the weight {cell} is negative or too large. Use 0 or more.")
        weights[row] = weight
    if not 0 < sum(weights.values()) < math.inf:
        raise sheet.error(
            min(cells), "the weights add up to 0 or overflow. Give some a weight like 1."
        )
    return weights

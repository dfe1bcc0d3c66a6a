"""A column of numbers, with a decimal point or a decimal comma."""

import re

from srnlab.corpora.parsing.sheets import Sheet

# 1,234 and 1.234 are a thousand times apart, depending on the country.
_AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}\s*%?")


def _number(text: str, decimal: str) -> float | None:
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


def _read_texts(sheet: Sheet, texts: dict[int, str], noun: str) -> dict[int, float]:
    """Use the decimal mark under which the whole column makes sense. It is never guessed."""
    with_point, with_comma = (
        {row: number for row, text in texts.items() if (number := _number(text, mark)) is not None}
        for mark in ".,"
    )
    numbers = max(with_point, with_comma, key=len)
    for row, text in texts.items():
        if row not in numbers:
            problem = f"the {noun} {text!r} is not a number like the others. Write it like 0.5."
            raise sheet.error(row, problem)
    # A point parts thousands only in the countries whose tables have semicolons.
    doubtful = {
        row: found["mark"]
        for row, text in texts.items()
        if (found := _AMBIGUOUS.fullmatch(text)) and ("," in text or sheet.delimiter == ";")
    }
    clear = set("".join(text for row, text in texts.items() if row not in doubtful))
    for row, mark in doubtful.items():
        if mark not in clear:  # else another number shows what the mark means
            raise sheet.error(
                row,
                f"the {noun} {texts[row]!r} could have a decimal mark or a thousands separator. "
                "Remove the separator, or add a 0 to the decimals.",
            )
    return numbers


def read_numbers(sheet: Sheet, column: str, noun: str) -> dict[int, float]:
    """Give each row's number. `noun` names one in messages."""
    stored, texts = {}, {}
    for row in sheet.rows:
        cell = sheet.cell(row, column)
        if isinstance(cell, int | float) and not isinstance(cell, bool):
            stored[row] = float(cell)
        else:
            texts[row] = sheet.plain(str(cell))
    numbers = stored | _read_texts(sheet, texts, noun)
    return {row: numbers[row] for row in sheet.rows}

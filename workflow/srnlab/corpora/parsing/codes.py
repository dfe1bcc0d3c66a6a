"""A table that gives each symbol a vector of features."""

import math
from collections.abc import Sequence
from dataclasses import replace

from srnlab.corpora.parsing.numbers import read_numbers
from srnlab.corpora.parsing.returned import Parsable
from srnlab.corpora.parsing.rows import pages
from srnlab.corpora.parsing.sheets import Sheet, find_table
from srnlab.corpora.units import Codes
from srnlab.engine.symbols import MARKERS, SPACE
from srnlab.errors import InputError, listing

MAX_FEATURES = 1_000
_SIGNS = {"+": 1.0, "-": -1.0, "−": -1.0, "–": -1.0}  # as phonologists write features


def _columns(written: list[str]) -> dict[str, int] | None:
    """Find the column `symbol`, and the features to its right, or else those to its left."""
    names = [name.lower() for name in written]
    if "symbol" not in names:
        return None
    symbol, named = names.index("symbol"), [place for place, name in enumerate(names) if name]
    features = range(symbol + 1, named[-1] + 1) or range(named[0], symbol)
    if not 0 < len(features) <= MAX_FEATURES:
        raise InputError(f"name from 1 to {MAX_FEATURES:,} columns of features")
    return {"symbol": symbol} | {str(place): place for place in features}


def _feature(sheet: Sheet, column: str) -> dict[int, float]:
    """Read one column, unless it holds strings of bits like 0101, which are several features."""
    cells = {row: sheet.cell(row, column) for row in sheet.rows}
    texts = {row: sheet.plain(cell) for row, cell in cells.items() if isinstance(cell, str)}
    bits = {row: text for row, text in texts.items() if len(text) > 1 and set(text) <= set("01")}
    for row, text in bits.items():
        if text[0] == "0" or len(bits) == len(texts) > 1:
            raise sheet.error(
                row,
                f"{text} looks like several features. Give each its own column, or write the one "
                f"number as {int(text)}.0",
            )
    signs = {row: _SIGNS[text] for row, text in texts.items() if text in _SIGNS}
    others = {row: sheet.rows[row] for row in sheet.rows if row not in signs}
    numbers = signs | read_numbers(replace(sheet, rows=others), column, "feature")
    for row, number in numbers.items():
        if not math.isfinite(number):
            raise sheet.error(row, f"the feature {cells[row]} is too large")
    return numbers


def read_codes(path: Parsable, encoding: str | None) -> Codes:
    sheet = find_table(path, pages(path, encoding), _columns)
    if sheet is None:
        raise InputError(
            f"{path}: no row has the column name `symbol`. Row 1 should be like "
            "`symbol,voiced,high`, with a number for each feature in the rows below."
        )
    _, *columns = next(iter(sheet.rows.values()))
    features = [_feature(sheet, column) for column in columns]
    codes: Codes = {}
    for row in sheet.rows:
        symbol = sheet.plain(str(sheet.cell(row, "symbol")))
        if not symbol:
            raise sheet.error(row, f"the symbol is missing. A space is written {SPACE}.")
        if symbol in codes:
            raise sheet.error(row, f"{symbol!r} has a second row")
        codes[symbol] = [feature[row] for feature in features]
    return codes


def check_codes(
    codes: Codes, path: Parsable, inputs: Sequence[str], targets: Sequence[str]
) -> None:
    """`targets` are the symbols that the network must give as features."""
    if missing := sorted(set(inputs) - set(codes) - set(MARKERS)):
        raise InputError(f"{path}: no row codes the input symbols {listing(missing)}.")
    if missing := sorted(set(targets) - set(codes) - set(MARKERS)):
        raise InputError(
            f"{path}: no row codes the target symbols {listing(missing)}. To code the inputs only, "
            "set `output_activation: softmax`."
        )
    owners: dict[tuple[float, ...], str] = {}
    for symbol in sorted(codes.keys() & targets):
        if (other := owners.setdefault(tuple(codes[symbol]), symbol)) != symbol:
            raise InputError(f"{path}: the targets {other!r} and {symbol!r} have the same code")

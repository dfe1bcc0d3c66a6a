"""A table that gives each symbol a vector of features."""

import math
from collections.abc import Sequence
from pathlib import Path

from srnlab.engine.corpus import MARKERS, SPACE
from srnlab.errors import InputError, listing
from srnlab.kinds.corpora.reading.rows import Unusable, pages
from srnlab.kinds.corpora.reading.sheets import Sheet, filled, plain, tidy_cells
from srnlab.kinds.corpora.reading.weights import is_ambiguous, read_number
from srnlab.kinds.corpora.units import Codes

MAX_FEATURES = 1_000


def _feature(cell: object, where: str) -> float:
    if isinstance(cell, Unusable):
        raise InputError(f"{where}: {cell.problem}")
    text = plain(str(cell).strip())
    number = read_number(text, "," if "," in text else ".")
    if number is None or not math.isfinite(number):
        raise InputError(f"{where}: the feature {text!r} is not a number. Write it like 0.5.")
    return number


def _check_column(sheet: Sheet, column: str) -> None:
    """Refuse what reads as numbers, but was probably meant as others."""
    cells = {row: sheet.cell(row, column) for row in sheet.rows}
    texts = {row: plain(cell) for row, cell in cells.items() if isinstance(cell, str)}
    is_bits = {row: len(text) > 1 and set(text) <= set("01") for row, text in texts.items()}
    doubtful = [row for row, text in texts.items() if is_ambiguous(text, sheet.delimiter)]
    plain_texts = "".join(text for row, text in texts.items() if row not in doubtful)
    for row, text in texts.items():
        if is_bits[row] and (text[0] == "0" or (len(texts) > 1 and all(is_bits.values()))):
            raise sheet.error(
                row,
                f"{text} looks like several features. Give each its own column, or write the one "
                f"number as {int(text)}.0",
            )
        if row in doubtful and text[-4] not in plain_texts:
            raise sheet.error(
                row,
                f"the feature {text!r} could have a decimal mark or a thousands separator. Remove "
                "the separator, or add a 0 to the decimals.",
            )


def _codes(sheet: Sheet, features: Sequence[str]) -> Codes:
    codes: Codes = {}
    for column in features:
        _check_column(sheet, column)
    for row, cells in sheet.rows.items():
        symbol = plain(str(cells["symbol"]).strip())
        if not symbol or symbol in codes:
            problem = f"{symbol!r} has a second row" if symbol else "the symbol is missing"
            raise sheet.error(row, f"{problem}. A space is written {SPACE}.")
        codes[symbol] = [_feature(cells[name], f"{sheet.path}, row {row}") for name in features]
    return codes


def read_codes(path: Path, encoding: str | None) -> Codes:
    """Read the column `symbol`, and the features to its right, or else those to its left."""
    for page in pages(path, encoding):
        numbered = page.numbered()
        for _, cells in numbered:
            names = [str(cell).strip().lower() for cell in tidy_cells(cells)]
            if "symbol" not in names:
                continue
            own, named = names.index("symbol"), [n for n, name in enumerate(names) if name]
            places = range(own + 1, named[-1] + 1) or range(named[0], own)
            if not 0 < len(places) <= MAX_FEATURES:
                raise InputError(f"{path}: name from 1 to {MAX_FEATURES:,} columns of features")
            features = {str(place): place for place in places}
            empty = Sheet(path, {}, page.delimiter)
            sheet = filled(empty, numbered, names[: named[-1] + 1], {"symbol": own, **features})
            return _codes(sheet, list(features))
    raise InputError(
        f"{path}: no row has the column name `symbol`. Row 1 should be like `symbol,voiced,high`, "
        "with a number for each feature in the rows below."
    )


def check_codes(codes: Codes, path: Path, inputs: Sequence[str], targets: Sequence[str]) -> None:
    """`targets` are the symbols that the network must give as features."""
    for kind, symbols in (("input", inputs), ("target", targets)):
        if missing := sorted(set(symbols) - set(codes) - set(MARKERS)):
            hint = " To code the inputs only, set `output_activation: softmax`." * (
                kind == "target"
            )
            raise InputError(f"{path}: no row codes the {kind} symbols {listing(missing)}.{hint}")
    owners: dict[tuple[float, ...], str] = {}
    for symbol in (symbol for symbol in targets if symbol in codes):
        if (other := owners.setdefault(tuple(codes[symbol]), symbol)) != symbol:
            raise InputError(f"{path}: the targets {other!r} and {symbol!r} have the same code")

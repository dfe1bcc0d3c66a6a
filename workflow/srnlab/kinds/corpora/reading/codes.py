"""A table that gives each symbol a vector of features."""

import math
from collections.abc import Sequence
from pathlib import Path

from srnlab.engine.corpus import MARKERS, SPACE
from srnlab.errors import InputError, listing
from srnlab.kinds.corpora.reading.rows import Cells, Unusable, pages
from srnlab.kinds.corpora.reading.sheets import is_blank, plain, tidy_cells
from srnlab.kinds.corpora.reading.weights import read_number
from srnlab.kinds.corpora.units import Codes

MAX_FEATURES = 1_000


def _feature(cell: object, where: str) -> float:
    if isinstance(cell, Unusable):
        raise InputError(f"{where}: {cell.problem}")
    text = plain(str(cell).strip())
    number = read_number(text, "," if "," in text else ".")
    if len(text) > 1 and set(text) <= set("01") and isinstance(cell, str):
        raise InputError(f"{where}: {text} looks like several features. Give each its own column.")
    if number is None or not math.isfinite(number):
        raise InputError(f"{where}: the feature {text!r} is not a number. Write it like 0.5.")
    return number


def _codes(path: Path, rows: Sequence[tuple[int, Cells]], first: int, width: int) -> Codes:
    codes: Codes = {}
    for number, cells in rows:
        where, padded = f"{path}, row {number}", [*cells[first:], *[""] * width]
        if not is_blank(padded[width + 1 :]):
            raise InputError(f"{where}: it has more cells than the header has names")
        symbol = plain(str(padded[0]).strip())
        if not symbol or symbol in codes:
            problem = f"{symbol!r} has a second row" if symbol else "the symbol is missing"
            raise InputError(f"{where}: {problem}. A space is written {SPACE}.")
        codes[symbol] = [_feature(cell, where) for cell in padded[1 : width + 1]]
    return codes


def read_codes(path: Path, encoding: str | None) -> Codes:
    """Read the column `symbol`, and the features in the named columns to its right."""
    for page in pages(path, encoding):
        tidied = enumerate(map(tidy_cells, page.rows), 1)
        rows = [(number, cells) for number, cells in tidied if not is_blank(cells)]
        for place, (_, cells) in enumerate(rows):
            names = [str(cell).strip().lower() for cell in cells]
            if "symbol" in names:
                first = names.index("symbol")
                width = max(column for column, name in enumerate(names[first:]) if name)
                if not 0 < width <= MAX_FEATURES:
                    raise InputError(f"{path}: name from 1 to {MAX_FEATURES:,} columns of features")
                return _codes(path, rows[place + 1 :], first, width)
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

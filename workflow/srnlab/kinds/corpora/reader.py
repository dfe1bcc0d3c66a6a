"""A user's table as examples."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from srnlab.config.model import MAX_STEPS
from srnlab.engine.corpus import SPACE, Example, alphabets
from srnlab.errors import InputError, unknown
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.kinds.corpora.sheets import Sheet, read_sheet
from srnlab.kinds.corpora.weights import read_weights
from srnlab.store.cells import unguard
from srnlab.store.corpora import EITHER

MAX_LENGTH, MAX_SYMBOLS = 1_000, 2_000
_SEQUENCES = ("input", "target")


def _text(sheet: Sheet, row: int, column: str) -> str:
    cell = sheet.rows[row].get(column, "")
    if not isinstance(cell, str):
        raise sheet.error(
            row,
            f"the {column} cell is stored as a number or date ({cell}), so leading zeros are lost. "
            "Format the column as Text and type the cell again.",
        )
    if cell == "" and column != "legal":
        raise sheet.error(row, f"the {column} cell is empty. Fill it in, or delete the row.")
    if sheet.delimiter and re.search(rf"{sheet.delimiter}.*[\r\n]|[\r\n].*{sheet.delimiter}", cell):
        raise sheet.error(row, f"the {column} cell swallows later rows. Close its quote.")
    # ="0011" is how exports keep a spreadsheet from dropping zeros.
    return unguard(re.sub(r'^="(.*)"$', r"\1", cell))


def _uses_words(sheet: Sheet) -> bool:
    cells = (_text(sheet, row, column) for row in sheet.rows for column in _SEQUENCES)
    return any(len(cell.split()) > 1 for cell in cells)


def _legal(sheet: Sheet, row: int, target: Sequence[str], no_target: str | None) -> Any:
    steps = [step.split(EITHER) for step in _text(sheet, row, "legal").split()]
    if steps and len(steps) != len(target):
        raise sheet.error(
            row,
            f"legal has {len(steps)} steps and the target {len(target)}. Put a space between steps "
            f"and {EITHER} between alternatives, like `a{EITHER}b b`.",
        )
    for step, (symbol, allowed) in enumerate(zip(target, steps, strict=False), 1):
        if symbol != no_target and symbol not in allowed:
            raise sheet.error(row, f"at step {step}, the target {symbol!r} is not legal. Add it.")
    return steps or None


def _examples(sheet: Sheet, words: bool, no_target: str | None) -> dict[int, Example]:
    unit, hint = (
        ("words", "If a space is a symbol like any other, set `symbols: characters`.")
        if words
        else ("characters", "If a spreadsheet dropped leading zeros, format the column as Text.")
    )
    steps, examples = 0, {}
    for row, weight in read_weights(sheet).items():
        given, target = (
            text.split() if words else list(re.sub(r"\s", SPACE, text))
            for text in (_text(sheet, row, column) for column in _SEQUENCES)
        )
        if len(given) != len(target):
            raise sheet.error(
                row,
                f"the input has {len(given)} {unit} and the target {len(target)}. Give one target "
                f"for each input, with the `no_target` symbol where there is none. {hint}",
            )
        steps += len(given)
        if not 0 < len(given) <= MAX_LENGTH or steps > MAX_STEPS:
            limits = f"1 to {MAX_LENGTH:,} symbols a row and {MAX_STEPS:,} in all"
            raise sheet.error(row, f"this passes the limit of {limits}")
        if set(target) == {no_target}:
            raise sheet.error(
                row, f"every target is {no_target!r}, so there is nothing to learn or score"
            )
        examples[row] = Example(given, target, weight, _legal(sheet, row, target, no_target))
    return examples


def _check_symbols(
    sheet: Sheet, examples: Mapping[int, Example], inputs: set[str], outputs: set[str]
) -> None:
    for row, example in examples.items():
        legal = [symbol for step in example.legal or () for symbol in step]
        for kind, symbols, known in (
            ("input", example.input, inputs),
            ("target", example.target, outputs),
            ("legal", legal, outputs),
        ):
            for symbol in sorted(set(symbols) - known):
                problem = unknown(f"{kind} symbol", symbol, sorted(known))
                raise sheet.error(row, f"the training table gives no unit for it: {problem}")


def read_splits(file: Path, test_file: Path | None, how: FileFormat) -> dict[str, list[Example]]:
    """Read the examples of the splits `train` and `test`. Without a test file, `test` is empty."""
    sheet, no_target = read_sheet(file, how.encoding, how.sheet), how.no_target
    words = how.symbols == "words" if how.symbols else _uses_words(sheet)
    if no_target is not None and (
        no_target.split() != [no_target] or (not words and len(no_target) > 1)
    ):
        raise InputError(
            f"{file}: no_target is {no_target!r}, which is not one symbol of this table"
        )
    training = _examples(sheet, words, no_target)
    inputs, outputs = alphabets(list(training.values()), no_target)
    if (most := max(len(inputs), len(outputs))) > MAX_SYMBOLS:
        raise InputError(f"{file}: it has {most:,} different symbols; the limit is {MAX_SYMBOLS:,}")
    known = set(inputs), {*outputs, *filter(None, [no_target])}
    _check_symbols(sheet, training, *known)
    test = {}
    if test_file is not None:
        sheet = read_sheet(test_file, how.encoding, how.sheet)
        test = _examples(sheet, words, no_target)
        _check_symbols(sheet, test, *known)
    return {"train": list(training.values()), "test": list(test.values())}

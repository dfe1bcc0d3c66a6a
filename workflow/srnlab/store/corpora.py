"""Examples as CSV: `input`, `target`, `weight`, `legal`, with spaces between symbols.

The standard library does this, so that a training job starts without pandas.
"""

import csv
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from srnlab.engine.corpus import Example
from srnlab.files import explaining_faults
from srnlab.store.cells import guard, unguard

EITHER = "|"  # between the legal outputs of one step


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("input,target,weight,legal\n")
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
            (
                guard(" ".join(example.input)),
                guard(" ".join(example.target)),
                example.weight,
                guard(" ".join(EITHER.join(step) for step in example.legal or ())),
            )
            for example in examples
        )


def _symbols(text: str, separator: str | None = None) -> list[str]:
    return list(map(sys.intern, text.split(separator)))  # a word that recurs is stored once


def read_examples(path: Path) -> list[Example]:
    csv.field_size_limit(2**31 - 1)  # a stream may be one line
    with explaining_faults(path), path.open(encoding="utf-8", newline="") as file:
        return [
            Example(
                _symbols(unguard(row["input"])),
                _symbols(unguard(row["target"])),
                float(row["weight"]),
                [_symbols(step, EITHER) for step in unguard(row["legal"]).split()] or None,
            )
            for row in csv.DictReader(file)
        ]


def write_codes(path: Path, codes: Mapping[str, Sequence[float]]) -> None:
    features = [f"feature_{n}" for n in range(1, len(next(iter(codes.values()))) + 1)]
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(",".join(["symbol", *features]) + "\n")
        rows = ([guard(symbol), *code] for symbol, code in codes.items())
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)


def read_stored_codes(path: Path) -> dict[str, list[float]]:
    with explaining_faults(path), path.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
        return {unguard(symbol): list(map(float, code)) for symbol, *code in rows}

"""Examples as CSV: `input`, `target`, `weight`, `legal`, with spaces between symbols.

The standard library does this, so that a training job starts without pandas.
"""

import csv
from collections.abc import Iterable
from pathlib import Path

from srnlab.engine.corpus import Example
from srnlab.store.cells import guard, unguard
from srnlab.store.files import explaining_faults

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


def read_examples(path: Path) -> list[Example]:
    with explaining_faults(path), path.open(encoding="utf-8", newline="") as file:
        return [
            Example(
                unguard(row["input"]).split(),
                unguard(row["target"]).split(),
                float(row["weight"]),
                [step.split(EITHER) for step in unguard(row["legal"]).split()] or None,
            )
            for row in csv.DictReader(file)
        ]

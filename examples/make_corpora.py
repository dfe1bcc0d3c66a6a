"""Writes the example tables beside this file: `python make_corpora.py`.

Both tasks predict the next symbol. Where several can follow, any legal one counts as right.
"""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

Row = tuple[str, str, float, str]

# Reber's (1967) grammar, with B and E around each string: state → {symbol: next state}.
REBER = {
    0: {"T": 1, "P": 2},
    1: {"S": 1, "X": 3},
    2: {"T": 2, "V": 4},
    3: {"X": 2, "S": 5},
    4: {"P": 3, "V": 5},
    5: {"E": 6},
}


def anbn(counts: Iterable[int]) -> Iterator[Row]:
    """The first b cannot be foreseen. All that follows can, by counting."""
    for n in counts:
        string = "a" * n + "b" * n + "."
        legal = ["a|b"] * n + ["b"] * (n - 1) + ["."]
        yield string[:-1], string[1:], round(1 / n, 4), " ".join(legal)


def reber(
    lengths: range, string: str = "B", legal: tuple[str, ...] = (), state: int = 0
) -> Iterator[Row]:
    """Every string of these lengths, weighted by its probability under fair choices."""
    if state not in REBER:
        if len(string) in lengths:
            yield string[:-1], string[1:], 0.5 ** (len(string) - 2), " ".join(legal)
    elif len(string) < max(lengths):
        for symbol, following in REBER[state].items():
            yield from reber(lengths, string + symbol, (*legal, "|".join(REBER[state])), following)


TABLES = {
    "anbn.csv": anbn(range(1, 9)),
    "anbn-test.csv": anbn(range(9, 13)),
    "reber.csv": reber(range(5, 13)),
    "reber-test.csv": reber(range(13, 15)),
}

if __name__ == "__main__":
    for name, rows in TABLES.items():
        with Path(__file__).with_name(name).open("w", newline="") as file:
            ordered = sorted(rows, key=lambda row: (len(row[0]), row[0]))
            csv.writer(file, lineterminator="\n").writerows(
                [("input", "target", "weight", "legal"), *ordered]
            )

"""Examples as people write them, and as the arrays that the kernel reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from srnlab.errors import InputError, unknown

NO_TARGET = -1
SPACE = "␣"  # stands for a space that is itself a symbol


class Example(NamedTuple):
    """One input sequence with its targets. `legal` lists, for each step, every right output."""

    input: Sequence[str]
    target: Sequence[str]
    weight: float = 1.0
    legal: Sequence[Sequence[str]] | None = None


class Steps(NamedTuple):
    """All examples end to end, as unit numbers. Example i starts at `starts[i]`."""

    starts: np.ndarray
    inputs: np.ndarray
    targets: np.ndarray  # NO_TARGET where a step gives no error
    answers: np.ndarray  # the row of `acceptable` that scores each step; 0 for none
    acceptable: np.ndarray  # answers × output units


def alphabets(examples: Sequence[Example], ignore: str | None) -> tuple[list[str], list[str]]:
    """List the input symbols and the output symbols that occur, each in sorted order."""
    inputs = {symbol for example in examples for symbol in example.input}
    targets = {symbol for example in examples for symbol in example.target}
    return sorted(inputs), sorted(targets - {ignore})


def split_symbols(text: str | Iterable[str], alphabet: Sequence[str]) -> list[str]:
    """Read text as words, or as characters when the alphabet has nothing longer."""
    if not isinstance(text, str):
        return [str(symbol) for symbol in text]
    if any(len(symbol) > 1 for symbol in alphabet):
        return text.split()
    return list("".join(text.replace(" ", SPACE if SPACE in alphabet else "").split()))


def join_symbols(symbols: Sequence[str]) -> str:
    return ("" if all(len(symbol) == 1 for symbol in symbols) else " ").join(symbols)


def unit_numbers(symbols: Iterable[str], alphabet: Sequence[str], kind: str) -> np.ndarray:
    numbers = {symbol: number for number, symbol in enumerate(alphabet)}
    try:
        return np.array([numbers[symbol] for symbol in symbols], np.int64)
    except KeyError as error:
        raise InputError(unknown(f"{kind} symbol", error.args[0], alphabet)) from None


@dataclass(frozen=True, eq=False)
class Corpus:
    """Examples over fixed alphabets.

    A step whose target is `ignore` is never scored. It gives no error either, unless
    `learn_ignored` is set.
    """

    examples: Sequence[Example]
    inputs: Sequence[str]
    outputs: Sequence[str]
    ignore: str | None = None
    learn_ignored: bool = False

    def __post_init__(self) -> None:
        for number, example in enumerate(self.examples, 1):
            if not 0 < len(example.input) == len(example.target):
                raise InputError(
                    f"example {number} has {len(example.input)} input and "
                    f"{len(example.target)} target symbols; it needs one target per input"
                )

    @cached_property
    def weights(self) -> np.ndarray:
        return np.array([example.weight for example in self.examples])

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([len(example.input) for example in self.examples], np.int64)

    @cached_property
    def steps(self) -> Steps:
        starts = np.concatenate([[0], np.cumsum(self.lengths)])
        inputs = unit_numbers((s for e in self.examples for s in e.input), self.inputs, "input")
        written = [symbol for example in self.examples for symbol in example.target]
        scored = np.array([symbol != self.ignore for symbol in written], bool)
        learned = scored | self.learn_ignored
        targets = np.full(len(written), NO_TARGET, np.int64)
        targets[learned] = unit_numbers(
            (symbol for symbol, kept in zip(written, learned, strict=True) if kept),
            self.outputs,
            "target",
        )
        rows: dict[tuple[str, ...], int] = {(): 0}
        answers = [
            rows.setdefault(tuple(legal), len(rows))
            for example in self.examples
            for legal in example.legal or zip(example.target)
        ]
        acceptable = np.array([[not row or s in row for s in self.outputs] for row in rows])
        return Steps(starts, inputs, targets, np.array(answers, np.int64) * scored, acceptable)

    def by_length(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Give, for each length, the numbers of its examples and their places in `steps`."""
        for length in np.unique(self.lengths):
            members = np.flatnonzero(self.lengths == length)
            yield members, self.steps.starts[members, None] + np.arange(length)

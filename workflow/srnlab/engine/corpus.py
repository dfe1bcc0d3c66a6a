"""Examples as people write them, and as the arrays that the kernel reads."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from srnlab.engine.symbols import BLANK, END, START, UNKNOWN, split_symbols, unit_numbers
from srnlab.errors import InputError

NO_TARGET = -1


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
    answers: np.ndarray  # the set of right outputs that scores each step; 0 for none
    set_starts: np.ndarray  # set i is `set_members[set_starts[i] : set_starts[i + 1]]`
    set_members: np.ndarray


def alphabets(examples: Sequence[Example], ignore: str | None) -> tuple[list[str], list[str]]:
    """List the input symbols and the output symbols that occur, each in sorted order."""
    inputs = {symbol for example in examples for symbol in example.input}
    targets = {symbol for example in examples for symbol in example.target}
    return sorted(inputs), sorted(targets - {ignore})


def line_example(symbols: Sequence[str], end: str = END) -> Example:
    """Make each symbol of a line the target of the one before."""
    return Example([START, *symbols], [*symbols, end])


def stream_examples(lines: Sequence[Sequence[str]]) -> list[Example]:
    """Make each line's last target the first symbol of the next. The very last has none."""
    following = [*(line[0] for line in lines[1:]), BLANK]
    return [Example(line, [*line[1:], last]) for line, last in zip(lines, following, strict=True)]


def read_pairs(
    pairs: Iterable[Sequence[str | Sequence[str]]], inputs: Sequence[str], targets: Sequence[str]
) -> list[Example]:
    """Check a caller's (input, target) pairs, and split them into symbols."""
    if not isinstance(pairs, Iterable) or isinstance(pairs, str):
        raise InputError(f"examples must be a list of pairs (input, target), not {pairs!r:.60}")
    examples = []
    for number, pair in enumerate(pairs, 1):
        if isinstance(pair, str | dict | set) or not isinstance(pair, Sized) or len(pair) != 2:
            raise InputError(f"example {number} must be a pair (input, target), not {pair!r:.60}")
        try:
            examples.append(
                Example(split_symbols(pair[0], inputs), split_symbols(pair[1], targets))
            )
        except InputError as error:
            raise InputError(f"example {number}: {error}") from None
    return examples


@dataclass(frozen=True, eq=False)
class Corpus:
    """Examples over fixed alphabets.

    A step whose target is `ignore` is never scored. It gives no error either, unless
    `learn_ignored` is set. An unknown target without a unit is always wrong. With a `window`, the
    examples are joined and cut into pieces of that many steps, which `lengths` and `steps` then
    describe.
    """

    examples: Sequence[Example]
    inputs: Sequence[str]
    outputs: Sequence[str]
    ignore: str | None = None
    learn_ignored: bool = False
    window: int | None = None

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
        lengths = np.array([len(example.input) for example in self.examples], np.int64)
        if self.window is None:
            return lengths
        return np.diff(np.arange(0, lengths.sum(), self.window), append=lengths.sum())

    @cached_property
    def steps(self) -> Steps:
        starts = np.concatenate([[0], np.cumsum(self.lengths)])
        inputs = unit_numbers((s for e in self.examples for s in e.input), self.inputs, "input")
        written = [symbol for example in self.examples for symbol in example.target]
        scored = np.array([symbol != self.ignore for symbol in written], bool)
        unreachable = {UNKNOWN} - set(self.outputs)
        learned = (scored | self.learn_ignored) & np.array(
            [s not in unreachable for s in written], bool
        )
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
        sets = [[symbol for symbol in row if symbol not in unreachable] for row in rows]
        set_starts = np.cumsum([0, *map(len, sets)])
        known = [*dict.fromkeys([*self.outputs, self.ignore or ""])]
        members = unit_numbers((symbol for row in sets for symbol in row), known, "legal")
        scoring = np.array(answers, np.int64) * scored
        return Steps(starts, inputs, targets, scoring, set_starts, members)

    def is_right(self, chosen: np.ndarray) -> np.ndarray:
        """Tell, for each step, whether the chosen output unit is right or the step is unscored."""
        steps, width = self.steps, len(self.outputs) + 2  # room for `ignore` and for no winner
        owners = np.repeat(np.arange(len(steps.set_starts) - 1), np.diff(steps.set_starts))
        right = np.isin(steps.answers * width + chosen, owners * width + steps.set_members)
        return right | (steps.answers == 0)

    def by_length(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Give, for each length, the numbers of its examples and their places in `steps`."""
        for length in np.unique(self.lengths):
            members = np.flatnonzero(self.lengths == length)
            yield members, self.steps.starts[members, None] + np.arange(length)

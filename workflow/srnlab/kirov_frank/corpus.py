"""The corpus of section 4: strings, each with its cues and right outputs, for any alphabet."""

import math
from collections.abc import Sequence
from itertools import permutations, product
from pathlib import Path

import numpy as np

from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.randomness import Stream
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.kirov_frank.settings import RecallCorpus, string_count
from srnlab.store.corpora import read_examples, write_examples

STREAMS = "kirov_frank"  # opens the name of each random stream. Another would change the weights.
FORWARD, BACKWARD, NULL = "F", "B", "N"
CUE = {"forward": FORWARD, "backward": BACKWARD}

# The whole recalls that follow a string. `interleaved` may switch cues at any step instead.
_RECALLS = {
    "forward": ["F"],
    "backward": ["B"],
    "mixed": ["F", "B"],
    "extended": ["FB", "BF"],
    "twin": ["F", "B"],  # but both cues ask for forward recall, so one store will do
    "split": ["F", "B"],  # but each asks for another bit of the symbols, so two are needed
}


_NEW_STRINGS = 500


def directions(task: str) -> list[str]:
    return [task] if task in CUE else list(CUE)


def input_symbols(alphabet_size: int) -> list[str]:
    return [*map(str, range(alphabet_size)), BACKWARD, FORWARD]


def output_symbols(alphabet_size: int) -> list[str]:
    return [*map(str, range(alphabet_size)), NULL]


def strings(
    alphabet_size: int, length: int, most: int, seed: int = 0, repeats: bool = True
) -> np.ndarray:
    """List all strings of a length in order, or `most` different ones if there are more."""
    symbols = range(alphabet_size)
    if string_count(alphabet_size, length, repeats) <= most:
        every = product(symbols, repeat=length) if repeats else permutations(symbols, length)
        return np.array(list(every))
    stream = Stream(STREAMS, "strings", alphabet_size, length, seed)
    drawn: dict[tuple[int, ...], None] = {}
    while len(drawn) < most:
        if repeats:
            more = stream.below(alphabet_size, most, length)
        else:
            words = stream.words(most * alphabet_size).reshape(most, -1)
            more = np.argsort(words, kind="stable")[:, :length]
        drawn |= dict.fromkeys(map(tuple, more.tolist()))
    return np.array(sorted(list(drawn)[:most]))


def new_strings(settings: RecallCorpus, most: int) -> np.ndarray:
    """List up to so many of the longest strings that the corpus does not have."""
    shape = settings.alphabet_size, settings.max_length
    known = set(
        map(tuple, strings(*shape, settings.max_strings, settings.corpus_seed, settings.repeats))
    )
    drawn = strings(*shape, most, settings.corpus_seed + 1, settings.repeats)
    return drawn[[tuple(string) not in known for string in drawn]]


def single_symbol_tests(task: str, settings: RecallCorpus) -> list[Example]:
    """List recalls of new strings, each with one scored step, so that a test counts symbols."""
    length, tests = settings.max_length, []
    for string, way in product(new_strings(settings, _NEW_STRINGS).tolist(), directions(task)):
        whole = example(string, CUE[way] * length)
        for step in range(length, 2 * length):
            tests.append(Example(whole.input[: step + 1], [NULL] * step + [whole.target[step]]))
    return tests


def recalled_positions(length: int, cues: Sequence[str]) -> list[int]:
    """Give the position, from 0, that each cue asks for. Each end has a cursor of its own.

    >>> recalled_positions(4, "FBFB")
    [0, 3, 1, 2]
    """
    cursors = {FORWARD: iter(range(length)), BACKWARD: reversed(range(length))}
    return [next(cursors[cue]) for cue in cues]


def example(string: Sequence[int], cues: Sequence[str], weight: float = 1.0) -> Example:
    """Pair a string and its cues with the right outputs, as the paper's mappings 15 to 17 do.

    >>> ["".join(part) for part in example([0, 1, 0, 1], "BBBBFFFF")[:2]]
    ['0101BBBBFFFF', 'NNNN10100101']
    """
    symbols = [str(symbol) for symbol in string]
    recalled = [symbols[position] for position in recalled_positions(len(symbols), cues)]
    return Example([*symbols, *cues], [NULL] * len(symbols) + recalled, weight)


def _trial(task: str, string: Sequence[int], cues: str, weight: float) -> Example:
    asked, asking = string, cues
    if task == "twin":
        asking = FORWARD * len(cues)
    if task == "split":
        asked = [symbol // 2 if cues[0] == FORWARD else symbol % 2 for symbol in string]
    return example(asked, asking, weight)._replace(input=[*map(str, string), *cues])


def cued_strings(task: str, length: int, settings: RecallCorpus) -> list[tuple[list[int], str]]:
    size, most, seed = settings.alphabet_size, settings.max_strings, settings.corpus_seed
    if task == "interleaved" and not settings.repeats:
        raise InputError("the task interleaved needs `repeats: true`")
    if task == "interleaved":
        # A symbol and a cue make one digit of twice the base, so they are sampled together.
        return [
            ([digit // 2 for digit in row], "".join("FB"[digit % 2] for digit in row))
            for row in strings(2 * size, length, most, seed).tolist()
        ]
    listed = strings(size, length, most, seed, settings.repeats).tolist()
    return [
        (row, "".join(cue * length for cue in order)) for order in _RECALLS[task] for row in listed
    ]


def task_examples(task: str, settings: RecallCorpus) -> list[Example]:
    """List a task's examples. Those of length L share the weight exp(−L / length_scale)."""
    shares = {
        length: math.exp(-length / settings.length_scale)
        for length in range(1, settings.max_length + 1)
    }
    shares |= dict.fromkeys(settings.held_out_lengths, 0.0)
    examples = []
    for length, share in shares.items():
        trials = cued_strings(task, length, settings)
        # Rounding hides the last bit of exp, which differs between systems.
        weight = float(f"{share / math.fsum(shares.values()) / len(trials):.10g}")
        examples += [_trial(task, string, cues, weight) for string, cues in trials]
    return examples


def recall_corpus(
    examples: Sequence[Example], alphabet_size: int, encoding_error: bool = False
) -> Corpus:
    inputs, outputs = input_symbols(alphabet_size), output_symbols(alphabet_size)
    return Corpus(examples, inputs, outputs, ignore=NULL, learn_ignored=encoding_error)


def with_cues(listed: np.ndarray, direction: str, alphabet_size: int) -> np.ndarray:
    """Give the input unit numbers of strings that are followed by one whole recall."""
    cue = input_symbols(alphabet_size).index(CUE[direction])
    return np.hstack([listed, np.full_like(listed, cue)])


def read_corpus(path: Path, alphabet_size: int) -> Corpus:
    return recall_corpus(read_examples(path), alphabet_size)


def run(files: Files, settings: RecallCorpus, task: str) -> None:
    write_examples(files.output("corpus"), task_examples(task, settings))

"""The recall tasks for models that the pipeline did not train, at any lengths."""

from collections.abc import Iterable

from srnlab.analysis.subjects import Subjects
from srnlab.engine.corpus import Example
from srnlab.engine.model import Subject
from srnlab.engine.wrappers import Reordered
from srnlab.errors import InputError, flag, listing, one_of, whole_number, whole_numbers
from srnlab.kirov_frank import corpus as tasks
from srnlab.kirov_frank.settings import TASKS, RecallCorpus

RECALL_TASKS = (*TASKS, "extended")
PAPER_LENGTHS = tuple(range(1, 10))
_LONGEST = 200
MOST_SYMBOLS = 10_000
_MOST_STEPS = 50_000_000  # in all the examples of one call


def alphabet_size_of(subject: Subject) -> int | None:
    """Count the symbols that a model can be asked to recall. One for another task has none."""
    alphabet_size = sum(symbol.isdigit() for symbol in subject.inputs)
    inputs, outputs = (
        set(tasks.input_symbols(alphabet_size)),
        set(tasks.output_symbols(alphabet_size)),
    )
    fits = set(subject.inputs) <= inputs and set(subject.outputs) | {tasks.NULL} == outputs
    return alphabet_size if fits and 2 <= alphabet_size < len(subject.inputs) else None


def recalling(subjects: Subjects) -> tuple[Subjects, int]:
    """Put the models' symbols into the order that the analyses expect, and count the symbols."""
    bases = {alphabet_size_of(subject) for subject in subjects.values()}
    alphabet_size = bases.pop()
    if alphabet_size is None or bases:
        odd = next((s for s in subjects.values() if alphabet_size_of(s) is None), None)
        found = f", not {listing(odd.inputs)} and {listing(odd.outputs)}" if odd else ", all alike"
        raise InputError(
            f"this measure is about recall. It needs inputs like 01BF and outputs like 01N{found}"
        )
    order = tuple(tasks.input_symbols(alphabet_size)), tuple(tasks.output_symbols(alphabet_size))
    return {
        key: each if (each.inputs, each.outputs) == order else Reordered(each, *order)
        for key, each in subjects.items()
    }, alphabet_size


def checked_lengths(lengths: Iterable[int] | int, least: int = 1) -> list[int]:
    listed = whole_numbers("lengths", lengths, least)
    if not listed or listed[-1] > _LONGEST:
        raise InputError(f"lengths must lie from {least} to {_LONGEST}, not {lengths!r}")
    return listed


def recall_examples(
    task: str,
    lengths: Iterable[int] | int,
    alphabet_size: int,
    max_strings: int,
    repeats: bool = True,
) -> list[Example]:
    """List all strings of these lengths with their cues, or a fixed sample where they are many."""
    one_of("task", task, RECALL_TASKS)
    settings = RecallCorpus.model_construct(
        alphabet_size=whole_number("alphabet_size", alphabet_size, 2, MOST_SYMBOLS),
        max_strings=whole_number("max_strings", max_strings, 1),
        corpus_seed=0,
        repeats=flag("repeats", repeats),
    )
    listed = checked_lengths(lengths)
    if not repeats and listed[-1] > alphabet_size:
        raise InputError(f"without repeats, lengths cannot pass the {alphabet_size} symbols")
    choices = settings.alphabet_size * (2 if task == "interleaved" else 1)
    steps = sum(2 * length * min(choices**length, settings.max_strings) for length in listed)
    if steps > _MOST_STEPS:
        raise InputError(
            f"these examples would have over {_MOST_STEPS:,} symbols. Lower max_strings, or take "
            "fewer lengths at a time"
        )
    return [
        tasks.example(string, cues)
        for length in listed
        for string, cues in tasks.cued_strings(task, length, settings)
    ]

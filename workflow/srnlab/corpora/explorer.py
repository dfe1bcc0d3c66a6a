"""What the report's explorer needs to know of a user's corpus."""

from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

from srnlab.corpora.settings import Task
from srnlab.corpora.units import unscored_symbol
from srnlab.engine.corpus import Example
from srnlab.engine.symbols import CUE, END, START, UNKNOWN, has_words
from srnlab.presenter import ExplorerGuide
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block

_SAMPLE_STEPS, _WARM_UP_STEPS = 30, 50
_CONTEXT, _COUNTED_STEPS = 3, 5_000  # for finding where a word of a stream ends
_MOST_ANSWERED_STEPS = 20_000  # of each split, which keeps the page small


def _as_typed(example: Example, task: str) -> list[str]:
    """Give an example's input without the markers that its task added."""
    added = {"predict": START, "classify": END, "transduce": CUE}.get(task)
    return [symbol for symbol in example.input if symbol != added]


_MARKER_MEANINGS = {
    START: "starts a line",
    END: "ends a sequence",
    CUE: "asks for the next output",
    UNKNOWN: "stands for any unknown symbol",
}


def start_of_stream(examples: list[Example]) -> tuple[list[str], list[str]]:
    """Give the symbols that warm a stream's network up, and a few that follow them.

    A stream need not mark where its words end. So the warm-up ends where the next symbol is hardest
    to foresee from the last few, which is seldom inside a word.
    """
    symbols = (symbol for example in examples for symbol in example.input)
    stream = list(islice(symbols, _COUNTED_STEPS))
    contexts = [tuple(stream[max(0, end - _CONTEXT) : end]) for end in range(len(stream))]
    following: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for context, symbol in zip(contexts, stream, strict=True):
        following[context][symbol] += 1

    def certainty(border: int) -> float:
        counts = following[contexts[border]]
        return max(counts.values()) / counts.total()

    latest = min(_WARM_UP_STEPS, len(stream) // 2)
    border = min(range(latest, latest // 2, -1), key=certainty, default=latest)
    return stream[:border], stream[border : border + _SAMPLE_STEPS // 2]


def guide(folder: str, corpus: Path, test: Path, block: Block) -> ExplorerGuide:
    task: Task = block.settings["task"] or "aligned"
    examples = read_examples(corpus)
    gap = " " if has_words(block.outcomes[0].network.inputs) else ""
    sample = _as_typed(sorted(examples, key=lambda e: len(e.input))[len(examples) // 2], task)
    if block.settings["carry_state"]:
        warm_up, sample = start_of_stream(examples)
        return ExplorerGuide(
            name=folder,
            sample=gap.join(sample),
            task=task,
            warm_up=warm_up,
            trace_flags="--warm-up",
        )
    unscored, answers = unscored_symbol(task, block.settings["no_target"]), {}
    for split in (examples, read_examples(test)) if task != "predict" else ():
        steps = 0
        for example in split:
            steps += len(example.input)
            if steps <= _MOST_ANSWERED_STEPS or _as_typed(example, task) == sample:
                legal = example.legal or [[symbol] for symbol in example.target]
                answers[" ".join(_as_typed(example, task))] = [
                    [] if target == unscored else list(right)
                    for target, right in zip(example.target, legal, strict=True)
                ]
    inputs = block.outcomes[0].network.inputs
    glossary = " ".join(
        f"{sign} {means}." for sign, means in _MARKER_MEANINGS.items() if sign in inputs
    )
    text = gap.join(sample[:_SAMPLE_STEPS])
    return ExplorerGuide(name=folder, sample=text, task=task, answers=answers, glossary=glossary)

"""What can be got right without learning the structure of the sequences."""

from collections import defaultdict

import numpy as np

from srnlab.analysis.learning import right_examples
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.symbols import BLANK, CUE


def baseline_responses(training: Corpus, corpus: Corpus) -> np.ndarray:
    """Answer without memory: for each input, the output that is most often right after it."""
    steps, votes = training.steps, np.zeros((len(training.inputs), len(training.outputs) + 1))
    cases, case = np.unique([steps.inputs, steps.answers], axis=1, return_inverse=True)
    weights = np.bincount(case.ravel(), np.repeat(training.weights, training.lengths))
    for symbol, answer, weight in zip(*cases, weights, strict=True):
        members = steps.set_members[steps.set_starts[answer] : steps.set_starts[answer + 1]]
        votes[symbol, members] += weight
    return votes[:, :-1].argmax(axis=1)[corpus.steps.inputs]  # the last column is "no target"


def _answer(example: Example) -> tuple[str, ...]:
    return tuple(symbol for symbol in example.target if symbol != BLANK)


def _is_copy(example: Example) -> bool:
    return _answer(example)[:-1] == tuple(symbol for symbol in example.input if symbol != CUE)


def baseline(task: str | None, training: Corpus, corpus: Corpus) -> tuple[str, np.ndarray]:
    """Name the task's baseline, and tell which examples it gets right."""
    if task in (None, "aligned"):
        return "no memory", right_examples(baseline_responses(training, corpus), corpus)
    shares: dict[tuple[str, ...], float] = defaultdict(float)
    for example in training.examples:
        shares[_answer(example)] += example.weight
    commonest = max(shares, key=shares.__getitem__)
    copies = sum(example.weight for example in training.examples if _is_copy(example))
    if task == "transduce" and copies > shares[commonest]:
        return "copying the input", np.array([_is_copy(each) for each in corpus.examples])
    name = "the commonest label" if task == "classify" else "the commonest target"
    return name, np.array([_answer(each) == commonest for each in corpus.examples])

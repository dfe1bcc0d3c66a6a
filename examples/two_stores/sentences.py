"""Sentences with a crossed and a nested dependency on the same nouns. The design is ours.

    input    boy  boys  boys  V     V    V    R           R           R
    target   _    _     _     sees  see  see  themselves  themselves  himself

V asks for the next verb, from the first noun on, and R for the next reflexive, from the last noun
back. As in Kirov & Frank's networks, no answer comes back as an input.
"""

from itertools import product

import numpy as np
import pandas as pd

from srnlab import Network

VERBS = {"boy": "sees", "boys": "see"}
REFLEXIVES = {"boy": "himself", "boys": "themselves"}
MOST_NOUNS = 4


def sentence(nouns: tuple[str, ...], cues: str) -> tuple[list[str], list[str]]:
    """Give the input and the target. `cues` is V, R or VR."""
    answers = {
        "V": [VERBS[noun] for noun in nouns],
        "R": [REFLEXIVES[noun] for noun in reversed(nouns)],
    }
    inputs, targets = list(nouns), ["_"] * len(nouns)
    for cue in cues:
        inputs += [cue] * len(nouns)
        targets += answers[cue]
    return inputs, targets


def corpus(kinds: list[str]) -> pd.DataFrame:
    """Every sentence of these kinds, weighted so that each number of nouns is as frequent."""
    rows = []
    for cues, count in product(kinds, range(1, MOST_NOUNS + 1)):
        for nouns in product(VERBS, repeat=count):
            rows.append((*sentence(nouns, cues), 0.5**count))
    return pd.DataFrame(rows, columns=["input", "target", "weight"])


def agreement(network: Network, cue: str, skip: int = 0) -> float:
    """The share of a cue's answers in which the right form beats the other, so that chance is 0.5.

    It is taken over all sentences of two nouns or more, without the first `skip` answers of each.
    """
    forms = list((VERBS if cue == "V" else REFLEXIVES).values())
    units = [network.outputs.index(form) for form in forms]
    are_right = []
    for count in range(2, MOST_NOUNS + 1):
        for nouns in product(VERBS, repeat=count):
            inputs, targets = sentence(nouns, "VR")
            outputs = network.run(inputs).output[:, units]
            steps = [step for step, symbol in enumerate(inputs) if symbol == cue][skip:]
            are_right += [forms[outputs[step].argmax()] == targets[step] for step in steps]
    return np.mean(are_right)

"""Sentences with a crossed and a nested dependency on the same nouns. The design is ours.

    input    boy  boys  boys  V     V    V    R           R           R
    target   _    _     _     sees  see  see  themselves  themselves  himself

V asks for the next verb, from the first noun on, and R for the next reflexive, from the last noun
back. As in Kirov & Frank's networks, no answer comes back as an input.
"""

from itertools import product

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import srnlab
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


def are_right(network: Network, nouns: tuple[str, ...], cue: str) -> list[bool]:
    """Tell for each of a cue's answers in a sentence whether the right form beats the other."""
    forms = list((VERBS if cue == "V" else REFLEXIVES).values())
    inputs, targets = sentence(nouns, "VR")
    outputs = network.run(inputs).output[:, [network.outputs.index(form) for form in forms]]
    steps = [step for step, symbol in enumerate(inputs) if symbol == cue]
    return [forms[outputs[step].argmax()] == targets[step] for step in steps]


def agreement(network: Network, cue: str, skip: int = 0) -> float:
    """The share of the verbs (cue V) or the reflexives (cue R) in which the right form beats the
    other, so that chance is 0.5. It is taken over all sentences of two to four nouns, without any
    first answers that `skip` leaves out."""
    answers = []
    for count in range(2, MOST_NOUNS + 1):
        for nouns in product(VERBS, repeat=count):
            answers += are_right(network, nouns, cue)[skip:]
    return np.mean(answers)


LONGEST = list(product(VERBS, repeat=MOST_NOUNS))
ANSWERS = [f"{kind} {n}" for kind in ("verb", "reflexive") for n in range(1, MOST_NOUNS + 1)]


def by_answer(network: Network) -> pd.Series:
    """The share of the sentences of four nouns in which each answer is right."""
    rows = [are_right(network, nouns, "V") + are_right(network, nouns, "R") for nouns in LONGEST]
    return pd.Series(np.mean(rows, axis=0), pd.Index(ANSWERS, name="answer"), name="Share right")


def beside_the_rival() -> Figure:
    """The share of the sentences of four nouns in which each answer is right, with its 95%
    interval. The dotted line is a rival without a second store: it always agrees with the first
    noun."""
    means = srnlab.table("corpora/two_stores/measures/by_answer_summary")
    figure = Figure((8, 3), layout="constrained")
    ax = figure.subplots()
    for training, rows in means.groupby("training", sort=False):
        ax.plot(ANSWERS, rows["mean"], marker="o", label=f"trained {training}")
        ax.fill_between(
            ANSWERS, rows.low.fillna(rows["mean"]), rows.high.fillna(rows["mean"]), alpha=0.2
        )
    rival = np.mean([[noun == nouns[0] for noun in reversed(nouns)] for nouns in LONGEST], axis=0)
    ax.plot(ANSWERS[MOST_NOUNS:], rival, ":", color="0.3", label="the first noun's form")
    ax.set(ylabel="Share right", ylim=(0, 1.05))
    ax.legend(frameon=False, loc="lower left")
    return figure

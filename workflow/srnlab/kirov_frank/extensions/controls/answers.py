"""The rules of our two tests that end in a yes or a no. docs/controls.md has them in words.

Each rule is also run on systems that have the property, on one that lacks it, and on untrained
networks. Unless it gets those right, its answer for the trained networks is withheld.
"""

from collections.abc import Callable, Sequence
from math import log2, nan
from typing import NamedTuple

import pandas as pd

from srnlab.analysis.answers import (
    UNDECIDED,
    Interval,
    attempted,
    controlled,
    interval,
    overall,
)
from srnlab.kirov_frank.corpus import CUE
from srnlab.kirov_frank.extensions.controls.questions import JUDGED_DELAY
from srnlab.kirov_frank.probes.packing import densest
from srnlab.kirov_frank.probes.trials import PROBE_LENGTH
from srnlab.kirov_frank.settings import Shape
from srnlab.store.tables import Tables

PACKED_SYMBOLS = 2  # in each dimension, from which it counts as holding a string
TWO_STORES = 0.8  # the separation score from which two stores count as independent
_NETWORKS = ("trained", "untrained", "glued", "shared")  # the other states are exact systems


def _interval(rows: pd.DataFrame, value: str, task: str) -> Interval:
    return interval(rows[value], task, is_exact=not rows.state.isin(_NETWORKS).any())


def _densities(rows: pd.DataFrame) -> pd.DataFrame:
    return densest(rows[rows.task.isin(list(CUE))], ["task", "state"])


def _scores(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.delay == JUDGED_DELAY]


def _is_packed(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    bits_a_symbol, length = log2(shape.alphabet_size), min(PROBE_LENGTH, shape.max_length)
    threshold = PACKED_SYMBOLS * bits_a_symbol
    rows = rows[rows.task.isin(list(CUE))]
    used = _densities(rows)
    forward, backward = (_interval(used[used.task == way], "density", way) for way in CUE)
    evidence = [
        f"On strings of {length}, the dimensions that recall reads hold a mean of {forward} bits "
        f"each in forward networks, and {backward} in backward ones. In those dimensions, "
        f"{(used.density > threshold).sum()} of {len(used)} networks pass {threshold:.2g} bits."
    ]
    searched = densest(rows.dropna(subset="searched_bits"), ["task"], ["bits", "searched_bits"])
    if len(searched):
        evidence.append(
            "In the best dimensions that a search finds, "
            f"{(searched.density > threshold).sum()} of {len(searched)} do."
        )
    evidence.append(
        f"The paper's machines keep {length * bits_a_symbol:.3g} in one dimension, and a row of "
        f"slots keeps {bits_a_symbol:.2g} in each."
    )
    return overall([forward.exceeds(threshold), backward.exceeds(threshold)]), " ".join(evidence)


def _is_separate(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    score = _interval(_scores(rows), "score", "mixed")
    evidence = (
        "When the state is put together from one string for forward recall and another for "
        f"backward recall, mixed networks score {score}. Two separate stores score 1, "
        "and one shared store scores much less."
    )
    return score.exceeds(TWO_STORES), evidence


class Question(NamedTuple):
    """A question, with the table and rule that answer it. Each control is a list of `state`s."""

    text: str
    table: str
    rule: Callable[[pd.DataFrame, Shape], tuple[str, str]]
    statistic: Callable[[pd.DataFrame], pd.Series]  # each network's, whose mean is reported
    machines: Sequence[str]  # idealized, with the property
    lifelike: Sequence[str]  # networks that are built to have it
    negative: Sequence[str]  # systems that lack it


QUESTIONS = [
    Question(
        "Does one dimension hold the string?",
        "packing",
        _is_packed,
        lambda rows: _densities(rows).density,
        machines=["queue", "stack"],
        lifelike=["cantor"],
        negative=["register"],
    ),
    Question(
        "Can the state hold two strings at once?",
        "separation",
        _is_separate,
        lambda rows: _scores(rows).score,
        machines=[],
        lifelike=["glued"],
        negative=["shared"],
    ),
]


def _answer(question: Question, rows: pd.DataFrame, shape: Shape) -> dict[str, object]:
    def put_to(states: Sequence[str]) -> tuple[str, str]:
        return attempted(question.rule, rows[rows.state.isin(states)], shape)

    # Some of the systems exist for binary strings only.
    having = [
        each for each in (question.machines, question.lifelike) if rows.state.isin(each).any()
    ]
    positive = overall(put_to(states)[0] for states in having)
    negative, untrained = put_to(question.negative)[0], put_to(["untrained"])[0]
    answer, evidence = controlled(*put_to(["trained"]), positive, negative, untrained)
    return {
        "question": question.text,
        "answer": answer,
        "evidence": evidence,
        "on_positive": positive,
        "on_negative": negative,
        "on_untrained": untrained,
        "on_lifelike": put_to(question.lifelike)[0],
        "estimate": question.statistic(rows[rows.state == "trained"]).mean(),
    }


def answers(tables: Tables, shape: Shape, repeats: bool = True) -> pd.DataFrame:
    """Answer each question. Its strings repeat symbols, so it needs networks that learned such."""
    table = pd.DataFrame([_answer(each, tables(each.table), shape) for each in QUESTIONS])
    if repeats:
        return table
    reason = "The test uses strings that repeat symbols, which these networks never learned."
    return table.assign(answer=UNDECIDED, evidence=reason, estimate=nan)

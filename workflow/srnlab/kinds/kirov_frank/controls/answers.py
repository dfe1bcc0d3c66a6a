"""The rules that answer the four questions. docs/controls.md has them in words.

Each rule is also run on a system that has the property, on one that lacks it, and on untrained
networks. Unless it gets those right, its answer for the trained networks is withheld.
"""

from collections.abc import Callable, Sequence
from math import log2
from typing import NamedTuple

import numpy as np
import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.kinds.kirov_frank.controls.questions import Questions
from srnlab.kinds.kirov_frank.controls.thresholds import (
    FASTER_FADING,
    JUDGED_DELAY,
    NEAR_CHANCE,
    ONE_STORE,
    PACKED_SYMBOLS,
    TWO_STORES,
)
from srnlab.recall.packing import densest
from srnlab.recall.settings import Shape
from srnlab.recall.tasks import CUE
from srnlab.store.tables import Tables
from srnlab.verdicts import MIN_NETWORKS

YES, PARTLY, NO, UNDECIDED = "yes", "partly", "no", "undecided"
_NETWORKS = ("trained", "untrained", "glued", "shared")  # the other states are exact machines


class Interval(NamedTuple):
    """A statistic's mean over networks with its 95% interval, which for a machine is one point."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.2f} (95% CI {self.low:.2f} to {self.high:.2f})".replace("-", "−")


class _TooFewError(Exception):
    """The networks that a rule needs are missing, or its statistic is undefined for them."""


def _interval(rows: pd.DataFrame, value: str, task: str) -> Interval:
    rows = rows[np.isfinite(rows[value].astype(float))]
    if len(rows) and rows.state.iloc[0] not in _NETWORKS:
        return Interval(*[rows[value].mean()] * 3)
    if len(rows) < MIN_NETWORKS:
        raise _TooFewError(
            f"There are {len(rows)} usable {task} networks; {MIN_NETWORKS} are needed."
        )
    return Interval(*summarise(rows, ["state"], value).loc[0, ["mean", "low", "high"]])


def _each_way(rows: pd.DataFrame, value: str) -> list[Interval]:
    return [_interval(rows[rows.task == way], value, way) for way in CUE]


def _is_fractal(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    threshold = PACKED_SYMBOLS * log2(shape.alphabet_size)
    forward, backward = found = _each_way(densest(rows, ["task", "state"]), "density")
    above, below = sum(i.low > threshold for i in found), sum(i.high < threshold for i in found)
    answer = {(2, 0): YES, (1, 1): PARTLY, (0, 2): NO}.get((above, below), UNDECIDED)
    machines = min(6, shape.max_length) * log2(shape.alphabet_size)
    return answer, (
        f"The most bits recalled from each dimension of the state are {forward} in forward and "
        f"{backward} in backward networks. The paper's machines keep {machines:.3g} in one "
        f"dimension, and a row of slots keeps {log2(shape.alphabet_size):.2g} in each."
    )


def _is_depleted(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    rows = rows[rows.length == Questions(shape).rates_length]
    forward, backward = fading = _each_way(rows, "ratio")
    decoded, chance = _each_way(rows, "decoded_after"), 1 / shape.alphabet_size
    faster = [each.high < FASTER_FADING for each in fading]
    gone = all(each.high < chance + NEAR_CHANCE for each in decoded)
    return YES if all(faster) and gone else PARTLY if any(faster) else NO, (
        f"At each step, a recalled symbol keeps {forward} times as much of its trace as a waiting "
        f"one in forward networks, and {backward} times in backward ones. Depletion gives 0 and a "
        f"pointer 1. After their recall, a noisy linear read-out gets {decoded[0].mean:.0%} and "
        f"{decoded[1].mean:.0%} of the symbols right (chance: {chance:.0%})."
    )


def _is_separate(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    score = _interval(rows[rows.delay == JUDGED_DELAY], "score", "mixed")
    return YES if score.low > TWO_STORES else NO if score.high < ONE_STORE else UNDECIDED, (
        f"Patched to hold one string for forward and another for backward recall, mixed networks "
        f"score {score}, on a scale from 0 for no separation to 1 for two stores."
    )


def _is_recalled_twice(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    advantage = _interval(rows, "advantage", "mixed")
    return YES if advantage.low > 0 else NO if advantage.high < 0 else UNDECIDED, (
        f"Mixed networks get {rows.error.mean():.1%} of a second recall wrong. Just repeating "
        f"their last output would get {rows.repeat_error.mean():.1%} wrong, so their advantage is "
        f"{Interval(*(100 * end for end in advantage))} percentage points."
    )


class Question(NamedTuple):
    """A question, the table and rule that answer it, and the states that are its controls."""

    text: str
    table: str
    rule: Callable[[pd.DataFrame, Shape], tuple[str, str]]
    positive: Sequence[str]
    negative: Sequence[str]


QUESTIONS = [
    Question("Is the code fractal?", "packing", _is_fractal, ["queue", "stack"], ["register"]),
    Question("Does recall deplete it?", "rates", _is_depleted, ["queue", "stack"], ["pointer"]),
    Question("Are the two stores independent?", "separation", _is_separate, ["glued"], ["shared"]),
    Question(
        "Can a string be recalled twice?",
        "second_recall",
        _is_recalled_twice,
        ["independent"],
        ["depleting"],
    ),
]


def _with_decoding(tables: Tables) -> pd.DataFrame:
    """Give each row of `rates` the read-out's accuracy for recalled symbols."""
    machines = tables("machine_memory").rename(columns={"model": "state"})
    machines = machines.assign(task=machines.direction, seed=0)
    case = ["task", "state", "direction", "seed"]
    decoded = pd.concat([each[[*case, "decoded_after"]] for each in (tables("memory"), machines)])
    return tables("rates").merge(decoded, on=case)


def _outcome(
    question: Question, rows: pd.DataFrame, states: Sequence[str], shape: Shape
) -> tuple[str, str]:
    try:
        return question.rule(rows[rows.state.isin(states)], shape)
    except _TooFewError as missing:
        return UNDECIDED, str(missing)


def answers(tables: Tables, shape: Shape) -> pd.DataFrame:
    found = []
    for question in QUESTIONS:
        rows = _with_decoding(tables) if question.table == "rates" else tables(question.table)
        answer, evidence = _outcome(question, rows, ["trained"], shape)
        controls = (question.positive, question.negative, ["untrained"])
        positive, negative, untrained = (_outcome(question, rows, c, shape)[0] for c in controls)
        is_sound = (positive, negative) == (YES, NO) and untrained not in (YES, PARTLY)
        if answer != UNDECIDED and not is_sound:
            evidence += f" That alone would say “{answer}”, but the rule did not pass its controls."
            answer = UNDECIDED
        found.append((question.text, answer, evidence, positive, negative, untrained))
    columns = ["question", "answer", "evidence", "on_positive", "on_negative", "on_untrained"]
    return pd.DataFrame(found, columns=columns)

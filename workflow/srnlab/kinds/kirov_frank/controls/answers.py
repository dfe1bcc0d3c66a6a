"""The rules that answer the five questions. docs/controls.md has them in words.

Each rule is also run on a system that has the property, on one that lacks it, and on untrained
networks. Unless it gets those right, its answer for the trained networks is withheld.
"""

from collections.abc import Callable, Sequence
from math import log2
from typing import NamedTuple

import pandas as pd

from srnlab.analysis.answers import (
    NO,
    PARTLY,
    UNDECIDED,
    YES,
    CannotTellError,
    Interval,
    attempted,
    controlled,
    interval,
    overall,
)
from srnlab.kinds.kirov_frank.controls.questions import Questions, why_no_sums
from srnlab.kinds.kirov_frank.controls.thresholds import (
    AGREEMENT,
    FASTER_FADING,
    JUDGED_DELAY,
    NEAR_CHANCE,
    NOT_RECALLING,
    ONE_STORE,
    PACKED_SYMBOLS,
    TWO_STORES,
)
from srnlab.recall.packing import densest
from srnlab.recall.settings import Shape
from srnlab.recall.tasks import CUE
from srnlab.store.tables import Tables
from srnlab.wording import span

_NETWORKS = ("trained", "untrained", "glued", "shared")  # the other states are exact systems
ANSWERED_FROM = ("packing", "rates", "memory", "separation", "second_recall", "substitution")


def _interval(rows: pd.DataFrame, value: str, task: str) -> Interval:
    return interval(rows[value], task, is_exact=not rows.state.isin(_NETWORKS).any())


def _each_way(rows: pd.DataFrame, value: str) -> list[Interval]:
    return [_interval(rows[rows.task == way], value, way) for way in CUE]


def _is_fractal(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    threshold = PACKED_SYMBOLS * log2(shape.alphabet_size)
    single = densest(rows[rows.task.isin(list(CUE))], ["task", "state"])
    forward, backward = found = _each_way(single, "density")
    above, below = sum(i.low > threshold for i in found), sum(i.high < threshold for i in found)
    answer = {(2, 0): YES, (1, 1): PARTLY, (0, 2): NO}.get((above, below), UNDECIDED)
    machines = min(6, shape.max_length) * log2(shape.alphabet_size)
    return answer, (
        f"Each dimension that recall reads holds at most {forward} bits in forward and {backward} "
        f"in backward networks, and {(single.density > threshold).sum()} of the {len(single)} "
        f"networks pass {threshold:.2g}. The paper's machines keep {machines:.3g} in one "
        f"dimension, and a row of slots keeps {log2(shape.alphabet_size):.2g} in each. This "
        "speaks of flat codes only: one that lies along a curve could be missed."
    )


def _is_depleted(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    rows = rows[rows.length == Questions(shape).rates_length]
    mixed = rows[rows.task == "mixed"].groupby("direction").ratio.mean()
    of_mixed = (
        f" In mixed networks the factor is {mixed['forward']:.2f} in forward recall, which is the "
        f"paper's best case, and {mixed['backward']:.2f} in backward recall."
        if len(mixed)
        else ""
    )
    forward, backward = fading = _each_way(rows, "ratio")
    decoded, chance = _each_way(rows, "decoded_after"), 1 / shape.alphabet_size
    faster = [each.high < FASTER_FADING for each in fading]
    gone = all(each.high < chance + NEAR_CHANCE for each in decoded)
    return YES if all(faster) and gone else PARTLY if any(faster) else NO, (
        f"At each step, a recalled symbol keeps {forward} times as much of its trace as a waiting "
        f"one in forward networks, and {backward} times in backward ones. Depletion gives 0 and a "
        f"pointer 1. After their recall, a noisy linear read-out gets {decoded[0].mean:.0%} and "
        f"{decoded[1].mean:.0%} of the symbols right (chance: {chance:.0%}).{of_mixed}"
    )


def _is_separate(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    score = _interval(rows[rows.delay == JUDGED_DELAY], "score", "mixed")
    return YES if score.low > TWO_STORES else NO if score.high < ONE_STORE else UNDECIDED, (
        f"Patched to hold one string for forward and another for backward recall, mixed networks "
        f"score {score}, on a scale from 0 for no separation to 1 for two independent stores."
        + " So the two directions lean on different parts of the state, but not independently."
        * bool(score.low > 0 and score.high < ONE_STORE)
    )


def _is_recalled_twice(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    advantage = _interval(rows, "advantage", "mixed")
    return YES if advantage.low > 0 else NO if advantage.high < 0 else UNDECIDED, (
        f"Mixed networks get {rows.error.mean():.1%} of a second recall wrong. Just repeating "
        f"their last output would get {rows.repeat_error.mean():.1%} wrong, so their advantage is "
        f"{Interval(*(100 * end for end in advantage))} percentage points."
    )


def _sums_case(rows: pd.DataFrame, task: str) -> tuple[str, str]:
    sums, slots = (rows[rows.code == code].set_index("seed") for code in ("sums", "slots"))
    agreement = _interval(sums, "agreement", task)
    advantage = _interval(sums.assign(gain=sums.agreement - slots.agreement), "gain", task)
    if sums.error.mean() >= NOT_RECALLING:
        raise CannotTellError(
            f"The networks get {sums.error.mean():.0%} wrong, so agreeing with them shows nothing."
        )
    is_good = agreement.low > AGREEMENT and advantage.low > 0
    is_poor = agreement.high < AGREEMENT or advantage.high <= 0
    return YES if is_good else NO if is_poor else UNDECIDED, (
        f"The sums give {agreement} of the outputs, which is {advantage} more than slots do. κ on "
        f"the mistakes is {sums.kappa.mean():.2f}, against {slots.kappa.mean():.2f}."
    )


def sums_by_case(rows: pd.DataFrame) -> pd.DataFrame:
    """Answer the question of the running sums for each task and direction of `substitution`."""
    cases = rows.groupby(["task", "direction"], sort=False)
    found = [(task, way, *attempted(_sums_case, own, task)) for (task, way), own in cases]
    return pd.DataFrame(found, columns=["task", "direction", "answer", "evidence"])


def _has_running_sums(rows: pd.DataFrame, shape: Shape) -> tuple[str, str]:
    if reason := why_no_sums(shape):
        raise CannotTellError(reason)
    cases = sums_by_case(rows)
    if set(cases.answer) <= {UNDECIDED}:
        raise CannotTellError(next(iter(cases.evidence), "There is no usable network."))
    means = rows.groupby(["code", "task", "direction"])[["agreement", "kappa"]].mean()
    sums, slots = means.loc["sums"], means.loc["slots"]
    return overall(cases.answer), (
        f"In place of a network's own state, four running sums give {span(sums.agreement, '.0%')} "
        f"of its outputs. They match its mistakes with κ = {span(sums.kappa)}, against "
        f"{span(slots.kappa)} for four slots. The rule says yes for {(cases.answer == YES).sum()} "
        f"of the {len(cases)} tasks and directions."
    )


class Question(NamedTuple):
    """A question, with the table and rule that answer it. A control is a system's `state`s.

    A rule that misses the `lifelike` system, a network that has the property, cannot say no.
    """

    text: str
    table: str
    rule: Callable[[pd.DataFrame, Shape], tuple[str, str]]
    positive: Sequence[Sequence[str]]
    negative: Sequence[Sequence[str]]
    lifelike: Sequence[str]


_MACHINES, _CANTOR, _GLUED = ["queue", "stack"], ["cantor"], ["glued"]
QUESTIONS = [
    Question(
        "Is the code fractal?",
        "packing",
        _is_fractal,
        [_MACHINES, _CANTOR],
        [["register"]],
        _CANTOR,
    ),
    Question("Does recall deplete it?", "rates", _is_depleted, [_MACHINES], [["pointer"]], _CANTOR),
    Question(
        "Are the two stores independent?",
        "separation",
        _is_separate,
        [_GLUED],
        [["shared"]],
        _GLUED,
    ),
    Question(
        "Can a string be recalled twice?",
        "second_recall",
        _is_recalled_twice,
        [_GLUED],
        [["depleting"]],
        _GLUED,
    ),
    Question(
        "Is the state a few running sums?",
        "substitution",
        _has_running_sums,
        [_MACHINES, _CANTOR],
        [["register"], ["xor"]],
        _CANTOR,
    ),
]


def _with_decoding(tables: Tables) -> pd.DataFrame:
    """Give each row of `rates` the read-out's accuracy for recalled symbols."""
    machines = tables("machine_memory").rename(columns={"model": "state"})
    machines = machines.assign(task=machines.direction, seed=0)
    case = ["task", "state", "direction", "seed"]
    decoded = pd.concat([each[[*case, "decoded_after"]] for each in (tables("memory"), machines)])
    return tables("rates").merge(decoded, on=case)


def _answer(question: Question, rows: pd.DataFrame, shape: Shape) -> tuple[str, ...]:
    def put_to(states: Sequence[str]) -> tuple[str, str]:
        return attempted(question.rule, rows[rows.state.isin(states)], shape)

    def put_to_each(systems: Sequence[Sequence[str]]) -> str:
        """Some systems exist for binary strings only."""
        return overall(put_to(each)[0] for each in systems if rows.state.isin(each).any())

    controls = (
        put_to_each(question.positive),
        put_to_each(question.negative),
        put_to(["untrained"])[0],
    )
    answer, evidence = controlled(*put_to(["trained"]), *controls)
    if (lifelike := put_to(question.lifelike)[0]) in (NO, PARTLY):
        evidence += (
            f" A network that is built to have the property gets “{lifelike}”, so the test cannot "
            "show its absence."
        )
        answer = UNDECIDED if answer == NO else answer
    return question.text, answer, evidence, *controls, lifelike


def answers(tables: Tables, shape: Shape, repeats: bool = True) -> pd.DataFrame:
    """Answer each question. Its strings repeat symbols, so it needs networks that learned such."""
    found = [
        _answer(
            each, _with_decoding(tables) if each.table == "rates" else tables(each.table), shape
        )
        for each in QUESTIONS
    ]
    controls = ["on_positive", "on_negative", "on_untrained", "on_lifelike"]
    table = pd.DataFrame(found, columns=["question", "answer", "evidence", *controls])
    reason = "The test uses strings that repeat symbols, which these networks never learned."
    return table if repeats else table.assign(answer=UNDECIDED, evidence=reason)

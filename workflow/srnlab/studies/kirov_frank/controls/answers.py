"""Plain answers to the paper's three questions. docs/controls.md has the rules."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from srnlab.store.tables import Tables
from srnlab.verdicts import MIN_NETWORKS

YES, PARTLY, NO, UNDECIDED = "yes", "partly", "no", "undecided"
NEGLIGIBLE_COST = 0.02  # in error rate


class _TooFewError(Exception):
    """The networks that a question needs are missing."""


def _row(summary: pd.DataFrame, **where: str) -> Any:
    rows = summary[(summary[list(where)] == pd.Series(where)).all(axis=1)]
    if rows.empty or rows.n.iloc[0] < MIN_NETWORKS:
        count = 0 if rows.empty else rows.n.iloc[0]
        raise _TooFewError(f"{count} usable {where['task']} networks; {MIN_NETWORKS} are needed.")
    return next(rows.itertuples())


def _span(values: Iterable[float]) -> str:
    low, high = (f"{value:.0%}" for value in pd.Series(values).agg(["min", "max"]))
    return low if low == high else f"{low} to {high}"


def _is_fractal(tables: Tables, alphabet_size: int) -> tuple[str, str]:
    """Yes needs both codes to shrink in the machine's order, and at the machine's rate."""
    summary, machines = tables("memory_summary"), tables("machine_memory").set_index("model")
    ordered, steep, sentences = [], [], []
    for task, model in (("forward", "queue"), ("backward", "stack")):
        ideal = machines.influence_slope[model]
        slope = _row(summary, task=task, state="trained", measure="influence_slope")
        ordered.append(slope.low * ideal > 0 and slope.high * ideal > 0)
        steep.append(ordered[-1] and max(abs(slope.low), abs(slope.high)) >= abs(ideal))
        trained, untrained = (
            _row(summary, task=task, state=state, measure=f"{model}_geometry").mean
            for state in ("trained", "untrained")
        )
        sentences.append(
            f"In {task} networks each later symbol moves the state {2**slope.mean:.2f} times as "
            f"far (95% CI {2**slope.low:.2f} to {2**slope.high:.2f}; the {model}: {2**ideal:.2g}), "
            f"and the distances between strings follow the {model}'s at r = {trained:.2f} "
            f"(untrained: {untrained:.2f})."
        )
    return YES if all(steep) else PARTLY if any(ordered) else NO, " ".join(sentences)


def _is_depleted(tables: Tables, alphabet_size: int) -> tuple[str, str]:
    """Yes needs the past to shrink in every case, and to be no longer readable."""
    summary = tables("memory_summary")
    cases = [(task, task) for task in ("forward", "backward")]
    cases += [("mixed", "forward"), ("mixed", "backward")]
    retained, before, after = (
        [_row(summary, task=t, direction=d, state="trained", measure=measure) for t, d in cases]
        for measure in ("past_retained", "decoded_before", "decoded_after")
    )
    shrinks = sum(row.high < 1 for row in retained)
    readable = sum(row.low > 1 / alphabet_size for row in after)
    answer = YES if shrinks == len(cases) and not readable else PARTLY if shrinks else NO
    return answer, (
        f"Recalled symbols keep {_span(row.mean for row in retained)} of their share of the state "
        f"(a pointer keeps 100%, full depletion 0%), reliably less than all in {shrinks} of "
        f"{len(cases)} cases. A noisy linear read-out gets {_span(row.mean for row in before)} of "
        f"them right before recall and {_span(row.mean for row in after)} after it (chance: "
        f"{1 / alphabet_size:.0%}), reliably above chance in {readable} of {len(cases)} cases."
    )


def _is_independent(tables: Tables, alphabet_size: int) -> tuple[str, str]:
    """Two independent stores would make a switch between the cues free."""
    cost = _row(tables("switch_cost_summary"), task="mixed")
    unswitched = tables("interleaved_summary").query("task == 'mixed' and switches == 0")
    answer = NO if cost.low > NEGLIGIBLE_COST else YES if cost.high < NEGLIGIBLE_COST else UNDECIDED
    return answer, (
        f"Mixed networks get {unswitched['mean'].item():.0%} of symbols wrong when the cue stays "
        f"the same. Switching cues within a recall changes that by {100 * cost.mean:+.0f} points "
        f"(95% CI {100 * cost.low:+.0f} to {100 * cost.high:+.0f}); independent stores predict 0."
    )


_QUESTIONS: dict[str, Callable[[Tables, int], tuple[str, str]]] = {
    "Is the code fractal?": _is_fractal,
    "Does recall deplete it?": _is_depleted,
    "Are the two stores independent?": _is_independent,
}


def answers(tables: Tables, alphabet_size: int) -> pd.DataFrame:
    rows = []
    for question, decide in _QUESTIONS.items():
        try:
            rows.append((question, *decide(tables, alphabet_size)))
        except _TooFewError as missing:
            rows.append((question, UNDECIDED, f"There are {missing}"))
    return pd.DataFrame(rows, columns=["question", "answer", "evidence"])

"""Three ways to train the same network for longer, with a copy kept at each checkpoint."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from srnlab.engine.outcome import FINISHED, Outcome
from srnlab.engine.training import outcome_of
from srnlab.papers.harris_elman.stream import stream_order, vocabulary
from srnlab.papers.harris_elman.training import (
    Passages,
    scripts_in_order,
    train_on,
    untrained_network,
)

_CHECKPOINTS = (1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)  # per cent of the items
# The curriculum: until this per cent of the items, at most so many lie between cue and target.
_STAGES = {10: 0, 20: 1, 30: 2, 40: 4, 50: 8}


def fragments(items: pd.DataFrame, seed: int, gap: int) -> Passages:
    """Each dependency alone: its cue, the last `gap` items before its target, and the target."""
    ordered = items.iloc[stream_order(items, seed)]
    words = ordered.word.tolist()
    where, found = {}, []
    for at, item in enumerate(ordered.itertuples()):
        if item.part == 1:
            where[item.slot] = at
            if item.cue_slot:
                cue = where[item.cue_slot]
                found.append([words[cue], *words[max(cue + 1, at - gap) : at + 1]])
    return found


def checkpoints(settings: Mapping[str, Any], items: pd.DataFrame, seed: int) -> Iterator[Outcome]:
    regime, whole = settings["regime"], scripts_in_order(items, seed)
    stages = {100: whole}
    if regime == "curriculum":
        stages = {
            end: fragments(items, seed, gap) or whole for end, gap in _STAGES.items()
        } | stages
    rule = {**settings, "backpropagation": "full" if regime == "whole_script" else "one_step"}
    network = untrained_network(settings, vocabulary(items), seed)
    curve, start = [], 0
    for end, passages in stages.items():
        done = settings["items"] * start // 100
        marks = [settings["items"] * c // 100 - done for c in _CHECKPOINTS if start < c <= end]
        for learner, (presented, *scores) in train_on(network, passages, rule, marks):
            curve.append((done + presented, *scores))
            yield outcome_of(learner, seed, FINISHED, curve)
        network, start = learner.network(), end

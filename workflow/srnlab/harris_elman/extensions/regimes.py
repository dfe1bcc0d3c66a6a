"""Other ways to train for longer, with a copy kept at each checkpoint."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from srnlab.engine.history import DIVERGED, FINISHED, Curve
from srnlab.engine.outcome import Outcome
from srnlab.engine.training import Run, cyclic_stage
from srnlab.harris_elman.settings import StreamTraining
from srnlab.harris_elman.stream import stream_order, vocabulary, with_one_setting
from srnlab.harris_elman.training import (
    Passages,
    learner_on,
    read_items,
    scripts_in_order,
    untrained_network,
)
from srnlab.jobs.files import Files

_CHECKPOINTS = (1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)  # per cent of the items
# The curriculum: until this per cent of the items, at most so many lie between cue and target.
_STAGES = {10: 0, 20: 1, 30: 2, 40: 4, 50: 8}


def fragments(items: pd.DataFrame, seed: int, gap: int) -> Passages:
    """Cut out each dependency: its cue, the last `gap` items before its target, and the target."""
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


def checkpoints(
    settings: StreamTraining, regime: str, items: pd.DataFrame, seed: int
) -> Iterator[Outcome]:
    """Train one seed under a regime, with that regime's settings."""
    whole = scripts_in_order(with_one_setting(items) if regime == "fixed_setting" else items, seed)
    stages = {100: whole}
    if regime == "curriculum":
        stages = {
            end: fragments(items, seed, gap) or whole for end, gap in _STAGES.items()
        } | stages
    network = untrained_network(settings, vocabulary(items), seed)
    earlier, start = np.empty((0, len(Curve._fields))), 0
    for end, passages in stages.items():
        done = settings.items * start // 100
        marks = [settings.items * c // 100 - done for c in _CHECKPOINTS if start < c <= end]
        learner, lengths = learner_on(network, passages, settings)
        training = Run(learner, seed, [cyclic_stage(learner, lengths, marks, marks[-1])])
        for _ in training:
            now = training.outcome()
            latest = np.column_stack(now.curve._replace(presented=done + now.curve.presented))
            points = np.concatenate([earlier, latest])
            status = DIVERGED if now.status == DIVERGED else FINISHED
            yield Outcome(seed, now.network, status, Curve.from_rows(points))
        network, earlier, start = now.network, points, end


def train(
    files: Files, seeds: range, settings: StreamTraining, regime: str, words_digest: str
) -> Iterator[Outcome]:
    items = read_items(files, words_digest)
    for seed in seeds:
        yield from checkpoints(settings, regime, items, seed)

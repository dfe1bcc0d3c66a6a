"""The two training schedules: sampled epochs with a test after each, and a repeated stream."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

import numpy as np

from srnlab.engine.learner import Learner
from srnlab.engine.network import ARRAYS
from srnlab.engine.outcome import CAPPED, CONVERGED, DIVERGED, FINISHED, Curve, CurvePoint, Outcome
from srnlab.engine.randomness import Sampler, Stream

Progress = Callable[[int, int], None]  # told (epochs done, most epochs)

_DRAWS_AT_ONCE = 8192  # spreads NumPy's overhead over several epochs and still fits the cache


class Schedule(Protocol):
    """The settings that say how long an epoch is and when training stops."""

    @property
    def epoch_examples(self) -> int: ...

    @property
    def test_examples(self) -> int: ...

    @property
    def max_epochs(self) -> int: ...

    @property
    def target_accuracy(self) -> float | None: ...


def no_progress(done: int, total: int) -> None:
    """Ignore the progress of training."""


def outcome_of(learner: Learner, seed: int, status: str, points: Sequence[CurvePoint]) -> Outcome:
    """Take a copy of the network as it is now. A value that is not finite marks it as diverged."""
    network, curve = learner.network(), Curve.from_rows(points)
    finite = np.isfinite(curve.loss).all() and all(
        np.isfinite(getattr(network, name)).all() for name in ARRAYS
    )
    return Outcome(seed, network, status if finite else DIVERGED, curve)


def train_in_epochs(
    learner: Learner,
    sampler: Sampler,
    stream: Stream,
    seed: int,
    schedule: Schedule,
    progress: Progress = no_progress,
) -> Outcome:
    """Train on fresh draws and test on fresh draws, until the test reaches the target."""
    epoch_examples, test_examples = schedule.epoch_examples, schedule.test_examples
    max_epochs, target_accuracy = schedule.max_epochs, schedule.target_accuracy
    per_epoch = epoch_examples + test_examples

    def draws() -> Iterator[np.ndarray]:
        while True:
            yield from sampler.draw(stream, max(1, _DRAWS_AT_ONCE // per_epoch), per_epoch)

    curve = []
    status = FINISHED if target_accuracy is None else CAPPED
    for epoch, drawn in zip(range(1, max_epochs + 1), draws(), strict=False):
        loss = learner.learn(drawn[:epoch_examples]) / epoch_examples
        accuracy = learner.count_right(drawn[epoch_examples:]) / test_examples
        curve.append(CurvePoint(epoch * epoch_examples, loss, accuracy))
        progress(epoch, max_epochs)
        if not math.isfinite(loss):
            break
        if target_accuracy is not None and accuracy >= target_accuracy:
            status = CONVERGED
            break
    return outcome_of(learner, seed, status, curve)


def train_on_cycle(
    learner: Learner, lengths: np.ndarray, marks: Iterable[int]
) -> Iterator[CurvePoint]:
    """Go round examples of these `lengths`, pausing with a curve row at each mark.

    Marks count items. Training pauses at the first end of an example at or after the mark.
    """
    ends = np.cumsum(lengths)
    examples = items = 0
    for mark in marks:
        if mark <= items:
            continue
        laps, rest = divmod(mark - 1, int(ends[-1]))
        last = int(np.searchsorted(ends, rest + 1))
        stop, reached = laps * len(ends) + last + 1, int(laps * ends[-1] + ends[last])
        loss = sum(
            learner.learn(np.arange(first, min(stop, first + _DRAWS_AT_ONCE)) % len(ends))
            for first in range(examples, stop, _DRAWS_AT_ONCE)
        )
        yield CurvePoint(reached, loss / (reached - items), math.nan)
        examples, items = stop, reached

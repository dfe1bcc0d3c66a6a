"""The training schedules: sampled epochs with a test after each, and a repeated stream."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, tee
from typing import Protocol

import numpy as np

from srnlab.engine.history import (
    CAPPED,
    CONVERGED,
    DIVERGED,
    FINISHED,
    PAUSED,
    UNTRAINED,
    Curve,
    CurvePoint,
)
from srnlab.engine.learner import Learner
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream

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


class Run:
    """One network's training, which goes on by an epoch at a time and can be looked at between.

    Each of the endless `epochs` trains the learner a little further, and gives a point of its
    curve. `completed` may be set to add to each copy of the network that is taken.
    """

    def __init__(
        self,
        learner: Learner,
        seed: int,
        epochs: Iterator[CurvePoint],
        most_epochs: int,
        target_accuracy: float | None = None,
    ) -> None:
        self.completed: Callable[[Network], Network] = lambda network: network
        self._learner, self._seed, self._epochs = learner, seed, epochs
        self.most_epochs, self._target = most_epochs, target_accuracy
        self._points: list[CurvePoint] = []
        self._status = UNTRAINED

    def __iter__(self) -> Iterator[int]:
        """Train to the end, and give the number of each epoch once it is done."""
        while self._status in (UNTRAINED, PAUSED):
            self._points.append(point := next(self._epochs))
            self._status = self._status_after(point)
            yield len(self._points)

    def go_on_to(self, epoch: int) -> None:
        """End at this epoch, and at no target."""
        self.most_epochs, self._target = epoch, None

    def _status_after(self, point: CurvePoint) -> str:
        if not math.isfinite(point.loss):
            return DIVERGED
        if self._target is not None and point.test_accuracy >= self._target:
            return CONVERGED
        if len(self._points) < self.most_epochs:
            return PAUSED
        return FINISHED if self._target is None else CAPPED

    def outcome(self) -> Outcome:
        """Take a copy of the network as it is now."""
        network = self.completed(self._learner.network())
        status = self._status if math.isfinite(network.largest_weight) else DIVERGED
        return Outcome(self._seed, network, status, Curve.from_rows(self._points))

    def finish(self) -> Outcome:
        for _ in self:
            pass
        return self.outcome()


def sampled_run(
    learner: Learner, sampler: Sampler, stream: Stream, seed: int, schedule: Schedule
) -> Run:
    """Train on fresh draws and test on fresh draws, until the test reaches the target."""
    trained, tested = schedule.epoch_examples, schedule.test_examples

    def epochs() -> Iterator[CurvePoint]:
        presented, at_once = 0, max(1, _DRAWS_AT_ONCE // (trained + tested))
        while True:
            for drawn in sampler.draw(stream, at_once, trained + tested):
                loss = learner.learn(drawn[:trained]) / trained
                accuracy = learner.count_right(drawn[trained:]) / tested if tested else math.nan
                presented += trained
                yield CurvePoint(presented, loss, accuracy)

    return Run(learner, seed, epochs(), schedule.max_epochs, schedule.target_accuracy)


def cyclic_run(
    learner: Learner, lengths: np.ndarray, seed: int, marks: Iterable[int], last_mark: int
) -> Run:
    """Go round examples of these `lengths` in order, with an epoch ending at each mark.

    Marks count items, and may go on past the `last_mark`, at which training ends. An epoch ends at
    the first end of an example at or after its mark.
    """
    ends = np.cumsum(lengths)

    def stop_at(mark: int) -> tuple[int, int]:
        """Count the examples and the items up to there."""
        laps, rest = divmod(mark - 1, int(ends[-1]))
        last = int(np.searchsorted(ends, rest + 1))
        return laps * len(ends) + last + 1, int(laps * ends[-1] + ends[last])

    planned, stops = tee(stop for stop, _ in groupby(map(stop_at, marks)))
    final = stop_at(last_mark)
    most_epochs = next(number for number, stop in enumerate(planned, 1) if stop >= final)

    def epochs() -> Iterator[CurvePoint]:
        examples = items = 0
        for stop, reached in stops:
            loss = sum(
                learner.learn(np.arange(first, min(stop, first + _DRAWS_AT_ONCE)) % len(ends))
                for first in range(examples, stop, _DRAWS_AT_ONCE)
            )
            yield CurvePoint(reached, loss / (reached - items), math.nan)
            examples, items = stop, reached

    return Run(learner, seed, epochs(), most_epochs)

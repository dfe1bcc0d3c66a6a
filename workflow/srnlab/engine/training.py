"""The training schedules: sampled epochs with a test after each, and a repeated stream."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, tee
from typing import NamedTuple, Protocol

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
from srnlab.engine.method import Learning
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream

_DRAWS_AT_ONCE = 8192  # spreads NumPy's overhead over several epochs and still fits the cache
_ROUNDING = 1e-9  # so that 9 of 10 reach 0.9


class Schedule(Protocol):
    """The settings that say how long a stage's epochs are, how many, and how fast it learns."""

    @property
    def epoch_examples(self) -> int: ...

    @property
    def test_examples(self) -> int: ...

    @property
    def max_epochs(self) -> int: ...

    @property
    def learning_rate(self) -> float: ...


class Stage(NamedTuple):
    """One part of a training. Each of its endless `epochs` trains the learner a little further.

    Once an epoch's test reaches the target accuracy, `confirms` has the last word on it.
    """

    epochs: Iterator[CurvePoint]
    most_epochs: int
    learning_rate: float | None = None  # None leaves it as it is
    confirms: Callable[[float], bool] = lambda target: True


class Run:
    """One network's training, which goes on by an epoch at a time and can be looked at between.

    A stage ends at its last epoch, or at the target accuracy. `completed` may be set to add to each
    copy of the network that is taken.
    """

    def __init__(
        self,
        learner: Learning,
        seed: int,
        stages: Sequence[Stage],
        target_accuracy: float | None = None,
    ) -> None:
        self._learner, self._seed, self._stages = learner, seed, stages
        self.most_epochs, self._target = sum(each.most_epochs for each in stages), target_accuracy
        self.completed: Callable[[Network], Network] = lambda network: network
        self._points: list[CurvePoint] = []
        self._status, self._fixed_end, self._stage_start = UNTRAINED, False, 0

    def __iter__(self) -> Iterator[int]:
        """Train to the end, and give the number of each epoch once it is done."""
        for stage in self._stages:
            self._stage_start = len(self._points)
            presented = self._points[-1].presented if self._points else 0
            if stage.learning_rate is not None:
                self._learner.set_learning_rate(stage.learning_rate)
            for point in stage.epochs:
                self._points.append(point._replace(presented=presented + point.presented))
                ending = self._ending(point, stage)
                is_over = ending == DIVERGED or (ending and stage is self._stages[-1])
                is_over = is_over or (self._fixed_end and len(self._points) == self.most_epochs)
                self._status = (ending or FINISHED) if is_over else PAUSED
                yield len(self._points)
                if is_over:
                    return
                if ending:
                    break

    def go_on_to(self, epoch: int) -> None:
        """End at this epoch. The last stage then stops neither at its target nor at its limit."""
        self.most_epochs, self._fixed_end = epoch, True

    def _ending(self, point: CurvePoint, stage: Stage) -> str | None:
        """Say how a stage ends after this epoch, if it does."""
        if not math.isfinite(point.loss):
            return DIVERGED
        if self._fixed_end and stage is self._stages[-1]:
            return None
        target = self._target
        if target is not None and point.test_accuracy >= target and stage.confirms(target):
            return CONVERGED
        if len(self._points) - self._stage_start < stage.most_epochs:
            return None
        return FINISHED if self._target is None else CAPPED

    def outcome(self) -> Outcome:
        """Take a copy of the network as it is now."""
        network = self.completed(self._learner.network())
        status = self._status if math.isfinite(network.largest_weight) else DIVERGED
        return Outcome(
            self._seed, network, status, Curve.from_rows(self._points), self._stage_start
        )

    def finish(self) -> Outcome:
        for _ in self:
            pass
        return self.outcome()


def sampled_stage(
    learner: Learning,
    sampler: Sampler,
    stream: Stream,
    schedule: Schedule,
    tester: Sampler | None = None,
) -> Stage:
    """Train on fresh draws, and test on fresh draws of the same sampler or of a `tester`."""
    trained, tested = schedule.epoch_examples, schedule.test_examples

    def epochs() -> Iterator[CurvePoint]:
        presented, at_once = 0, max(1, _DRAWS_AT_ONCE // (trained + tested))
        while True:
            for drawn in sampler.draw(stream, at_once, trained + tested):
                loss = learner.learn(drawn[:trained]) / trained
                test = tester.draw(stream, tested) if tester else drawn[trained:]
                accuracy = learner.count_right(test) / tested if tested else math.nan
                presented += trained
                yield CurvePoint(presented, loss, accuracy)

    return Stage(epochs(), schedule.max_epochs, schedule.learning_rate)


def all_reach(learner: Learning, weights: np.ndarray, target: float) -> bool:
    """Tell whether the weighted share of all examples that are right reaches a target."""
    allowed = (1 - target) * weights.sum() * (1 + _ROUNDING)
    heaviest_first = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    borders = np.flatnonzero(np.diff(weights[heaviest_first])) + 1
    wrong = 0.0
    for alike in np.split(heaviest_first, borders):
        for first in range(0, len(alike), _DRAWS_AT_ONCE):
            examples = alike[first : first + _DRAWS_AT_ONCE]
            wrong += weights[examples[0]] * (len(examples) - learner.count_right(examples))
            if wrong > allowed:
                return False
    return True


def cyclic_stage(
    learner: Learning, lengths: np.ndarray, marks: Iterable[int], last_mark: int, offset: int = 0
) -> Stage:
    """Go round examples of these `lengths` in order, with an epoch ending at each mark.

    Marks count items, and may go on past the `last_mark`, at which training ends. An epoch ends at
    the first end of an example at or after its mark. The examples' numbers begin at `offset`.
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
                learner.learn(
                    np.arange(first, min(stop, first + _DRAWS_AT_ONCE)) % len(ends) + offset
                )
                for first in range(examples, stop, _DRAWS_AT_ONCE)
            )
            yield CurvePoint(reached, loss / (reached - items), math.nan)
            examples, items = stop, reached

    return Stage(epochs(), most_epochs)

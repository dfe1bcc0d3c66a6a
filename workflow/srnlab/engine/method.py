"""How a network learns, and what either learner offers."""

from dataclasses import dataclass, fields
from typing import Any, Protocol, Self

import numpy as np

from srnlab.engine.corpus import Steps
from srnlab.engine.network import Network
from srnlab.errors import InputError, amount, flag, one_of, whole_number

MOST_IN_A_BATCH = 4_096


@dataclass(frozen=True)
class Method:
    """The rule by which the weights change. docs/training.md explains each part."""

    learning_rate: float
    backpropagation: str | int = "full"
    gradient_clip: float | None = None  # on the length of the whole gradient
    error_clip: float | None = None  # on each unit's error signal, at each step
    optimizer: str = "sgd"
    momentum: float = 0
    batch_size: int = 1
    feedback: str = "none"
    train_hidden_bias: bool = True
    train_output_bias: bool = True
    carry_state: bool = False

    def __post_init__(self) -> None:
        amount("learning_rate", self.learning_rate)
        for name, limit in (("gradient_clip", self.gradient_clip), ("error_clip", self.error_clip)):
            if limit is not None and not amount(name, limit):
                raise InputError(f"{name} must be above 0, or None for no clipping")
        if isinstance(self.backpropagation, str):
            one_of("backpropagation", self.backpropagation, ("full", "one_step"))
        else:
            whole_number("backpropagation", self.backpropagation, 1)
        one_of("optimizer", self.optimizer, ("sgd", "adam"))
        if amount("momentum", self.momentum) >= 1:
            raise InputError(f"momentum must be below 1, not {self.momentum}")
        if self.momentum and self.optimizer != "sgd":
            raise InputError("momentum goes with the optimizer sgd. Adam has its own")
        whole_number("batch_size", self.batch_size, 1, MOST_IN_A_BATCH)
        one_of("feedback", self.feedback, ("none", "teacher", "own"))
        flag("carry_state", self.carry_state)

    @classmethod
    def of(cls, settings: object, **more: bool) -> Self:
        """Take the parts of a method from a study's settings."""
        parts: dict[str, Any] = {
            each.name: getattr(settings, each.name)
            for each in fields(cls)
            if hasattr(settings, each.name)
        }
        parts.update(more)
        return cls(**parts)

    @property
    def window(self) -> int | None:
        """The most steps that an error goes back through, or None for a whole example."""
        if isinstance(self.backpropagation, str):
            return 1 if self.backpropagation == "one_step" else None
        return int(self.backpropagation)

    @property
    def is_plain(self) -> bool:
        """Whether this is gradient descent on one example at a time, as both papers have it."""
        is_descent = (self.optimizer, self.momentum, self.batch_size) == ("sgd", 0, 1)
        has_extras = self.feedback != "none" or self.gradient_clip is not None
        return is_descent and not has_extras and self.window in (None, 1)


class Learning(Protocol):
    """A network in the middle of training."""

    def learn(self, order: np.ndarray) -> float:
        """Train on these examples in turn, and return the loss that they gave."""

    def count_right(self, order: np.ndarray) -> int:
        """Count the examples that are right at every scored step."""

    def set_learning_rate(self, rate: float) -> None: ...

    def network(self) -> Network: ...


def example_numbers(order: np.ndarray, steps: Steps) -> np.ndarray:
    """Check the numbers that go to a kernel, which checks nothing."""
    order = np.ascontiguousarray(order, np.int64)
    # As unsigned numbers, negative ones are too large as well.
    if order.ndim != 1 or (order.size and order.view(np.uint64).max() >= len(steps.starts) - 1):
        raise IndexError("example number out of range")
    return order

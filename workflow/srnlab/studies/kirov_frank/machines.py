"""The idealized machines of equations 9 to 14, in exact arithmetic and any base n.

With n = 2, ⌊n·x⌋ is the paper's test 2x ≥ 1, and ⌊y·x⌋ mod n its test yx mod 2 ≥ 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor

import numpy as np

from srnlab.studies.kirov_frank.tasks import FORWARD, input_symbols

State = tuple[Fraction, ...]
_ZERO, _ONE = Fraction(0), Fraction(1)


class Machine(ABC):
    """Takes and gives the same unit numbers as a network, so that one analysis serves both."""

    variables: tuple[str, ...]
    directions: tuple[str, ...] = ("forward", "backward")

    def __init__(self, base: int = 2) -> None:
        self.n = base
        self._symbols = input_symbols(base)

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def encode(self, state: State, symbol: int) -> State: ...

    @abstractmethod
    def recall(self, state: State, cue: str) -> tuple[State, int]: ...

    def _walk(self, inputs: Iterable[Iterable[int]]) -> Iterator[tuple[list[float], int]]:
        """Every step's state and output. Fractions are slow, so shared prefixes run once."""
        root: tuple = (self.start(), None, {})
        for sequence in inputs:
            state, _, children = root
            for unit in sequence:
                if unit not in children:
                    if unit < self.n:
                        following, output = self.encode(state, unit), self.n
                    else:
                        following, output = self.recall(state, self._symbols[unit])
                    children[unit] = (following, ([float(v) for v in following], output), {})
                state, step, children = children[unit]
                yield step

    def states(self, inputs: np.ndarray) -> np.ndarray:
        states = [state for state, _ in self._walk(inputs.tolist())]
        return np.array(states).reshape(*inputs.shape, -1)

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        return np.array([out for _, out in self._walk(inputs.tolist())]).reshape(inputs.shape)


class Stack(Machine):
    """(9) Each symbol takes the most significant place, and recall shifts it out again."""

    directions = ("backward",)
    variables: tuple[str, ...] = ("x",)

    def start(self) -> State:
        return (_ZERO,)

    def encode(self, state: State, symbol: int) -> State:
        return ((state[0] + symbol) / self.n,)

    def recall(self, state: State, cue: str) -> tuple[State, int]:
        output, rest = divmod(self.n * state[0], 1)
        return (rest, *state[1:]), output


class Queue(Stack):
    """(10) Each symbol takes the next less significant place, which y marks."""

    variables, directions = ("x", "y"), ("forward",)

    def start(self) -> State:
        return _ZERO, _ONE

    def encode(self, state: State, symbol: int) -> State:
        x, y = state
        return x + symbol * y / self.n, y / self.n


class PointerQueue(Machine):
    """(11) Stores like a stack and reads like a queue. Its output follows the update."""

    variables, directions = ("x", "y"), ("forward",)

    def start(self) -> State:
        return _ZERO, Fraction(self.n)

    def encode(self, state: State, symbol: int) -> State:
        x, y = state
        return (x + symbol) / self.n, y * self.n

    def recall(self, state: State, cue: str) -> tuple[State, int]:
        x, y = state[0], state[1] / self.n
        return (x, y), floor(y * x) % self.n


class Independent(Machine):
    """(12) A stack (x1) and a queue (x2, y) side by side."""

    variables = ("x1", "x2", "y")

    def __init__(self, base: int = 2) -> None:
        super().__init__(base)
        self._stack, self._queue = Stack(base), Queue(base)

    def start(self) -> State:
        return self._stack.start() + self._queue.start()

    def encode(self, state: State, symbol: int) -> State:
        return self._stack.encode(state[:1], symbol) + self._queue.encode(state[1:], symbol)

    def recall(self, state: State, cue: str) -> tuple[State, int]:
        if cue == FORWARD:
            queue, output = self._queue.recall(state[1:], cue)
            return state[:1] + queue, output
        return self._stack.recall(state, cue)


class Pointer(Machine):
    """(13) One store that recall leaves alone, read by y1 backward and by y2 forward."""

    variables = ("x", "y1", "y2")
    erases = False

    def start(self) -> State:
        return _ZERO, Fraction(self.n), _ONE

    def encode(self, state: State, symbol: int) -> State:
        x, y1, y2 = state
        return (x + symbol) / self.n, y1, y2 * self.n

    def recall(self, state: State, cue: str) -> tuple[State, int]:
        x, y1, y2 = state
        pointer = y2 if cue == FORWARD else y1
        output = floor(pointer * x) % self.n
        if self.erases:
            x -= output / pointer
        return ((x, y1, y2 / self.n) if cue == FORWARD else (x, y1 * self.n, y2)), output


class Depleting(Pointer):
    """(14) The pointer machine, but a symbol is set to zero once it has been read."""

    erases = True


MACHINES: dict[str, type[Machine]] = {
    "stack": Stack,
    "queue": Queue,
    "pointer_queue": PointerQueue,
    "independent": Independent,
    "pointer": Pointer,
    "depleting": Depleting,
}
# The machine that the paper proposes for each task.
PROPOSED = {
    "forward": "queue",
    "backward": "stack",
    "mixed": "independent",
    "interleaved": "independent",
}

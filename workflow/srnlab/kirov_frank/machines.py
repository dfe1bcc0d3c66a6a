"""The idealized machines of equations 9 to 14, in any base n.

With n = 2, ⌊n·x⌋ is the paper's test 2x ≥ 1, and ⌊y·x⌋ mod n its test yx mod 2 ≥ 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from srnlab.engine.model import Subject
from srnlab.kirov_frank.corpus import BACKWARD, FORWARD, input_symbols, output_symbols

State = tuple[Any, ...]  # one number for each variable, or one array of them
_SLACK = 1e-9  # keeps a last-place error from turning the expansion 0.1 into 0.0111…


class Automaton(ABC):
    """One set of the paper's equations, which work on exact fractions and on arrays alike.

    A recall cue has three parts: `advance` brings the next symbol into view, `output` reads it,
    and `finish` does what is left, such as discarding it.
    """

    variables: tuple[str, ...]
    directions: tuple[str, ...] = ("forward", "backward")

    def __init__(self, alphabet_size: int = 2, slack: float = 0) -> None:
        self.n, self._slack = alphabet_size, slack

    def whole_part(self, number: Any) -> Any:
        return (number + self._slack) // 1

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def encode(self, state: State, symbol: Any) -> State: ...

    def advance(self, state: State, cue: str) -> State:
        return state

    @abstractmethod
    def output(self, state: State, cue: str) -> Any: ...

    def finish(self, state: State, cue: str) -> State:
        return state

    def walk(self, symbols: Sequence[str]) -> Iterator[State]:
        """Give the exact state after each symbol or cue, as the paper's tables have it."""
        state = tuple(map(Fraction, self.start()))
        for symbol in symbols:
            if symbol.isdigit():
                state = self.encode(state, int(symbol))
            else:
                state = self.finish(self.advance(state, symbol), symbol)
            yield state


class Stack(Automaton):
    """(9) Each symbol takes the most significant place, and recall shifts it out again."""

    variables: tuple[str, ...] = ("x",)
    directions: tuple[str, ...] = ("backward",)

    def start(self) -> State:
        return (0,)

    def encode(self, state: State, symbol: Any) -> State:
        return ((state[0] + symbol) / self.n,)

    def advance(self, state: State, cue: str) -> State:
        return (state[0] * self.n, *state[1:])

    def output(self, state: State, cue: str) -> Any:
        return self.whole_part(state[0])

    def finish(self, state: State, cue: str) -> State:
        return (state[0] - self.whole_part(state[0]), *state[1:])


class Queue(Stack):
    """(10) Each symbol takes the next less significant place, which y marks."""

    variables, directions = ("x", "y"), ("forward",)

    def start(self) -> State:
        return 0, 1

    def encode(self, state: State, symbol: Any) -> State:
        x, y = state
        return x + symbol * y / self.n, y / self.n


class PointerQueue(Automaton):
    """(11) Symbols are stored as in a stack, and the pointer y reads them as from a queue."""

    variables, directions = ("x", "y"), ("forward",)

    def start(self) -> State:
        return 0, self.n

    def encode(self, state: State, symbol: Any) -> State:
        x, y = state
        return (x + symbol) / self.n, y * self.n

    def advance(self, state: State, cue: str) -> State:
        x, y = state
        return x, y / self.n

    def output(self, state: State, cue: str) -> Any:
        x, y = state
        return self.whole_part(y * x) % self.n


class Independent(Automaton):
    """(12) A stack (x1) and a queue (x2, y) lie side by side."""

    variables = ("x1", "x2", "y")

    def start(self) -> State:
        return 0, 0, 1

    def encode(self, state: State, symbol: Any) -> State:
        x1, x2, y = state
        return (x1 + symbol) / self.n, x2 + symbol * y / self.n, y / self.n

    def advance(self, state: State, cue: str) -> State:
        x1, x2, y = state
        return (x1, x2 * self.n, y) if cue == FORWARD else (x1 * self.n, x2, y)

    def output(self, state: State, cue: str) -> Any:
        x1, x2, _ = state
        return self.whole_part(x2 if cue == FORWARD else x1)

    def finish(self, state: State, cue: str) -> State:
        (x1, x2, y), read = state, self.output(state, cue)
        return (x1, x2 - read, y) if cue == FORWARD else (x1 - read, x2, y)


class Pointer(Automaton):
    """(13) Recall leaves the one store alone. y1 reads it backward, and y2 forward."""

    variables = ("x", "y1", "y2")

    def start(self) -> State:
        return 0, self.n, 1

    def encode(self, state: State, symbol: Any) -> State:
        x, y1, y2 = state
        return (x + symbol) / self.n, y1, y2 * self.n

    def output(self, state: State, cue: str) -> Any:
        x, y1, y2 = state
        return self.whole_part((y2 if cue == FORWARD else y1) * x) % self.n

    def finish(self, state: State, cue: str) -> State:
        x, y1, y2 = state
        return (x, y1, y2 / self.n) if cue == FORWARD else (x, y1 * self.n, y2)


class Depleting(Pointer):
    """(14) This is the pointer machine, but a symbol is set to zero once it has been read."""

    def finish(self, state: State, cue: str) -> State:
        x, y1, y2 = state
        erased = x - self.output(state, cue) / (y2 if cue == FORWARD else y1)
        return super().finish((erased, y1, y2), cue)


AUTOMATA: dict[str, type[Automaton]] = {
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
_CUE_CODES = {FORWARD: 1, BACKWARD: -1}


class Machine(Subject):
    """An automaton as a model, so that every measure of networks can be taken of it too.

    As in a network, the state at a step is the one that the output is read from. So a cue is only
    finished at the next step, and a last state variable notes it: 1 for F, −1 for B, else 0.
    """

    def __init__(self, automaton: type[Automaton], alphabet_size: int = 2) -> None:
        self._equations, self._base = automaton(alphabet_size, _SLACK), alphabet_size
        self.directions = automaton.directions
        self.inputs, self.outputs = (
            tuple(input_symbols(alphabet_size)),
            tuple(output_symbols(alphabet_size)),
        )
        self.initial_state = np.array([*self._equations.start(), 0], float)

    def __repr__(self) -> str:
        return f"Machine({type(self._equations).__name__}, base {self._base})"

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        variables, last_cue = states[:, :-1].T, states[:, -1].round()
        for cue, code in _CUE_CODES.items():
            variables = np.where(
                last_cue == code, self._equations.finish(tuple(variables), cue), variables
            )
        following, codes = (
            np.array(self._equations.encode(tuple(variables), inputs)),
            np.zeros(len(inputs)),
        )
        for cue, code in _CUE_CODES.items():
            is_cue = inputs == self.inputs.index(cue)
            following = np.where(is_cue, self._equations.advance(tuple(variables), cue), following)
            codes[is_cue] = code
        return np.column_stack([*following, codes])

    def read_out(self, states: np.ndarray) -> np.ndarray:
        *variables, last_cue = np.moveaxis(states, -1, 0)
        unit = np.full(last_cue.shape, self.outputs.index("N"))
        for cue, code in _CUE_CODES.items():
            symbol = np.nan_to_num(self._equations.output(tuple(variables), cue))
            unit = np.where(last_cue.round() == code, symbol.clip(0, self._base - 1), unit)
        return np.eye(len(self.outputs))[unit.astype(int)]


def machine(name: str, alphabet_size: int = 2) -> Machine:
    return Machine(AUTOMATA[name], alphabet_size)

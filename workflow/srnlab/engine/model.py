"""The small protocol that any recurrent model meets, and all that can be built on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from srnlab.engine.arrays import shaped
from srnlab.engine.probabilities import SHARES, log_odds
from srnlab.engine.symbols import split_symbols, unit_numbers
from srnlab.engine.trace import Trace

NO_WINNER = -1  # in place of the most active output unit, when the outputs are not numbers
_VALUES_AT_ONCE = 200_000  # keeps an analysis in the CPU cache, whatever the corpus
_NUDGE = 1e-6

# Takes a weight for each output, (sequences, steps, outputs), and gives the gradient of their
# weighted sum by each sequence's first state, (sequences, units).
Pullback = Callable[[np.ndarray], np.ndarray]


@runtime_checkable
class Model(Protocol):
    """Anything with a state of numbers, which each symbol changes and outputs are read from.

    For surprisal it may have an `output_meaning`: "shares", "logits" or "probabilities".
    """

    @property
    def inputs(self) -> Sequence[str]:
        """The input symbols. `step` gets each as its place in this list."""

    @property
    def outputs(self) -> Sequence[str]:
        """The output symbols, in the order of `read_out`'s columns."""

    @property
    def initial_state(self) -> np.ndarray:
        """The state before the first symbol, as a vector."""

    def step(self, states: np.ndarray, inputs: np.ndarray, /) -> np.ndarray:
        """Give the next states, (n, units), from n states and n input numbers."""

    def read_out(self, states: np.ndarray, /) -> np.ndarray:
        """Give the outputs, (n, outputs), of n states. The largest is the model's answer."""


class Subject(ABC):
    """A `Model` that can be run on whole batches of sequences, as the analyses need."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    initial_state: np.ndarray
    output_spread: float | None = None

    @property
    def output_meaning(self) -> str:
        """How the outputs become probabilities: see `probabilities.py`."""
        return SHARES

    @property
    def output_size(self) -> int:
        """The number of output units, which with codes is not that of the symbols."""
        return len(self.outputs)

    @property
    def memory_units(self) -> int:
        """How many of the state's first units are its own, and not an answer that is fed back."""
        return len(self.initial_state)

    @property
    def unit_range(self) -> float:
        """The width of the range in which a unit of the state lies. By default it is tanh's."""
        return 2

    def log_odds(self, states: np.ndarray) -> np.ndarray:
        """Give the symbols' log probabilities in these states, up to a constant in each."""
        return log_odds(self.read_out(states), self.output_meaning, self.output_spread)

    @abstractmethod
    def step(self, states: np.ndarray, inputs: np.ndarray, /) -> np.ndarray: ...

    @abstractmethod
    def read_out(self, states: np.ndarray, /) -> np.ndarray:
        """Give the outputs of states that may have any number of leading axes."""

    def states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Give the state after each step, for input unit numbers of shape (sequences, steps)."""
        units = len(self.initial_state)
        state = np.broadcast_to(
            self.initial_state if start is None else start, (len(inputs), units)
        )
        states = np.empty((inputs.shape[1], len(inputs), units))
        for number, symbols in enumerate(inputs.T):
            state = states[number] = self.step(state.astype(float), symbols)
        return states.swapaxes(0, 1)

    def quick_states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Give `states` for a use that does not look at their last digits."""
        return self.states(inputs, start)

    def respond(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Give the most active output unit at each step of (sequences, steps)."""
        per_sequence = inputs.shape[1] * (len(self.initial_state) + len(self.outputs))
        count = max(1, _VALUES_AT_ONCE // per_sequence)
        chosen = np.empty(inputs.shape, int)
        for first in range(0, len(inputs), count):
            batch = slice(first, first + count)
            states = self.quick_states(inputs[batch], None if start is None else start[batch])
            output = self.read_out(states)
            chosen[batch] = output.argmax(axis=-1)
            if np.isnan(output.sum()):
                chosen[batch][np.isnan(output).any(axis=-1)] = NO_WINNER
        return chosen

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        """Give the outputs from these first states, and their `Pullback` by finite differences."""
        outputs = self.read_out(self.states(inputs, start))
        nudges = _NUDGE * np.eye(start.shape[1])
        nudged = np.stack([self.read_out(self.states(inputs, start + each)) for each in nudges])
        slopes = (nudged - outputs) / _NUDGE
        return outputs, lambda weights: np.einsum("unto,nto->nu", slopes, weights)

    def run(self, sequence: str | Sequence[str], state: ArrayLike | None = None) -> Trace:
        """Present a sequence, from the initial state or from a given `state`."""
        symbols = split_symbols(sequence, self.inputs)
        start = None if state is None else shaped("state", state, self.initial_state.shape, float)
        [hidden] = self.states(unit_numbers(symbols, self.inputs, "input")[None], start)
        return Trace(symbols, hidden, self.read_out(hidden), self.outputs)

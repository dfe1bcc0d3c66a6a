"""Models that are made from another: a user's own class, other unit orders, noise and lesions."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from srnlab.engine.arrays import alphabet, shaped
from srnlab.engine.model import Model, Pullback, Subject
from srnlab.engine.probabilities import LOGITS, PROBABILITIES, SHARES
from srnlab.engine.randomness import Stream
from srnlab.engine.symbols import unit_numbers
from srnlab.errors import InputError, amount, listing, one_of, whole_number, whole_numbers

_PROTOCOL = ("inputs", "outputs", "initial_state", "step", "read_out")
_NEVER = -1e9  # the activation of an output that a model does not have


class _Own(Subject):
    """A user's `Model`, with a check on the shape of all that it gives."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.inputs = alphabet("inputs", model.inputs)
        self.outputs = alphabet("outputs", model.outputs)
        size = (np.size(model.initial_state),)
        self.initial_state = shaped("initial_state", model.initial_state, size, float)

    @property
    def output_meaning(self) -> str:
        meaning = getattr(self._model, "output_meaning", SHARES)
        return one_of("output_meaning", meaning, (SHARES, LOGITS, PROBABILITIES))

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        following = self._model.step(np.array(states), inputs)
        return shaped("what `step` gives", following, states.shape, float)

    def read_out(self, states: np.ndarray) -> np.ndarray:
        flat = states.reshape(-1, states.shape[-1])
        shape = (len(flat), len(self.outputs))
        outputs = shaped("what `read_out` gives", self._model.read_out(flat), shape, float)
        return outputs.reshape(*states.shape[:-1], -1)


def as_subject(model: Any) -> Subject:
    if isinstance(model, Subject):
        return model
    if missing := [name for name in _PROTOCOL if not hasattr(model, name)]:
        hint = " Use srnlab.from_torch." if hasattr(model, "state_dict") else ""
        raise InputError(f"{model!r:.60} is no model: it lacks {listing(missing)}.{hint}")
    return _Own(model)


class _Wrapper(Subject):
    """A model around another, whose units and outputs mean what the other's do."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self.inputs, self.outputs = subject, subject.inputs, subject.outputs
        self.initial_state, self.output_spread = subject.initial_state, subject.output_spread

    @property
    def output_meaning(self) -> str:
        return self._subject.output_meaning

    @property
    def output_size(self) -> int:
        return self._subject.output_size

    @property
    def memory_units(self) -> int:
        return self._subject.memory_units

    @property
    def unit_range(self) -> float:
        return self._subject.unit_range


class Reordered(_Wrapper):
    """A model with its symbols in a given order. An output that it lacks never wins."""

    def __init__(self, subject: Subject, inputs: Sequence[str], outputs: Sequence[str]) -> None:
        super().__init__(subject)
        self.inputs, self.outputs = tuple(inputs), tuple(outputs)
        self._input_units = np.array([(*subject.inputs, s).index(s) for s in inputs])
        self._selection = np.array(
            [[unit == s for s in outputs] for unit in subject.outputs], float
        )

    def _own(self, inputs: np.ndarray) -> np.ndarray:
        used = [self.inputs[number] for number in np.unique(inputs)]
        unit_numbers(used, self._subject.inputs, "input")  # refuses a symbol that the model lacks
        return self._input_units[inputs]

    def _selected(self, outputs: np.ndarray) -> np.ndarray:
        return outputs @ self._selection + _NEVER * ~self._selection.any(axis=0)

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return self._subject.step(states, self._own(inputs))

    def states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        return self._subject.states(self._own(inputs), start)

    def read_out(self, states: np.ndarray) -> np.ndarray:
        return self._selected(self._subject.read_out(states))

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        outputs, pullback = self._subject.with_pullback(self._own(inputs), start)
        return self._selected(outputs), lambda weights: pullback(weights @ self._selection.T)


class Perturbed(_Wrapper):
    """A model whose state gets noise after each step, and whose lesioned units are held at 0."""

    def __init__(self, subject: Subject, noise: float, lesion: Iterable[int], seed: int) -> None:
        super().__init__(subject)
        self._noise, self._seed = amount("noise", noise), whole_number("seed", seed)
        units, self._lesion = len(subject.initial_state), whole_numbers("lesion", lesion)
        if self._lesion and self._lesion[-1] >= units:
            raise InputError(
                f"lesion: the units count from 0 to {units - 1}, not {self._lesion[-1]}"
            )
        self._alive = ~np.isin(np.arange(units), self._lesion)
        self.initial_state = subject.initial_state * self._alive

    def __repr__(self) -> str:
        return f"{self._subject!r} with noise {self._noise} and lesion {self._lesion}"

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return self.states(inputs[:, None], states)[:, 0]

    def states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """The noise is fixed by the seed and the inputs, so a measure never depends on another."""
        stream = Stream("state noise", self._seed, zlib.crc32(inputs.astype("<i8").tobytes()))
        state = self.initial_state if start is None else start * self._alive
        state = np.broadcast_to(state, (len(inputs), len(self._alive))).astype(float)
        states = []
        for symbols in inputs.T:
            state = self._subject.step(state, symbols)
            if self._noise:
                state = state + self._noise * stream.normal(*state.shape)
            states.append(state := state * self._alive)
        return np.reshape(states, (inputs.shape[1], *state.shape)).swapaxes(0, 1)

    def read_out(self, states: np.ndarray) -> np.ndarray:
        return self._subject.read_out(states)

    def log_odds(self, states: np.ndarray) -> np.ndarray:
        return self._subject.log_odds(states)

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        if self._noise or self._lesion:
            return super().with_pullback(inputs, start)
        return self._subject.with_pullback(inputs, start)


def perturb(model: Model, noise: float = 0, lesion: Iterable[int] = (), seed: int = 0) -> Subject:
    """Give a model with normal noise of SD `noise` on its state, and the `lesion` units at 0."""
    return Perturbed(as_subject(model), noise, lesion, seed)

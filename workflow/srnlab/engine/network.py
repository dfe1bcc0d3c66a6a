"""The first-order simple recurrent network, which has one hidden layer that feeds itself."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from srnlab.engine.corpus import split_symbols, unit_numbers
from srnlab.errors import InputError, unknown

if TYPE_CHECKING:
    import pandas as pd

ARRAYS = ("w_input", "w_recurrent", "w_output", "b_hidden", "b_output", "initial_state")
_VALUES_AT_ONCE = 200_000  # keeps an analysis in the CPU cache, whatever the corpus


def logistic(drive: np.ndarray) -> np.ndarray:
    from scipy.special import expit  # slow to import, and training never needs it

    return expit(drive)


def _tanh(drive: np.ndarray) -> np.ndarray:
    return 2 * logistic(2 * drive) - 1  # NumPy's own takes twice as long without AVX-512


@dataclass(frozen=True, eq=False)
class Trace:
    """What a network did, one row a step. `symbols` are the most active outputs."""

    inputs: list[str]
    hidden: np.ndarray
    output: np.ndarray
    outputs: tuple[str, ...]

    @property
    def symbols(self) -> list[str]:
        return [self.outputs[unit] for unit in self.output.argmax(axis=1)]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            {"step": range(1, len(self.inputs) + 1), "input": self.inputs, "symbol": self.symbols}
            | {f"output_{name}": self.output[:, i] for i, name in enumerate(self.outputs)}
            | {f"hidden_{i + 1}": column for i, column in enumerate(self.hidden.T)}
        )


def _alphabet(name: str, symbols: Iterable[str]) -> tuple[str, ...]:
    alphabet = tuple(str(symbol) for symbol in symbols)
    if not alphabet or len(set(alphabet)) < len(alphabet):
        raise InputError(f"{name} must list at least one symbol, and none twice: {alphabet}")
    return alphabet


def _shaped(name: str, values: ArrayLike, shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Make a read-only copy of an array, after checking its shape. One number fills a vector."""
    try:
        array: np.ndarray = np.array(values, dtype)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers: {error}") from None
    if array.ndim == 0 and len(shape) == 1:
        array = np.full(shape, array)
    if array.shape != shape or not array.size:
        hint = " (to-unit × from-unit)" if len(shape) == 2 else ""
        raise InputError(f"{name} must have shape {shape}{hint}, not {array.shape}")
    array[np.isnan(array)] = np.nan  # CPUs differ in the sign of a NaN
    array.flags.writeable = False
    return array


class Network:
    """An immutable network. Matrices are to-unit × from-unit, and held as float32."""

    w_input: np.ndarray
    w_recurrent: np.ndarray
    w_output: np.ndarray
    b_hidden: np.ndarray
    b_output: np.ndarray
    initial_state: np.ndarray
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    activation: str
    output_activation: str

    def __init__(
        self,
        *,
        w_input: ArrayLike,
        w_recurrent: ArrayLike,
        w_output: ArrayLike,
        inputs: Iterable[str],
        outputs: Iterable[str],
        b_hidden: ArrayLike = 0.0,
        b_output: ArrayLike = 0.0,
        activation: str = "tanh",
        output_activation: str = "linear",
        initial_state: ArrayLike | None = None,
    ) -> None:
        if activation not in ("tanh", "logistic"):
            raise InputError(unknown("activation", activation, ("tanh", "logistic")))
        if output_activation not in ("linear", "logistic"):
            raise InputError(
                unknown("output_activation", output_activation, ("linear", "logistic"))
            )
        sources, sinks = _alphabet("inputs", inputs), _alphabet("outputs", outputs)
        hidden = len(np.atleast_1d(np.asarray(w_recurrent, object)))
        arrays = {
            "w_recurrent": (w_recurrent, (hidden, hidden)),
            "w_input": (w_input, (hidden, len(sources))),
            "w_output": (w_output, (len(sinks), hidden)),
            "b_hidden": (b_hidden, (hidden,)),
            "b_output": (b_output, (len(sinks),)),
            "initial_state": (0.0 if initial_state is None else initial_state, (hidden,)),
        }
        vars(self).update(
            {name: _shaped(name, *given, np.float32) for name, given in arrays.items()},
            inputs=sources,
            outputs=sinks,
            activation=activation,
            output_activation=output_activation,
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a Network is immutable: use net.replace({name}=...)")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        return (
            f"Network({len(self.inputs)} inputs, {self.hidden_units} {self.activation} hidden "
            f"units, {len(self.outputs)} {self.output_activation} outputs)"
        )

    @property
    def hidden_units(self) -> int:
        return len(self.w_recurrent)

    def replace(self, **changes: Any) -> "Network":
        """A copy with some of the constructor's arguments changed."""
        return Network(**(vars(self) | changes))

    def weight_hash(self) -> str:
        """SHA-256 of the arrays as little-endian float32, in the order of `ARRAYS`."""
        values = b"".join(getattr(self, name).astype("<f4").tobytes() for name in ARRAYS)
        return hashlib.sha256(values).hexdigest()

    def states(self, inputs: np.ndarray, state: np.ndarray | None = None) -> np.ndarray:
        """Hidden states, in float64, for input unit numbers of shape (..., steps)."""
        squash = _tanh if self.activation == "tanh" else logistic
        from_input = self.w_input.T.astype(float) + self.b_hidden
        from_hidden = np.ascontiguousarray(self.w_recurrent.T, float)
        state = self.initial_state if state is None else state
        hidden = from_input[np.moveaxis(inputs, -1, 0)]
        for step in hidden:
            step += state @ from_hidden
            step[...] = squash(step)
            state = step
        return np.moveaxis(hidden, 0, -2)

    def read_out(self, hidden: np.ndarray) -> np.ndarray:
        drive = hidden @ self.w_output.T.astype(float) + self.b_output
        return drive if self.output_activation == "linear" else logistic(drive)

    def respond(self, inputs: np.ndarray) -> np.ndarray:
        """The most active output unit at each step of (sequences, steps)."""
        per_sequence = inputs.shape[1] * (self.hidden_units + len(self.outputs))
        count = max(1, _VALUES_AT_ONCE // per_sequence)
        batches = (inputs[first : first + count] for first in range(0, len(inputs), count))
        return np.concatenate([self.read_out(self.states(b)).argmax(axis=-1) for b in batches])

    def run(self, sequence: str | Sequence[str], state: ArrayLike | None = None) -> Trace:
        """Present a sequence, from the initial state or from a given hidden `state`."""
        symbols = split_symbols(sequence, self.inputs)
        start = None if state is None else _shaped("state", state, (self.hidden_units,), float)
        hidden = self.states(unit_numbers(symbols, self.inputs, "input"), start)
        return Trace(symbols, hidden, self.read_out(hidden), self.outputs)

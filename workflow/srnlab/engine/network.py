"""The first-order simple recurrent network, which has one hidden layer that feeds itself."""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srnlab.engine.arrays import alphabet, shaped
from srnlab.engine.model import Pullback, Subject
from srnlab.errors import InputError, unknown

ARRAYS = ("w_input", "w_recurrent", "w_output", "b_hidden", "b_output", "initial_state")


def logistic(drive: np.ndarray) -> np.ndarray:
    from scipy.special import expit  # slow to import, and training never needs it

    return expit(drive)


def _tanh(drive: np.ndarray) -> np.ndarray:
    return 2 * logistic(2 * drive) - 1  # NumPy's own takes twice as long without AVX-512


class Network(Subject):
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
        sources, sinks = alphabet("inputs", inputs), alphabet("outputs", outputs)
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
            {name: shaped(name, *given, np.float32) for name, given in arrays.items()},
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

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return self.states(inputs[:, None], states)[:, 0]

    def states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Give the hidden states, in float64, for input unit numbers of one or more sequences."""
        squash = _tanh if self.activation == "tanh" else logistic
        from_input = self.w_input.T.astype(float) + self.b_hidden
        from_hidden = np.ascontiguousarray(self.w_recurrent.T, float)
        state = self.initial_state if start is None else start
        hidden = from_input[inputs.T]
        for step in hidden:
            step += state @ from_hidden
            step[...] = squash(step)
            state = step
        return hidden.swapaxes(0, -2)

    def read_out(self, hidden: np.ndarray) -> np.ndarray:
        drive = hidden @ self.w_output.T.astype(float) + self.b_output
        return drive if self.output_activation == "linear" else logistic(drive)

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        """Give the outputs from these first states, and their `Pullback` by backpropagation."""
        if self.output_activation != "linear":
            return super().with_pullback(inputs, start)
        hidden = self.states(inputs, start)
        slopes = (1 - hidden) * (hidden + 1 if self.activation == "tanh" else hidden)
        w_recurrent, w_output = self.w_recurrent.astype(float), self.w_output.astype(float)

        def pullback(weights: np.ndarray) -> np.ndarray:
            direct, gradient = weights @ w_output, np.zeros_like(start)
            for step in reversed(range(inputs.shape[1])):
                gradient = ((gradient + direct[:, step]) * slopes[:, step]) @ w_recurrent
            return gradient

        return self.read_out(hidden), pullback

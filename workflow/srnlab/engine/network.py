"""The first-order simple recurrent network, which has one hidden layer that feeds itself."""

import hashlib
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srnlab.engine.archive import ARRAYS, write_archive
from srnlab.engine.arrays import alphabet, matrix_shape, shaped
from srnlab.engine.history import Training
from srnlab.engine.model import Pullback, Subject
from srnlab.engine.notebook import described
from srnlab.engine.probabilities import DISTANCES, LOGITS, PROBABILITIES, SHARES
from srnlab.errors import InputError, amount, flag, one_of, unknown
from srnlab.files import as_path, replacing

__all__ = ["ARRAYS", "Network", "logistic", "softmax"]


def logistic(drive: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * drive)


def softmax(drive: np.ndarray) -> np.ndarray:
    odds = np.exp(drive - drive.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _quick_squash(drive: np.ndarray, activation: str) -> np.ndarray:
    """Compute tanh or the logistic in place from exp, which on many CPUs takes half the time."""
    scale = 2 if activation == "tanh" else 1
    np.exp(np.minimum(np.multiply(drive, -scale, out=drive), 700, out=drive), out=drive)
    np.divide(scale, np.add(drive, 1, out=drive), out=drive)
    return np.subtract(drive, scale - 1, out=drive)


_HIDDEN: dict[str, Any] = {"tanh": np.tanh, "logistic": logistic}
_OUTPUT: dict[str, Any] = {"linear": np.asarray, "logistic": logistic, "softmax": softmax}


def _codes(name: str, given: ArrayLike | None, symbols: int) -> np.ndarray | None:
    if given is None:
        return None
    features = matrix_shape(name, given)[1]
    return shaped(name, given, (symbols, features), np.float32)


class Network(Subject):
    """An immutable network. Matrices are to-unit × from-unit, and held as float32.

    Each symbol has a unit of its own, unless codes give it a row of features, one for each unit.
    """

    w_input: np.ndarray
    w_recurrent: np.ndarray
    w_output: np.ndarray
    b_hidden: np.ndarray
    b_output: np.ndarray
    activation: str
    output_activation: str
    input_codes: np.ndarray | None
    output_codes: np.ndarray | None
    logits: bool
    training: Training | None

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
        input_codes: ArrayLike | None = None,
        output_codes: ArrayLike | None = None,
        output_spread: float | None = None,
        logits: bool = False,
        training: Training | None = None,
    ) -> None:
        sources, sinks = alphabet("inputs", inputs), alphabet("outputs", outputs)
        coded_in = _codes("input_codes", input_codes, len(sources))
        coded_out = _codes("output_codes", output_codes, len(sinks))
        if coded_out is not None and output_activation == "softmax":
            raise InputError("a softmax has one unit for each symbol, so it takes no output_codes")
        hidden = len(np.atleast_1d(np.asarray(w_recurrent, object)))
        input_units = len(sources) if coded_in is None else coded_in.shape[1]
        output_units = len(sinks) if coded_out is None else coded_out.shape[1]
        arrays = {
            "w_recurrent": (w_recurrent, (hidden, hidden)),
            "w_input": (w_input, (hidden, input_units)),
            "w_output": (w_output, (output_units, hidden)),
            "b_hidden": (b_hidden, (hidden,)),
            "b_output": (b_output, (output_units,)),
            "initial_state": (0.0 if initial_state is None else initial_state, (hidden,)),
        }
        vars(self).update(
            {name: shaped(name, *given, np.float32) for name, given in arrays.items()},
            inputs=sources,
            outputs=sinks,
            activation=one_of("activation", activation, _HIDDEN),
            output_activation=one_of("output_activation", output_activation, _OUTPUT),
            input_codes=coded_in,
            output_codes=coded_out,
            output_spread=amount("output_spread", output_spread or 0) or None,
            logits=flag("logits", logits),
            training=training,
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a Network is immutable: use net.replace({name}=...)")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy goes through the constructor, since NumPy's copies of arrays can be written to."""
        return partial(Network, **vars(self)), ()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Open a pickle of the first release, which held the attributes themselves."""
        Network.__init__(self, **fields)

    def __repr__(self) -> str:
        return (
            f"Network({len(self.inputs)} inputs, {self.hidden_units} {self.activation} hidden "
            f"units, {len(self.outputs)} {self.output_activation} outputs)"
        )

    def _repr_html_(self) -> str:
        facts = {
            "Inputs": " ".join(self.inputs),
            "Hidden units": f"{self.hidden_units}, {self.activation}",
            "Outputs": f"{' '.join(self.outputs)} ({self.output_activation})",
            "Largest weight": f"{self.largest_weight:.3g}",
        }
        if history := self.training:
            ending = f"{history.status}{', collapsed' * history.collapsed}"
            facts["Training"] = f"seed {history.seed}, {ending} after {history.epochs} epochs"
        return described("Network", facts)

    @property
    def hidden_units(self) -> int:
        return len(self.w_recurrent)

    @property
    def output_meaning(self) -> str:
        if self.output_codes is not None:
            return DISTANCES
        if self.output_activation == "softmax":
            return PROBABILITIES
        return LOGITS if self.logits and self.output_activation == "linear" else SHARES

    @property
    def output_size(self) -> int:
        return len(self.w_output)

    @property
    def unit_range(self) -> float:
        return 1 if self.activation == "logistic" else 2

    @property
    def largest_weight(self) -> float:
        """The largest size of any weight or bias. It is not finite if training diverged."""
        return float(np.max([np.abs(getattr(self, name)).max() for name in ARRAYS]))

    def replace(self, **changes: Any) -> "Network":
        """Give a copy with some arguments changed. It is made by hand, so has no `training`."""
        for name in changes.keys() - vars(self).keys():
            raise InputError(unknown("part of a network", name, vars(self)))
        fields: dict[str, Any] = {**vars(self), "training": None, **changes}
        return Network(**fields)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the network and its `training` to a `.npz` file, which `srnlab.load` opens."""
        file = as_path("path", path)
        if file.suffix != ".npz":
            raise InputError(f"{file}: the name of a network's file must end in .npz")
        with replacing(file) as temporary:
            write_archive(temporary, [vars(self)], {}, "")

    def weight_hash(self) -> str:
        """Give the SHA-256 of the arrays as little-endian float32, in the order of `ARRAYS`."""
        values = b"".join(getattr(self, name).astype("<f4").tobytes() for name in ARRAYS)
        return hashlib.sha256(values).hexdigest()

    def input_drives(self) -> np.ndarray:
        """Give each input symbol's contribution to the hidden units' net input."""
        by_unit = self.w_input.T.astype(float)
        return by_unit if self.input_codes is None else self.input_codes @ by_unit

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return self.states(inputs[:, None], states)[:, 0]

    def states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Give the hidden states, in float64, for input unit numbers of one or more sequences."""
        return self._states(inputs, start, _HIDDEN[self.activation])

    def quick_states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        return self._states(inputs, start, partial(_quick_squash, activation=self.activation))

    def _states(
        self,
        inputs: np.ndarray,
        start: np.ndarray | None,
        squash: Callable[[np.ndarray], np.ndarray],
    ) -> np.ndarray:
        from_hidden = np.ascontiguousarray(self.w_recurrent.T, float)
        state = self.initial_state if start is None else start
        hidden = (self.input_drives() + self.b_hidden)[inputs.T]
        for step in hidden:
            step += state @ from_hidden
            step[...] = squash(step)
            state = step
        return hidden.swapaxes(0, -2)

    def output_units(self, hidden: np.ndarray) -> np.ndarray:
        """Give the activations of the output units, which with codes are features."""
        drive = hidden @ self.w_output.T.astype(float) + self.b_output
        return _OUTPUT[self.output_activation](drive)

    def read_out(self, hidden: np.ndarray) -> np.ndarray:
        """With codes, a symbol's output is minus the squared distance from its code."""
        units = self.output_units(hidden)
        if self.output_codes is None:
            return units
        codes = self.output_codes.astype(float)
        lengths = np.square(units).sum(axis=-1, keepdims=True)
        return 2 * units @ codes.T - np.square(codes).sum(axis=1) - lengths

    def log_odds(self, states: np.ndarray) -> np.ndarray:
        if self.output_activation != "softmax":
            return super().log_odds(states)
        # Single precision is the weights' own, and is much faster for large vocabularies.
        return states[..., : self.hidden_units].astype(np.float32) @ self.w_output.T + self.b_output

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        """Give the outputs from these first states, and their `Pullback` by backpropagation."""
        if self.output_activation != "linear" or self.output_codes is not None:
            return super().with_pullback(inputs, start)
        hidden = self.quick_states(inputs, start)
        slopes = (1 - hidden) * (hidden + 1 if self.activation == "tanh" else hidden)
        w_recurrent, w_output = self.w_recurrent.astype(float), self.w_output.astype(float)

        def pullback(weights: np.ndarray) -> np.ndarray:
            direct, gradient = weights @ w_output, np.zeros_like(start)
            for step in reversed(
                range(np.flatnonzero(weights.any(axis=(0, 2))).max(initial=-1) + 1)
            ):
                gradient = ((gradient + direct[:, step]) * slopes[:, step]) @ w_recurrent
            return gradient

        return self.read_out(hidden), pullback

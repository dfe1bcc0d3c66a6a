"""A recurrent network with one hidden layer that feeds itself: a simple one, a GRU or an LSTM."""

import hashlib
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srnlab.engine.archive import ARRAYS, OPTIONAL_ARRAYS, write_archive
from srnlab.engine.arrays import alphabet, matrix_shape, shaped
from srnlab.engine.gates import GATES, StepBack, gru_step, logistic, lstm_step
from srnlab.engine.history import Training
from srnlab.engine.model import Pullback, Subject
from srnlab.engine.notebook import described
from srnlab.engine.probabilities import DISTANCES, LOGITS, PROBABILITIES, SHARES
from srnlab.errors import InputError, amount, flag, one_of
from srnlab.files import as_path, replacing


def softmax(drive: np.ndarray) -> np.ndarray:
    odds = np.exp(drive - drive.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _quick_squash(drive: np.ndarray, activation: str) -> np.ndarray:
    """Compute tanh or the logistic in place from exp, which on many CPUs takes half the time."""
    scale = 2 if activation == "tanh" else 1
    np.exp(np.minimum(np.multiply(drive, -scale, out=drive), 700, out=drive), out=drive)
    np.divide(scale, np.add(drive, 1, out=drive), out=drive)
    return np.subtract(drive, scale - 1, out=drive)


_HIDDEN: dict[str, Any] = {"tanh": np.tanh, "logistic": logistic, "relu": partial(np.maximum, 0)}
_GATED_STEPS = {"gru": gru_step, "lstm": lstm_step}
_OUTPUT: dict[str, Any] = {"linear": np.asarray, "logistic": logistic, "softmax": softmax}


def _codes(name: str, given: ArrayLike | None, symbols: int) -> np.ndarray | None:
    if given is None:
        return None
    features = matrix_shape(name, given)[1]
    return shaped(name, given, (symbols, features), np.float32)


def _whole_state(given: ArrayLike | None, hidden: int, size: int) -> ArrayLike:
    """Let one number, or one for each hidden unit, stand for a state whose other parts are 0."""
    if given is None or np.shape(np.asarray(given, object)) not in ((), (hidden,)):
        return 0.0 if given is None else given
    return np.pad(shaped("initial_state", given, (hidden,), float), (0, size - hidden))


class Network(Subject):
    """An immutable network. Matrices are to-unit × from-unit, and held as float32.

    Each symbol has a unit of its own, unless codes give it a row of features, one for each unit.
    A gated network's matrices hold its gates one under another, as PyTorch's do. The state is the
    hidden units, then an LSTM's cells, and then, with `w_feedback`, a 1 for the answer that the
    network gave if the last input was one of its `cues`. The next step reads that answer.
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
    architecture: str
    b_recurrent: np.ndarray | None
    w_feedback: np.ndarray | None
    cues: tuple[str, ...]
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
        architecture: str = "srn",
        b_recurrent: ArrayLike | None = None,
        w_feedback: ArrayLike | None = None,
        cues: Iterable[str] = (),
        output_spread: float | None = None,
        logits: bool = False,
        training: Training | None = None,
    ) -> None:
        sources, sinks = alphabet("inputs", inputs), alphabet("outputs", outputs)
        coded_in = _codes("input_codes", input_codes, len(sources))
        coded_out = _codes("output_codes", output_codes, len(sinks))
        if coded_out is not None and output_activation == "softmax":
            raise InputError("a softmax has one unit for each symbol, so it takes no output_codes")
        gates = GATES[one_of("architecture", architecture, GATES)]
        if gates > 1 and activation != "tanh":
            raise InputError(f"a {architecture} has tanh units, and not {activation!r} ones")
        if gates == 1 and b_recurrent is not None:
            raise InputError("a simple network has one hidden bias. Add b_recurrent to b_hidden")
        cues = tuple(one_of("cue", cue, sources) for cue in cues)
        if (w_feedback is None) != (not cues):
            raise InputError("w_feedback and cues go together: give both, or neither")
        hidden = len(np.atleast_1d(np.asarray(w_recurrent, object))) // gates
        rows = gates * hidden
        input_units = len(sources) if coded_in is None else coded_in.shape[1]
        output_units = len(sinks) if coded_out is None else coded_out.shape[1]
        arrays = {
            "w_recurrent": (w_recurrent, (rows, hidden)),
            "w_input": (w_input, (rows, input_units)),
            "w_output": (w_output, (output_units, hidden)),
            "b_hidden": (b_hidden, (rows,)),
            "b_output": (b_output, (output_units,)),
        }
        if gates > 1:
            arrays["b_recurrent"] = (0.0 if b_recurrent is None else b_recurrent, (rows,))
        if w_feedback is not None:
            arrays["w_feedback"] = (w_feedback, (rows, len(sinks)))
        size = hidden * (1 + (architecture == "lstm")) + len(sinks) * bool(cues)
        arrays["initial_state"] = (_whole_state(initial_state, hidden, size), (size,))
        vars(self).update(dict.fromkeys(OPTIONAL_ARRAYS), architecture=architecture, cues=cues)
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

    def __repr__(self) -> str:
        return (
            f"Network({len(self.inputs)} inputs, {self.hidden_units} {self._kind_of_unit} hidden "
            f"units, {len(self.outputs)} {self.output_activation} outputs)"
        )

    def _repr_html_(self) -> str:
        facts = {
            "Inputs": " ".join(self.inputs),
            "Hidden units": f"{self.hidden_units}, {self._kind_of_unit}",
            "Outputs": f"{' '.join(self.outputs)} ({self.output_activation})",
            "Largest weight": f"{self.largest_weight:.3g}",
        }
        if history := self.training:
            ending = f"{history.status}, collapsed" if history.collapsed else history.status
            facts["Training"] = f"seed {history.seed}, {ending} after {history.epochs} epochs"
        return described("Network", facts)

    @property
    def hidden_units(self) -> int:
        return self.w_recurrent.shape[1]

    @property
    def _kind_of_unit(self) -> str:
        return self.activation if self.architecture == "srn" else self.architecture.upper()

    @property
    def memory_units(self) -> int:
        return self.hidden_units * (1 + (self.architecture == "lstm"))

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        """The network's weights, biases and initial state, by name."""
        every = {name: getattr(self, name) for name in (*ARRAYS, *OPTIONAL_ARRAYS)}
        return {name: array for name, array in every.items() if array is not None}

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
        return float(np.max([np.abs(array).max() for array in self.arrays.values()]))

    def replace(self, **changes: Any) -> "Network":
        """Give a copy with some arguments changed. It is made by hand, so has no `training`."""
        for name in changes:
            one_of("part of a network", name, vars(self))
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
        """Give the SHA-256 of the arrays as little-endian float32, in the order of `arrays`."""
        values = b"".join(array.astype("<f4").tobytes() for array in self.arrays.values())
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
        if self.activation == "relu":
            return self.states(inputs, start)
        return self._states(inputs, start, partial(_quick_squash, activation=self.activation))

    def _states(
        self,
        inputs: np.ndarray,
        start: np.ndarray | None,
        squash: Callable[[np.ndarray], np.ndarray],
    ) -> np.ndarray:
        if self.architecture != "srn" or self.cues:
            return self._stepped(inputs, start)[0]
        from_hidden = np.ascontiguousarray(self.w_recurrent.T, float)
        state = self.initial_state if start is None else start
        hidden = (self.input_drives() + self.b_hidden)[inputs.T]
        for step in hidden:
            step += state @ from_hidden
            step[...] = squash(step)
            state = step
        return hidden.swapaxes(0, -2)

    def _simple_step(
        self, outside: np.ndarray, inside: np.ndarray, _: np.ndarray
    ) -> tuple[np.ndarray, StepBack]:
        state = _HIDDEN[self.activation](outside + inside)
        return state, lambda gradient: (gradient * self._slopes(state), np.zeros_like(state))

    def _slopes(self, hidden: np.ndarray) -> np.ndarray:
        if self.activation == "relu":
            return hidden > 0
        return (1 - hidden) * (hidden + 1 if self.activation == "tanh" else hidden)

    def _stepped(
        self, inputs: np.ndarray, start: np.ndarray | None, keep: bool = False
    ) -> tuple[np.ndarray, list[StepBack]]:
        """Give the states under gates or feedback, and with `keep` each step's way back."""
        step = _GATED_STEPS.get(self.architecture, self._simple_step)
        drives, from_hidden = self.input_drives() + self.b_hidden, self.w_recurrent.T.astype(float)
        is_cue, memory = np.isin(self.inputs, self.cues), self.memory_units
        shape = (*inputs.shape[:-1], len(self.initial_state))
        state = np.broadcast_to(self.initial_state if start is None else start, shape)
        states, backs = np.zeros((inputs.shape[-1], *shape)), []
        for following, symbols in zip(states, inputs.T, strict=True):
            outside, inside = drives[symbols], state[..., : self.hidden_units] @ from_hidden
            if self.b_recurrent is not None:
                inside += self.b_recurrent
            if self.w_feedback is not None:
                outside = outside + state[..., memory:] @ self.w_feedback.T
            following[..., :memory], back = step(outside, inside, state[..., :memory])
            if is_cue[symbols].any():
                answers = self.read_out(following).argmax(axis=-1)[..., None]
                following[..., memory:] = (answers == np.arange(len(self.outputs))) & is_cue[
                    symbols, None
                ]
            state = following
            if keep:
                backs.append(back)
        return states.swapaxes(0, -2), backs

    def output_units(self, states: np.ndarray) -> np.ndarray:
        """Give the activations of the output units, which with codes are features."""
        drive = states[..., : self.hidden_units] @ self.w_output.T.astype(float) + self.b_output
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
        """Give the outputs from these first states, and their `Pullback` by backpropagation.

        An answer that is fed back counts as fixed, since it changes in jumps only.
        """
        if self.output_codes is not None:
            return super().with_pullback(inputs, start)
        if self.architecture == "srn" and not self.cues:
            backs: list[StepBack] = []
            states = self.quick_states(inputs, start)
            slopes = self._slopes(states)
        else:
            states, backs = self._stepped(inputs, start, keep=True)
        outputs, hidden = self.read_out(states), slice(self.hidden_units)
        w_recurrent, w_output = self.w_recurrent.astype(float), self.w_output.astype(float)

        def pullback(weights: np.ndarray) -> np.ndarray:
            if self.output_activation == "softmax":
                weights = outputs * (weights - (weights * outputs).sum(axis=-1, keepdims=True))
            elif self.output_activation == "logistic":
                weights = weights * outputs * (1 - outputs)
            gradient = np.zeros((len(start), self.memory_units))
            for step in range(np.flatnonzero(weights.any(axis=(0, 2))).max(initial=-1), -1, -1):
                gradient[:, hidden] += weights[:, step] @ w_output
                if backs:
                    by_inside, gradient = backs[step](gradient)
                    gradient[:, hidden] += by_inside @ w_recurrent
                else:
                    gradient = (gradient * slopes[:, step]) @ w_recurrent
            return np.pad(gradient, [(0, 0), (0, len(self.outputs))]) if self.cues else gradient

        return outputs, pullback

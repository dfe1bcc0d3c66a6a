"""Recurrent layers that were trained in PyTorch, run here in NumPy by its documented equations."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from srnlab.engine.arrays import alphabet, matrix_shape, shaped
from srnlab.engine.model import Subject
from srnlab.engine.network import Network, logistic, softmax
from srnlab.engine.probabilities import LOGITS, PROBABILITIES, SHARES
from srnlab.errors import InputError, listing, one_of

_LAYER = ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0")
_CANNOT_RUN = {
    "_reverse": "two directions (bidirectional=True)",
    "_l1": "more than one layer (num_layers)",
    "weight_hr": "a projection (proj_size)",
}


class _Layer(Subject):
    """One recurrent layer with a linear read-out. Its gates' weights are stacked, as in PyTorch."""

    gates, state_parts = 1, 1

    def __init__(
        self,
        arrays: Mapping[str, np.ndarray],
        inputs: tuple[str, ...],
        outputs: tuple[str, ...],
        output_activation: str | None,
    ) -> None:
        self._output_activation = output_activation
        self.inputs, self.outputs = inputs, outputs
        self.hidden_units = arrays["weight_hh_l0"].shape[1]
        self.initial_state = np.zeros(self.state_parts * self.hidden_units)
        self._arrays = arrays

    def __repr__(self) -> str:
        sizes = len(self.inputs), self.hidden_units, len(self.outputs)
        return "{}({} inputs, {} hidden units, {} outputs)".format(type(self).__name__, *sizes)

    def _drives(self, states: np.ndarray, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Give each gate's net input from the symbol, and from the state."""
        w_input, w_recurrent, b_input, b_recurrent = (self._arrays[name] for name in _LAYER)
        outside = w_input.T[inputs] + b_input
        inside = states[:, : self.hidden_units] @ w_recurrent.T + b_recurrent
        return np.array(np.hsplit(outside, self.gates)), np.array(np.hsplit(inside, self.gates))

    def read_out(self, states: np.ndarray) -> np.ndarray:
        drive = states[..., : self.hidden_units] @ self._arrays["weight"].T + self._arrays["bias"]
        return {"softmax": softmax, "logistic": logistic}.get(
            self._output_activation or "", np.asarray
        )(drive)

    @property
    def output_meaning(self) -> str:
        return {None: LOGITS, "softmax": PROBABILITIES}.get(self._output_activation, SHARES)


class ReluRNN(_Layer):
    """A simple recurrent network whose units are rectified."""

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        [outside], [inside] = self._drives(states, inputs)
        return np.maximum(outside + inside, 0)


class GRU(_Layer):
    """A layer of gated recurrent units."""

    gates = 3

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        outside, inside = self._drives(states, inputs)
        reset, keep = logistic(outside[:2] + inside[:2])
        return (1 - keep) * np.tanh(outside[2] + reset * inside[2]) + keep * states


class LSTM(_Layer):
    """A long short-term memory layer. Its state is the hidden units, followed by their cells."""

    gates, state_parts = 4, 2

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        write, keep, content, show = np.add(*self._drives(states, inputs))
        cells = logistic(keep) * states[:, self.hidden_units :] + logistic(write) * np.tanh(content)
        return np.hstack([logistic(show) * np.tanh(cells), cells])


def _state_dict(role: str, module: Any, expected: Iterable[str], kind: str) -> dict[str, Any]:
    given = module.state_dict() if hasattr(module, "state_dict") else module
    if not isinstance(given, Mapping):
        raise InputError(f"{role} must be {kind} or its state dict, not {module!r:.60}")
    for mark, what in _CANNOT_RUN.items():
        if any(mark in name for name in given):
            raise InputError(f"srnlab cannot run an RNN with {what}")
    weights = {name for name in expected if name.startswith("weight")}
    if not weights <= set(given) <= set(expected):
        raise InputError(
            f"{role} must be {kind}, with {listing(expected)}. It has {listing(given)}"
        )
    return {
        name: value.detach().cpu().double().numpy() if hasattr(value, "detach") else value
        for name, value in given.items()
    }


def from_torch(
    rnn: Any,
    readout: Any,
    *,
    inputs: Iterable[str],
    outputs: Iterable[str],
    nonlinearity: str | None = None,
    embedding: Any = None,
    output_activation: str | None = None,
) -> Subject:
    """Bring in a one-layer `nn.RNN`, `nn.GRU` or `nn.LSTM` and the `nn.Linear` that reads it.

    Each may be a module or its state dict. The layer must take `inputs` as one-hot vectors. A
    state dict does not say whether an RNN's `nonlinearity` is tanh, the default, or relu.
    """
    given = _state_dict("rnn", rnn, _LAYER, "an nn.RNN, nn.GRU or nn.LSTM")
    given |= _state_dict("readout", readout, ("weight", "bias"), "an nn.Linear")
    sources, sinks = alphabet("inputs", inputs), alphabet("outputs", outputs)
    rows, units = matrix_shape("weight_hh_l0", given["weight_hh_l0"])
    if output_activation is not None:
        one_of("output_activation", output_activation, ("linear", "logistic", "softmax"))
    if embedding is not None:
        codes = _state_dict("embedding", embedding, ("weight",), "an nn.Embedding")["weight"]
        given["weight_ih_l0"] = np.asarray(given["weight_ih_l0"]) @ np.asarray(codes).T
    layers = {layer.gates * units: layer for layer in (ReluRNN, GRU, LSTM)}
    if rows not in layers:
        raise InputError(f"weight_hh_l0 has {rows} rows, which fits no layer of {units} units")
    shapes = {
        "weight_hh_l0": (rows, units),
        "weight_ih_l0": (rows, len(sources)),
        "bias_ih_l0": (rows,),
        "bias_hh_l0": (rows,),
        "weight": (len(sinks), units),
        "bias": (len(sinks),),
    }
    context = f"for {len(sources)} one-hot inputs and {len(sinks)} outputs"
    arrays = {n: shaped(f"{context}, {n}", given.get(n, 0), s, float) for n, s in shapes.items()}
    squash = nonlinearity or getattr(rnn, "nonlinearity", "tanh")
    if one_of("nonlinearity", squash, ("tanh", "relu")) == "relu" or rows > units:
        return layers[rows](arrays, sources, sinks, output_activation)
    return Network(
        w_input=arrays["weight_ih_l0"],
        w_recurrent=arrays["weight_hh_l0"],
        w_output=arrays["weight"],
        b_hidden=arrays["bias_ih_l0"] + arrays["bias_hh_l0"],
        b_output=arrays["bias"],
        inputs=sources,
        outputs=sinks,
        output_activation=output_activation or "linear",
        logits=output_activation is None,
    )

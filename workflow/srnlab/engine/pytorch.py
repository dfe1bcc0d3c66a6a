"""Networks from and to PyTorch's state dicts. srnlab does not import torch."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from srnlab.engine.arrays import alphabet, matrix_shape, shaped
from srnlab.engine.gates import GATES
from srnlab.engine.network import Network
from srnlab.errors import InputError, listing, one_of

_LAYER = ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0")
_CANNOT_RUN = {
    "_reverse": "two directions (bidirectional=True)",
    "_l1": "more than one layer (num_layers)",
    "weight_hr": "a projection (proj_size)",
}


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
    return {name: _numbers(value) for name, value in given.items()}


def _numbers(value: Any) -> Any:
    return value.detach().cpu().double().numpy() if hasattr(value, "detach") else value


def _embedding_table(embedding: Any, symbols: int) -> np.ndarray:
    if getattr(embedding, "max_norm", None):
        raise InputError("srnlab cannot run an nn.Embedding with max_norm")
    if isinstance(embedding, Mapping) or hasattr(embedding, "state_dict"):
        embedding = _state_dict("embedding", embedding, ("weight",), "an nn.Embedding")["weight"]
    table = _numbers(embedding)
    features = matrix_shape("embedding", table)[1]
    return shaped(f"for {symbols} inputs, the embedding", table, (symbols, features), float)


def _nonlinearity(rnn: Any, given: str | None, architecture: str) -> str:
    known = getattr(rnn, "nonlinearity", None) if architecture == "srn" else "tanh"
    if given is None and known is None:
        raise InputError(
            "a state dict does not say whether an nn.RNN is rectified. Give nonlinearity='tanh' or "
            "nonlinearity='relu', or the module itself"
        )
    if given and known and given != known:
        raise InputError(f"this layer has {known} units, so nonlinearity cannot be {given!r}")
    return one_of("nonlinearity", given or known, ("tanh", "relu"))


def _joined_state(state: Any) -> np.ndarray:
    """Make one vector of PyTorch's `h0`, or of an LSTM's `(h0, c0)`."""
    parts = state if isinstance(state, tuple) else [state]
    return np.concatenate([np.ravel(_numbers(part)) for part in parts])


def from_torch(
    rnn: Any,
    readout: Any,
    *,
    inputs: Iterable[str],
    outputs: Iterable[str],
    nonlinearity: str | None = None,
    embedding: Any = None,
    output_activation: str | None = None,
    initial_state: Any = None,
) -> Network:
    """Bring in a one-layer `nn.RNN`, `nn.GRU` or `nn.LSTM` and the `nn.Linear` that reads it.

    Each may be a module or its state dict. The layer takes `inputs` as one-hot vectors, or through
    an `embedding`. An RNN's state dict needs its `nonlinearity`, tanh or relu. Without an
    `output_activation`, the outputs are linear and stand for logits. `initial_state` is `h0`, or
    an LSTM's `(h0, c0)`.
    """
    given = _state_dict("rnn", rnn, _LAYER, "an nn.RNN, nn.GRU or nn.LSTM")
    given |= _state_dict("readout", readout, ("weight", "bias"), "an nn.Linear")
    sources, sinks = alphabet("inputs", inputs), alphabet("outputs", outputs)
    rows, units = matrix_shape("weight_hh_l0", given["weight_hh_l0"])
    architecture = {gates * units: name for name, gates in GATES.items()}.get(rows)
    if architecture is None:
        raise InputError(f"weight_hh_l0 has {rows} rows, which fits no layer of {units} units")
    codes = None if embedding is None else _embedding_table(embedding, len(sources))
    shapes = {
        "weight_hh_l0": (rows, units),
        "weight_ih_l0": (rows, len(sources) if codes is None else codes.shape[1]),
        "bias_ih_l0": (rows,),
        "bias_hh_l0": (rows,),
        "weight": (len(sinks), units),
        "bias": (len(sinks),),
    }
    taken = "one-hot inputs (without embedding=)" if codes is None else "embedded inputs"
    context = f"for {len(sources)} {taken} and {len(sinks)} outputs"
    arrays = {n: shaped(f"{context}, {n}", given.get(n, 0), s, float) for n, s in shapes.items()}
    is_simple = architecture == "srn"
    return Network(
        architecture=architecture,
        w_input=arrays["weight_ih_l0"],
        w_recurrent=arrays["weight_hh_l0"],
        w_output=arrays["weight"],
        b_hidden=arrays["bias_ih_l0"] + (arrays["bias_hh_l0"] if is_simple else 0),
        b_recurrent=None if is_simple else arrays["bias_hh_l0"],
        b_output=arrays["bias"],
        inputs=sources,
        outputs=sinks,
        input_codes=codes,
        initial_state=None if initial_state is None else _joined_state(initial_state),
        activation=_nonlinearity(rnn, nonlinearity, architecture),
        output_activation=output_activation or "linear",
        logits=output_activation is None,
    )


def _start_state(network: Network) -> np.ndarray | tuple[np.ndarray, np.ndarray]:
    state = network.initial_state[None, : network.memory_units].copy()
    if network.architecture == "lstm":
        return state[:, : network.hidden_units], state[:, network.hidden_units :]
    return 2 * state - 1 if network.activation == "logistic" else state


def to_torch(network: Network, *, with_state: bool = False) -> tuple[Any, ...]:
    """Give the state dicts of the recurrent layer and of its `nn.Linear`, as NumPy arrays.

    `with_state` adds the start state `h0`, or an LSTM's `(h0, c0)`, and is needed unless that is 0.
    With feedback, the layer's input is the symbol's followed by a one-hot of the last answer.
    PyTorch has no logistic units, so such a network becomes the tanh one with the state 2h − 1.
    """
    if not isinstance(network, Network):
        raise InputError(f"only a Network can be given to PyTorch, not {network!r:.60}")
    state = _start_state(network)
    if np.any(state) and not with_state:
        raise InputError(
            "in PyTorch this network must not start from zeros, and state dicts hold no start "
            "state. Use `rnn, readout, h0 = to_torch(network, with_state=True)`, and pass h0 along"
        )
    arrays = {name: array.astype(float) for name, array in network.arrays.items()}
    w_input = np.hstack([arrays[name] for name in ("w_input", "w_feedback") if name in arrays])
    w_recurrent, b_hidden = arrays["w_recurrent"], arrays["b_hidden"]
    w_output, b_output = arrays["w_output"], arrays["b_output"]
    if network.activation == "logistic":  # logistic(x) = ½ + ½ tanh(x / 2)
        b_hidden, b_output = b_hidden / 2 + w_recurrent.sum(1) / 4, b_output + w_output.sum(1) / 2
        w_input, w_recurrent, w_output = w_input / 2, w_recurrent / 4, w_output / 2
    layer = (w_input, w_recurrent, b_hidden, arrays.get("b_recurrent", np.zeros_like(b_hidden)))
    rnn = {name: array.astype(np.float32) for name, array in zip(_LAYER, layer, strict=True)}
    readout = {"weight": w_output.astype(np.float32), "bias": b_output.astype(np.float32)}
    return (rnn, readout, state) if with_state else (rnn, readout)

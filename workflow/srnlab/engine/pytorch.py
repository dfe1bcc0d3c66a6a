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
StateDict = dict[str, np.ndarray]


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


def from_torch(
    rnn: Any,
    readout: Any,
    *,
    inputs: Iterable[str],
    outputs: Iterable[str],
    nonlinearity: str | None = None,
    embedding: Any = None,
    output_activation: str | None = None,
) -> Network:
    """Bring in a one-layer `nn.RNN`, `nn.GRU` or `nn.LSTM` and the `nn.Linear` that reads it.

    Each may be a module or its state dict. The layer takes `inputs` as one-hot vectors, or through
    an `embedding`. A state dict does not say whether an RNN's `nonlinearity` is tanh, the default,
    or relu. Without an `output_activation`, the outputs are linear and stand for logits.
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
    squash = one_of(
        "nonlinearity", nonlinearity or getattr(rnn, "nonlinearity", "tanh"), ("tanh", "relu")
    )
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
        activation=squash if is_simple else "tanh",
        output_activation=output_activation or "linear",
        logits=output_activation is None,
    )


def to_torch(network: Network) -> tuple[StateDict, StateDict]:
    """Give the state dicts of the recurrent layer and of its `nn.Linear`, as NumPy arrays.

    With feedback, the layer's input is the symbol's followed by a one-hot of the last answer.
    PyTorch has no logistic units, so such a network becomes the tanh one with the state 2h − 1.
    """
    if not isinstance(network, Network):
        raise InputError(f"only a Network can be given to PyTorch, not {network!r:.60}")
    own = {name: array.astype(float) for name, array in network.arrays.items()}
    w_input = np.hstack([own[name] for name in ("w_input", "w_feedback") if name in own])
    w_recurrent, b_hidden, w_output, b_output = (
        own[n] for n in ("w_recurrent", "b_hidden", "w_output", "b_output")
    )
    if network.activation == "logistic":  # logistic(x) = ½ + ½ tanh(x / 2)
        b_hidden, b_output = b_hidden / 2 + w_recurrent.sum(1) / 4, b_output + w_output.sum(1) / 2
        w_input, w_recurrent, w_output = w_input / 2, w_recurrent / 4, w_output / 2
    layer = (w_input, w_recurrent, b_hidden, own.get("b_recurrent", np.zeros_like(b_hidden)))
    rnn = {name: array.astype(np.float32) for name, array in zip(_LAYER, layer, strict=True)}
    return rnn, {"weight": w_output.astype(np.float32), "bias": b_output.astype(np.float32)}

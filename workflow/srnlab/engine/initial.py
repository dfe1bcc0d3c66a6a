"""Networks before training."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from srnlab.engine.gates import GATES
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream


def random_network(
    stream: Stream,
    inputs: Sequence[str],
    outputs: Sequence[str],
    hidden_units: int,
    weight_range: float,
    recurrent_range: float,
    architecture: str = "srn",
    cues: Sequence[str] = (),
    **fixed: Any,
) -> Network:
    """Draw a network's weights and biases uniformly. `fixed` sets any part of it instead.

    The hidden bias has the recurrent weights' range, and the output bias the other weights'. A
    gated network's biases start at 0, but an LSTM's forget gates at 1. With `cues` the network
    hears its answers. Those weights are drawn last, so that a seed's others stay the same.
    """
    input_units, output_units = (
        len(symbols) if fixed.get(codes) is None else fixed[codes].shape[1]
        for symbols, codes in ((inputs, "input_codes"), (outputs, "output_codes"))
    )
    rows = GATES[architecture] * hidden_units
    drawn: dict[str, Any] = {
        "w_input": stream.uniform(weight_range, rows, input_units),
        "w_recurrent": stream.uniform(recurrent_range, rows, hidden_units),
        "w_output": stream.uniform(weight_range, output_units, hidden_units),
        "b_hidden": stream.uniform(recurrent_range, rows),
        "b_output": stream.uniform(weight_range, output_units),
    } | fixed
    if architecture != "srn":
        is_forget_gate = np.arange(rows) // hidden_units == 1
        drawn |= {"b_hidden": 1.0 * is_forget_gate * (architecture == "lstm"), "activation": "tanh"}
    if cues:
        drawn |= {"w_feedback": stream.uniform(weight_range, rows, len(outputs)), "cues": cues}
    return Network(inputs=inputs, outputs=outputs, architecture=architecture, **drawn)

"""Networks before training."""

from collections.abc import Sequence
from typing import Any

from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream


def random_network(
    stream: Stream,
    inputs: Sequence[str],
    outputs: Sequence[str],
    hidden_units: int,
    weight_range: float,
    recurrent_range: float,
    **fixed: Any,
) -> Network:
    """Draw a network's weights and biases uniformly. `fixed` sets any part of it instead.

    The hidden bias has the recurrent weights' range, and the output bias the other weights'.
    """
    input_units, output_units = (
        len(symbols) if fixed.get(codes) is None else fixed[codes].shape[1]
        for symbols, codes in ((inputs, "input_codes"), (outputs, "output_codes"))
    )
    drawn: dict[str, Any] = {
        "w_input": stream.uniform(weight_range, hidden_units, input_units),
        "w_recurrent": stream.uniform(recurrent_range, hidden_units, hidden_units),
        "w_output": stream.uniform(weight_range, output_units, hidden_units),
        "b_hidden": stream.uniform(recurrent_range, hidden_units),
        "b_output": stream.uniform(weight_range, output_units),
    }
    return Network(inputs=inputs, outputs=outputs, **(drawn | fixed))

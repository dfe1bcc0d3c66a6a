"""The network of Figure 1, before training."""

from srnlab.engine.initial import random_network
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream
from srnlab.kinds.kirov_frank.settings import RecallSettings
from srnlab.kinds.kirov_frank.tasks import input_symbols, output_symbols


def untrained_network(settings: RecallSettings, task: str, seed: int) -> Network:
    """Draw a seed's first weights.

    The paper has a bias unit fixed at −1. A trained bias stands for the weights from that unit, and
    an untrained one is −1 itself.
    """
    return random_network(
        Stream("kirov_frank", task, seed, "weights"),
        input_symbols(settings.alphabet_size),
        output_symbols(settings.alphabet_size),
        settings.hidden_units,
        settings.weight_range,
        settings.recurrent_range,
        activation=settings.activation,
        b_output=0.0,
        **({} if settings.train_bias else {"b_hidden": -1.0}),
    )

"""Choosing, once and on the training text, how sharply coded outputs predict a symbol."""

import numpy as np

from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.probabilities import DISTANCES, log_odds, target_bits
from srnlab.engine.sequences import pieces

_SPREADS = np.geomspace(0.01, 10, 61)
_CALIBRATING_STEPS = 5_000


def calibrated(network: Network, corpus: Corpus, is_stream: bool) -> Network:
    """Give a network with output codes the `output_spread` under which it predicts a text best."""
    if network.output_codes is None or not np.isfinite(network.largest_weight):
        return network
    stride, bits = max(1, len(corpus.steps.targets) // _CALIBRATING_STEPS), np.zeros_like(_SPREADS)
    for places, states in pieces(network, corpus, is_stream):
        used = (corpus.steps.targets[places] >= 0) & (places % stride == 0)
        outputs, targets = network.read_out(states[used]), corpus.steps.targets[places[used]]
        for number, spread in enumerate(_SPREADS):
            bits[number] += target_bits(log_odds(outputs, DISTANCES, spread), targets)[0].sum()
    return network.replace(output_spread=_SPREADS[bits.argmin()], training=network.training)

"""An ordinary tanh network that is built to hold a fractal code, and to use it up in recall.

It is the positive control that looks most like a trained network. A few units keep a string as the
number v = Σ ±0.4^k, the sign of v is the next symbol, and recall takes v to (v − sign v) / 0.4.
Its other units are idle: they follow the input by random weights, and never touch recall.
"""

import numpy as np

from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream
from srnlab.kirov_frank.corpus import STREAMS, input_symbols, output_symbols

DECAY = 0.4
_UNITS = 20
_SMALL = 0.005  # values this small pass through tanh almost unchanged
_SHARP = 18 / _SMALL  # the gain that turns v into its sign
_OFF = 20.0  # a drive that pins a unit at −1 or 1
_SIGN, _REST, _MODE = range(3)  # the units of recall. Those that store come next.
_SYMBOLS, _CUES, _PLUS_OR_MINUS = slice(2), slice(2, 4), np.array([-1, 1])


def _stack(w_input: np.ndarray, w_recurrent: np.ndarray, decay: float) -> tuple[np.ndarray, float]:
    """Wire one unit to do v ← decay × v ± 1. Give the weights and the constant that read v."""
    w_input[3, _SYMBOLS], w_recurrent[3, 3] = _SMALL * _PLUS_OR_MINUS, decay
    return np.array([1.0]), 0.0


def _queue(
    w_input: np.ndarray, w_recurrent: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, float]:
    """Wire four units to add ±clock to v, as the clock shrinks. A network cannot multiply, so one
    unit copies the clock after a 1 and is pinned after a 0, and another tells which happened.
    """
    total, clock, gated, symbol = stored = range(3, 7)
    read, constant = np.array([1, -1 / DECAY, 2, -1]), 1.0
    w_recurrent[total, stored], w_input[total, _SYMBOLS] = read, constant
    w_recurrent[clock, clock], w_recurrent[gated, clock] = DECAY, 1
    w_input[gated, 0], w_input[symbol, _SYMBOLS] = -_OFF, _OFF * _PLUS_OR_MINUS
    start[stored] = 0, _SMALL, _SMALL / DECAY / 2, 1  # so that v reads as 0
    return read, constant


def cantor_network(direction: str, decay: float = DECAY) -> Network:
    """Build the network for one direction of binary recall. A stack may have a negative `decay`."""
    stream = Stream(STREAMS, "cantor", direction)
    w_input, w_recurrent = stream.uniform(0.5, _UNITS, 4), stream.uniform(0.5, _UNITS, _UNITS)
    bias, start = np.zeros((2, _UNITS))
    working = 7 if direction == "forward" else 4
    w_input[:working] = w_recurrent[:working] = 0
    if direction == "forward":
        read, constant = _queue(w_input, w_recurrent, start)
    else:
        read, constant = _stack(w_input, w_recurrent, decay)
    w_input[3:working, _CUES] = -_OFF
    w_input[_MODE] = -_OFF, -_OFF, _OFF, _OFF

    # The rest's drive is v after the last symbol, and (rest − sign) / decay after a cue. The mode
    # unit and the bias cancel whichever units are then pinned at −1.
    w_recurrent[_REST, 3:working] = read
    w_recurrent[_REST, [_REST, _SIGN]] = 1 / decay, -_SMALL / decay
    after_symbol, after_cue = constant + (1 - _SMALL) / decay, read.sum()
    bias[_REST] = (after_cue + after_symbol) / 2
    w_recurrent[_REST, _MODE] = (after_cue - after_symbol) / 2
    w_recurrent[_SIGN], bias[_SIGN] = _SHARP * w_recurrent[_REST], _SHARP * bias[_REST]
    w_input[[_SIGN, _REST], _SYMBOLS] = [[-_OFF * _SHARP], [-2 * _OFF]]

    w_output = np.zeros((3, _UNITS))
    w_output[:2, _SIGN], w_output[2, _MODE] = _PLUS_OR_MINUS / 2, -1
    return Network(
        w_input=w_input,
        w_recurrent=w_recurrent,
        w_output=w_output,
        b_hidden=bias,
        b_output=[0.5, 0.5, 0.5],
        initial_state=start,
        inputs=input_symbols(2),
        outputs=output_symbols(2),
    )

"""The error signal of the output units, δ_out, under each of the two losses."""

import math
from typing import Any

import numpy as np
from numba.extending import overload

from srnlab.engine.activations import INLINE_OPTIONS, exponential, inlined, squash
from srnlab.engine.layout import LANES, Layout, Memory, Rule
from srnlab.engine.vectors import clip, fma, lane, larger, load, store, zeros

_FAR_BELOW = -3e38  # keeps the lanes that are no outputs from being the largest


@inlined
def clipped(size: Layout, rule: Rule, delta: Any) -> Any:
    return clip(delta, -rule.largest_delta, rule.largest_delta) if size.clips else delta


@inlined
def _wanted(size: Layout, memory: Memory, target: int, unit: int) -> Any:
    row = max(target, 0) * size.units if size.coded_targets else size.units - size.hidden - target
    return load(memory.wanted, row + unit, 0, zeros(1, 1))


def _squared_error(size: Layout, memory: Memory, rule: Rule, row: int, target: int) -> None:
    """E = ½ |y − o|², so δ_out = η (y − o) g′."""
    vector, counts = zeros(1, 1), np.float32(target >= 0)
    for unit in range(0, size.units, LANES):
        delta = vector
        if unit + LANES > size.hidden:
            mask = load(memory.is_output, unit, 0, vector) * counts
            output = load(memory.drive, row + unit, 0, vector)
            if rule.logistic_output:
                output = squash(output, True, mask)
            error = (_wanted(size, memory, target, unit) - output) * mask
            store(memory.loss, unit, 0, fma(error, error, load(memory.loss, unit, 0, vector)))
            delta = error * rule.learning_rate
            if rule.logistic_output:
                delta = delta * (output * (1.0 - output))
        store(memory.delta, row + unit, 0, clipped(size, rule, delta))


def _cross_entropy(size: Layout, memory: Memory, rule: Rule, row: int, target: int) -> None:
    """E = −log o[target] for a softmax o, so δ_out = η (y − o)."""
    vector, first = zeros(1, 1), size.hidden // LANES * LANES
    for unit in range(0, first if target >= 0 else size.units, LANES):
        store(memory.delta, row + unit, 0, vector)
    if target < 0:
        return
    peaks, sums = vector + _FAR_BELOW, vector
    for unit in range(first, size.units, LANES):
        elsewhere = (1.0 - load(memory.is_output, unit, 0, vector)) * _FAR_BELOW
        peaks = larger(load(memory.drive, row + unit, 0, vector) + elsewhere, peaks)
    peak, total = lane(peaks, 0), np.float32(0)
    for number in range(1, LANES):
        peak = max(peak, lane(peaks, number))
    for unit in range(first, size.units, LANES):
        odds = exponential(load(memory.drive, row + unit, 0, vector) - peak)
        odds = odds * load(memory.is_output, unit, 0, vector)
        store(memory.delta, row + unit, 0, odds)
        sums = sums + odds
    for number in range(LANES):
        total += lane(sums, number)
    for unit in range(first, size.units, LANES):
        odds = load(memory.delta, row + unit, 0, vector)
        error = fma(odds, np.float32(-1) / total, _wanted(size, memory, target, unit))
        store(memory.delta, row + unit, 0, clipped(size, rule, error * rule.learning_rate))
    # libm's logarithm may differ in its last bit, so the loss must never decide a weight.
    shortfall = peak - memory.drive[row // size.units, size.hidden + target]
    memory.loss[0, size.hidden] += math.log(np.float64(total)) + shortfall


def output_error(size: Layout, memory: Memory, rule: Rule, row: int, target: int) -> None:
    """Put δ_out into the output lanes of one row of `delta`, and add to the loss."""


@overload(output_error, jit_options=INLINE_OPTIONS, strict=False)
def _choose_loss(size: Any, memory: Any, rule: Any, row: Any, target: Any) -> Any:
    """Choosing by the layout's type means that only the loss in use is compiled."""
    is_softmax = size[Layout._fields.index("softmax")].literal_value
    return _cross_entropy if is_softmax else _squared_error

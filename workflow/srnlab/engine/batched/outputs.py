"""One row's outputs: the answer that they give, and the gradient of their loss."""

import math
from typing import Any

import numpy as np

from srnlab.engine.activations import exponential, inlined, squash
from srnlab.engine.batched.cells import clipped
from srnlab.engine.batched.memory import LOGISTIC, SOFTMAX, Plan, Work
from srnlab.engine.batched.product import get, put
from srnlab.engine.layout import LANES
from srnlab.engine.vectors import fma, lane, larger, zeros

_FAR_BELOW = -3e38  # keeps the lanes that are no outputs from being the largest


@inlined
def sum_of_lanes(vector: Any) -> float:
    total = np.float32(0)
    for number in range(LANES):
        total += lane(vector, number)
    return float(total)


@inlined
def _wanted(plan: Plan, work: Work, target: int, column: int) -> Any:
    if plan.coded_targets:
        return get(work.wanted, target, column)
    return get(work.wanted, 0, plan.padded_outputs - target + column)


@inlined
def _error(plan: Plan, work: Work, row: int, target: int, column: int) -> tuple[Any, Any]:
    """Give some linear or logistic outputs, and how far they are from the target's."""
    output = get(work.output_values, row, column)
    if plan.output_kind == LOGISTIC:
        output = squash(output, True, 1.0)
    return output, (output - _wanted(plan, work, target, column)) * get(work.is_output, 0, column)


@inlined
def winner(plan: Plan, work: Work, row: int) -> int:
    """Give the most active output, or with codes the symbol whose code is nearest."""
    best, highest = 0, -np.inf
    for symbol in range(len(work.wanted) if plan.coded_targets else plan.outputs):
        if plan.coded_targets:
            squares = zeros(1, 1)
            for column in range(0, plan.padded_outputs, LANES):
                error = _error(plan, work, row, symbol, column)[1]
                squares = fma(error, error, squares)
            value = -sum_of_lanes(squares)
        else:
            value = work.output_values[row, symbol]
        if value > highest:
            best, highest = symbol, value
    return best


@inlined
def _squared_error(plan: Plan, work: Work, row: int, target: int) -> float:
    squares = zeros(1, 1)
    for column in range(0, plan.padded_outputs, LANES):
        output, error = _error(plan, work, row, target, column)
        squares = fma(error, error, squares)
        if plan.output_kind == LOGISTIC:
            error = error * (output * (1.0 - output))
        put(work.output_values, row, column, clipped(plan, work, error))
    return 0.5 * sum_of_lanes(squares)


@inlined
def _cross_entropy(plan: Plan, work: Work, row: int, target: int) -> float:
    values, of_target = work.output_values, work.output_values[row, target]
    peaks, sums = zeros(1, 1) + _FAR_BELOW, zeros(1, 1)
    for column in range(0, plan.padded_outputs, LANES):
        elsewhere = (1.0 - get(work.is_output, 0, column)) * _FAR_BELOW
        peaks = larger(get(values, row, column) + elsewhere, peaks)
    peak = lane(peaks, 0)
    for number in range(1, LANES):
        peak = max(peak, lane(peaks, number))
    for column in range(0, plan.padded_outputs, LANES):
        odds = exponential(get(values, row, column) - peak) * get(work.is_output, 0, column)
        put(values, row, column, odds)
        sums = sums + odds
    total = np.float32(sum_of_lanes(sums))
    for column in range(0, plan.padded_outputs, LANES):
        share = get(values, row, column) * (np.float32(1) / total)
        put(values, row, column, clipped(plan, work, share - _wanted(plan, work, target, column)))
    # libm's logarithm may differ in its last bit, so the loss must never decide a weight.
    return math.log(total) + (peak - of_target)


@inlined
def loss_and_gradient(plan: Plan, work: Work, row: int, target: int) -> float:
    """Put the gradient in place of the outputs' net input, and give the loss."""
    if target < 0:
        for column in range(0, plan.padded_outputs, LANES):
            put(work.output_values, row, column, zeros(1, 1))
        return 0.0
    if plan.output_kind == SOFTMAX:
        return _cross_entropy(plan, work, row, target)
    return _squared_error(plan, work, row, target)

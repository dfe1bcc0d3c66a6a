"""Changing the weights by a batch's gradient, by PyTorch's rules and with its defaults."""

import math

import numpy as np

from srnlab.engine.activations import called, inlined
from srnlab.engine.batched.cells import without_traces
from srnlab.engine.batched.memory import (
    CLIP,
    FIRST_POWER,
    GRU,
    MOMENTUM,
    RATE,
    SECOND_POWER,
    Plan,
    Work,
)
from srnlab.engine.batched.outputs import sum_of_lanes
from srnlab.engine.batched.product import add, at, get, multiply, put, transposed
from srnlab.engine.layout import LANES
from srnlab.engine.vectors import add_rows, fma, load, square_root, zeros

_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8
_WEIGHTS, _GRADIENT, _MEAN, _SQUARE = range(4)
_BLOCK = 16  # rows that are transposed together, so that a cache line is written whole


@called
def _transpose(weights: np.ndarray, columns: int, back: np.ndarray) -> None:
    """Leave out the first row, which is the bias."""
    units = np.uint64(len(weights) - 1)
    for first in range(np.uint64(0), units, np.uint64(_BLOCK)):
        for column in range(np.uint64(columns)):
            for unit in range(first, min(units, first + np.uint64(_BLOCK))):
                back[column, unit] = weights[unit + np.uint64(1), column]


@called
def refresh(plan: Plan, work: Work) -> None:
    """Work out again all that follows from the weights."""
    _transpose(work.recurrent, plan.gates, work.recurrent_back)
    _transpose(work.output, plan.outputs, work.output_back)
    if plan.coded_inputs:
        symbols, features = work.input_codes.shape
        codes, weights = at(work.input_codes, 0, 0), at(work.from_input, 0, 0)
        multiply(
            at(work.by_symbol, 0, 0),
            codes,
            np.int64(1),
            weights,
            symbols,
            features,
            plan.gates,
            np.bool_(False),
        )


@inlined
def _finish_gradient(plan: Plan, work: Work) -> None:
    """Complete the gradients of the biases, and of the weights behind any codes."""
    if plan.coded_inputs:
        symbols, features = work.input_codes.shape
        codes, by_symbol = transposed(work.input_codes, 0, 0), at(work.d_by_symbol, 0, 0)
        multiply(
            at(work.d_from_input, 0, 0),
            codes,
            features,
            by_symbol,
            features,
            symbols,
            plan.gates,
            np.bool_(False),
        )
    for symbol in range(len(work.d_by_symbol)):
        for column in range(0, plan.gates, LANES):
            if plan.train_hidden_bias:
                add(work.d_bias, 0, column, get(work.d_by_symbol, symbol, column))
            if plan.coded_inputs:
                put(work.d_by_symbol, symbol, column, zeros(1, 1))
    if plan.cell < GRU or not plan.train_hidden_bias:  # a simple network has one hidden bias
        for column in range(0, plan.gates, LANES):
            put(work.d_recurrent, 0, column, zeros(1, 1))
    if not plan.train_output_bias:
        for column in range(0, plan.padded_outputs, LANES):
            put(work.d_output, 0, column, zeros(1, 1))


@inlined
def _gradient_norm(parameters: np.ndarray) -> float:
    count, squares = parameters.shape[1], zeros(4, 1)
    for column in range(0, count // (4 * LANES) * 4 * LANES, 4 * LANES):  # the rest is padding
        gradient = load(parameters, _GRADIENT * count + column, LANES, squares)
        squares = fma(gradient, gradient, squares)
    return math.sqrt(sum_of_lanes(add_rows(squares)))


@called
def update(plan: Plan, work: Work, numbers: np.ndarray, examples: int) -> None:
    """Take one step along the mean gradient of so many examples, and clear the gradient."""
    _finish_gradient(plan, work)
    parameters, scale, rate, unbiased = work.parameters, 1 / examples, numbers[RATE], 1.0
    if numbers[CLIP]:
        scale *= min(1.0, numbers[CLIP] / (scale * _gradient_norm(parameters) + 1e-6))
    if plan.adam:
        numbers[FIRST_POWER] *= _BETA_1
        numbers[SECOND_POWER] *= _BETA_2
        rate, unbiased = rate / (1 - numbers[FIRST_POWER]), 1 / math.sqrt(1 - numbers[SECOND_POWER])
    momentum = numbers[MOMENTUM]
    for column in range(0, parameters.shape[1], LANES):
        gradient, mean = get(parameters, _GRADIENT, column) * scale, get(parameters, _MEAN, column)
        if plan.adam:
            mean = fma(gradient - mean, 1 - _BETA_1, mean)
            square = fma(
                gradient * gradient, 1 - _BETA_2, get(parameters, _SQUARE, column) * _BETA_2
            )
            put(parameters, _SQUARE, column, without_traces(square))
            change = mean / fma(square_root(square), unbiased, _EPSILON)
        else:
            change = mean = fma(mean, momentum, gradient)
        put(parameters, _MEAN, column, without_traces(mean))
        put(parameters, _WEIGHTS, column, fma(change, -rate, get(parameters, _WEIGHTS, column)))
        put(parameters, _GRADIENT, column, zeros(1, 1))

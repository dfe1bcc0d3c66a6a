"""The forward pass, backpropagation and the weight update, for any layer sizes.

With input symbol x(t), target y(t), activations f and g, and the learning rate η:

    forward    h(t) = f(W_rec h(t−1) + W_in[:, x(t)] + b)        o(t) = g(W_out h(t) + c)
    loss       E = ½ Σ_t |y(t) − o(t)|²
    backward   δ_out(t) = η (y(t) − o(t)) g′
               δ_hid(t) = (W_outᵀ δ_out(t) + W_recᵀ δ_hid(t+1)) f′
    update     W_out += Σ_t δ_out(t) h(t)ᵀ      W_rec += Σ_t δ_hid(t) h(t−1)ᵀ
               W_in[:, x(t)] += δ_hid(t)        b += Σ_t δ_hid(t)        c += Σ_t δ_out(t)

W_rec and W_out both multiply h, so they are stored side by side as one matrix, `from_hidden`,
with a row for each hidden unit and a column for each hidden or output unit (see `layout.py`).
The loops go through that matrix in pieces that fit the CPU's registers:

    vector   8 neighbouring floats, which one instruction handles together
    strip    `width` vectors side by side, in one row
    span     the number of units that a strip covers: 8 × `width`
    tile     `rows` strips, one under another
    window   the steps between two updates: a whole example, or one step under Elman's rule
"""

from typing import Any

import numpy as np
from numba import njit

from srnlab.engine.corpus import Steps
from srnlab.engine.layout import LANES, Layout, Memory, Rule
from srnlab.engine.vectors import add_lanes, add_rows, clip, fma, load, spread, store, zeros

# No fastmath, which would reorder sums by CPU. No allocation, so no reference counting.
JIT_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_inlined = njit(forceinline=True, no_cpython_wrapper=True, **JIT_OPTIONS)


@_inlined
def squash(drive: Any, logistic: bool, mask: Any) -> Any:
    """Compute `mask` × tanh or logistic, without libm, whose last bit differs between systems.

    tanh is a rational minimax fit on ±8.5, and logistic(x) = ½ + ½ tanh(x / 2).
    """
    gain = 0.5 if logistic else 1.0
    x = clip(drive * gain, -8.5, 8.5)
    x2 = x * x
    x4 = x2 * x2
    top = fma(x4, 1.43330325e-8, fma(x2, 2.12993909e-5, 3.53707885e-3))
    bottom = fma(x4, 8.17189175e-7, fma(x2, 3.35377292e-4, 2.6034493e-2))
    top = fma(x4, top, fma(x2, 0.134158596, 1.0))
    bottom = fma(x4, bottom, fma(x2, 0.467491865, 1.0))
    return fma(top / bottom, x * (mask * gain), mask * (1.0 - gain))


@_inlined
def _forward(
    size: Layout, memory: Memory, rule: Rule, steps: Steps, first: int, count: int, blank: bool
) -> None:
    """Compute h and the outputs' net input for `count` steps, starting from row 0 of `state`.

    `blank` says that this first state is all zeros, so that its product can be left out.
    """
    units, span = size.units, size.width * LANES
    tile = zeros(size.rows, size.width)
    strip = add_rows(tile)
    for t in range(count + 1):
        row = t * units
        symbol = steps.inputs[first + min(t, count - 1)] * units
        # The first row has no outputs yet, and the last needs no new hidden state.
        begin = size.hidden // span * span if t == count else 0
        end = size.hidden if t == 0 else units
        for unit in range(begin, end, span):
            total = tile
            if t > 0 or not blank:
                for source in range(0, size.hidden, size.rows):
                    weights = load(memory.from_hidden, source * units + unit, units, tile)
                    total = fma(weights, spread(memory.state, row + source, tile), total)
            outside = load(memory.from_input, symbol + unit, 0, strip)
            outside = outside + load(memory.bias, unit, 0, strip)
            drive = add_rows(total) + outside
            store(memory.drive, row + unit, 0, drive)
            if t < count and unit < size.hidden:
                mask = load(memory.is_hidden, unit, 0, strip)
                store(
                    memory.state, row + units + unit, 0, squash(drive, rule.logistic_hidden, mask)
                )


@_inlined
def _output_deltas(
    size: Layout, memory: Memory, rule: Rule, steps: Steps, first: int, count: int
) -> None:
    """Put δ_out into the output lanes of each row of `delta`, and add up the loss."""
    units, vector = size.units, zeros(1, 1)
    for unit in range(0, units, LANES):
        store(memory.delta, unit, 0, vector)
    for t in range(1, count + 1):
        target = steps.targets[first + t - 1]
        counts = np.float32(target >= 0)
        for unit in range(0, units, LANES):
            delta = vector
            if unit + LANES > size.hidden:
                mask = load(memory.is_output, unit, 0, vector) * counts
                output = load(memory.drive, t * units + unit, 0, vector)
                if rule.logistic_output:
                    output = squash(output, True, mask)
                wanted = load(memory.one_hot, units - size.hidden - target + unit, 0, vector)
                error = (wanted - output) * mask
                so_far = load(memory.squared_error, unit, 0, vector)
                store(memory.squared_error, unit, 0, fma(error, error, so_far))
                delta = error * rule.learning_rate
                if rule.logistic_output:
                    delta = delta * (output * (1.0 - output))
            store(memory.delta, t * units + unit, 0, delta)


@_inlined
def _backward(size: Layout, memory: Memory, rule: Rule, count: int) -> None:
    """Put δ_hid into the hidden lanes of each row of `delta`, from the last step to the first."""
    units, span = size.units, size.width * LANES
    column, vector = zeros(LANES, 1), zeros(1, 1)
    lowest = 0.0 if rule.logistic_hidden else -1.0
    for t in range(count, 0, -1):
        row = t * units
        begin = size.hidden // span * span if t == count else 0
        for source in range(0, size.hidden, LANES):
            total = column
            for unit in range(begin, units, LANES):
                weights = load(memory.from_hidden, source * units + unit, units, column)
                total = fma(weights, load(memory.delta, row + unit, 0, column), total)
            state = load(memory.state, row + source, 0, vector)
            slope = (1.0 - state) * (state - lowest)
            earlier = load(memory.delta, row - units + source, 0, vector)
            store(memory.delta, row - units + source, 0, fma(add_lanes(total), slope, earlier))


@_inlined
def _update(
    size: Layout, memory: Memory, steps: Steps, first: int, count: int, blank: bool
) -> None:
    """Add the window's gradient to the weights, reading and writing each weight once."""
    units, span = size.units, size.width * LANES
    tile = zeros(size.rows, size.width)
    strip = add_rows(tile)
    for unit in range(0, units, span):
        begin = 1 if blank or unit >= size.hidden else 0
        end = count + 1 if unit + span > size.hidden else count
        for source in range(0, size.hidden, size.rows):
            weights = load(memory.from_hidden, source * units + unit, units, tile)
            for t in range(begin, end):
                delta = load(memory.delta, t * units + unit, 0, tile)
                weights = fma(delta, spread(memory.state, t * units + source, tile), weights)
            store(memory.from_hidden, source * units + unit, units, weights)
        total = load(memory.delta, count * units + unit, 0, strip)
        for t in range(count):
            delta = load(memory.delta, t * units + unit, 0, strip)
            total = total + delta
            if unit < size.hidden:
                cell = steps.inputs[first + t] * units + unit
                mask = load(memory.is_hidden, unit, 0, strip)
                old = load(memory.from_input, cell, 0, strip)
                store(memory.from_input, cell, 0, fma(delta, mask, old))
        learns = load(memory.bias_learns, unit, 0, strip)
        store(memory.bias, unit, 0, fma(total, learns, load(memory.bias, unit, 0, strip)))


@_inlined
def _set_state(size: Layout, memory: Memory, source: np.ndarray, row: int) -> None:
    vector = zeros(1, 1)
    for unit in range(0, size.hidden, LANES):
        store(memory.state, unit, 0, load(source, row * size.units + unit, 0, vector))


@_inlined
def _all_right(size: Layout, memory: Memory, steps: Steps, first: int, count: int) -> bool:
    """Tell whether the most active output is acceptable at every step that is scored."""
    drive = memory.drive
    for t in range(count):
        best, highest = 0, drive[t + 1, size.hidden]
        for output in range(1, size.outputs):
            value = drive[t + 1, size.hidden + output]
            best = output if value > highest else best
            highest = value if value > highest else highest
        if not steps.acceptable[steps.answers[first + t], best]:
            return False
    return True


def present(
    size: Layout, memory: Memory, rule: Rule, steps: Steps, order: np.ndarray, learn: bool
) -> int:
    """Learn from the examples in `order`, or else count those that come out wholly right."""
    right = 0
    for index in range(len(order)):
        start, stop = steps.starts[order[index]], steps.starts[order[index] + 1]
        if not rule.carry_state:
            _set_state(size, memory, memory.start, 0)
        count = 1 if rule.one_step and learn else stop - start
        first = start
        while first < stop:
            blank = rule.starts_at_zero and not rule.carry_state and first == start
            _forward(size, memory, rule, steps, first, count, blank)
            if not learn:
                right += _all_right(size, memory, steps, first, count)
            elif count > 1 or steps.targets[first] >= 0:
                _output_deltas(size, memory, rule, steps, first, count)
                _backward(size, memory, rule, count)
                _update(size, memory, steps, first, count, blank)
            _set_state(size, memory, memory.state, count)
            first += count
    return right

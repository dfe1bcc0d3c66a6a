"""The forward pass, backpropagation and the weight update, for any layer sizes.

With input symbol x(t), target y(t), activations f and g, and the learning rate η:

    forward    h(t) = f(W_rec h(t−1) + W_in[:, x(t)] + b)        o(t) = g(W_out h(t) + c)
    backward   δ_out(t) = −η ∂E / ∂(the outputs' net input), as in `output_errors.py`
               δ_hid(t) = (W_outᵀ δ_out(t) + W_recᵀ δ_hid(t+1)) f′
    update     W_out += Σ_t δ_out(t) h(t)ᵀ      W_rec += Σ_t δ_hid(t) h(t−1)ᵀ
               W_in[:, x(t)] += δ_hid(t)        b += Σ_t δ_hid(t)        c += Σ_t δ_out(t)

With codes, W_in[:, x] stands for W_in times x's features. An error clip limits each unit's δ.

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

from srnlab.engine.activations import inlined, squash
from srnlab.engine.corpus import Steps
from srnlab.engine.layout import LANES, Layout, Memory, Rule
from srnlab.engine.output_errors import clipped, output_error
from srnlab.engine.vectors import add_lanes, add_rows, fma, load, spread, store, zeros


@inlined
def _input_row(size: Layout, number: int) -> int:
    """Rows of `from_input` end with the last strip that holds a hidden unit."""
    span = size.width * LANES
    return number * ((size.hidden + span - 1) // span * span)


@inlined
def _input_drive(size: Layout, memory: Memory, symbol: int, unit: int, strip: Any) -> Any:
    if not size.features:
        return load(memory.from_input, _input_row(size, symbol) + unit, 0, strip)
    total = strip
    for feature in range(size.features):
        weights = load(memory.from_input, _input_row(size, feature) + unit, 0, strip)
        total = fma(weights, memory.input_codes[symbol, feature], total)
    return total


@inlined
def _update_input(size: Layout, memory: Memory, symbol: int, unit: int, delta: Any) -> None:
    mask = load(memory.is_hidden, unit, 0, delta)
    for feature in range(max(size.features, 1)):
        cell = _input_row(size, feature if size.features else symbol) + unit
        active = mask * memory.input_codes[symbol, feature] if size.features else mask
        store(
            memory.from_input, cell, 0, fma(delta, active, load(memory.from_input, cell, 0, mask))
        )


@inlined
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
        symbol = steps.inputs[first + min(t, count - 1)]
        # The first row has no outputs yet, and the last needs no new hidden state.
        begin = size.hidden // span * span if t == count else 0
        end = size.hidden if t == 0 else units
        for unit in range(begin, end, span):
            total = tile
            if t > 0 or not blank:
                for source in range(0, size.hidden, size.rows):
                    weights = load(memory.from_hidden, source * units + unit, units, tile)
                    total = fma(weights, spread(memory.state, row + source, 1, tile), total)
            outside = load(memory.bias, unit, 0, strip)
            if unit < size.hidden:
                outside = _input_drive(size, memory, symbol, unit, strip) + outside
            drive = add_rows(total) + outside
            store(memory.drive, row + unit, 0, drive)
            if t < count and unit < size.hidden:
                mask = load(memory.is_hidden, unit, 0, strip)
                store(
                    memory.state, row + units + unit, 0, squash(drive, rule.logistic_hidden, mask)
                )


@inlined
def _output_deltas(
    size: Layout, memory: Memory, rule: Rule, steps: Steps, first: int, count: int
) -> None:
    for unit in range(0, size.units, LANES):
        store(memory.delta, unit, 0, zeros(1, 1))
    for t in range(count):
        output_error(size, memory, rule, (t + 1) * size.units, steps.targets[first + t])


@inlined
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
            delta = clipped(size, rule, fma(add_lanes(total), slope, earlier))
            store(memory.delta, row - units + source, 0, delta)


@inlined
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
                weights = fma(delta, spread(memory.state, t * units + source, 1, tile), weights)
            store(memory.from_hidden, source * units + unit, units, weights)
        total = load(memory.delta, count * units + unit, 0, strip)
        for t in range(count):
            delta = load(memory.delta, t * units + unit, 0, strip)
            total = total + delta
            if unit < size.hidden:
                _update_input(size, memory, steps.inputs[first + t], unit, delta)
        learns = load(memory.bias_learns, unit, 0, strip)
        store(memory.bias, unit, 0, fma(total, learns, load(memory.bias, unit, 0, strip)))


@inlined
def _set_state(size: Layout, memory: Memory, source: np.ndarray, row: int) -> None:
    vector = zeros(1, 1)
    for unit in range(0, size.hidden, LANES):
        store(memory.state, unit, 0, load(source, row * size.units + unit, 0, vector))


@inlined
def _winner(size: Layout, memory: Memory, rule: Rule, t: int) -> int:
    """Give the most active output, or with codes the symbol whose code is nearest."""
    best, highest = 0, np.float32(-np.inf)
    if not size.coded_targets:
        for output in range(size.outputs):
            value = memory.drive[t, size.hidden + output]
            best = output if value > highest else best
            highest = value if value > highest else highest
        return best
    vector = zeros(1, 1)
    for unit in range(0, size.units if rule.logistic_output else 0, LANES):
        drive = load(memory.drive, t * size.units + unit, 0, vector)
        store(memory.drive, t * size.units + unit, 0, squash(drive, True, vector + 1.0))
    for symbol in range(len(memory.wanted)):
        value = np.float32(0)
        for unit in range(size.hidden, size.hidden + size.outputs):
            gap = memory.drive[t, unit] - memory.wanted[symbol, unit]
            value -= gap * gap
        if value > highest:
            best, highest = symbol, value
    return best


@inlined
def _all_right(
    size: Layout, memory: Memory, rule: Rule, steps: Steps, first: int, count: int
) -> bool:
    """Tell whether the winning output is among the right ones at every step that is scored."""
    for t in range(count):
        answer = steps.answers[first + t]
        if answer:
            best, is_right = _winner(size, memory, rule, t + 1), False
            for member in range(steps.set_starts[answer], steps.set_starts[answer + 1]):
                is_right |= steps.set_members[member] == best
            if not is_right:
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
                right += _all_right(size, memory, rule, steps, first, count)
            elif count > 1 or steps.targets[first] >= 0:
                _output_deltas(size, memory, rule, steps, first, count)
                _backward(size, memory, rule, count)
                _update(size, memory, steps, first, count, blank)
            _set_state(size, memory, memory.state, count)
            first += count
    return right

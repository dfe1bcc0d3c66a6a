"""One step of one example, forward and back. With x from the symbol and s from the hidden units:

    SRN    h′ = f(x + s)
    GRU    r, z = σ(x + s)      n = tanh(x + r s)       h′ = n + z (h − n)
    LSTM   i, f, o = σ(x + s)   g = tanh(x + s)         c′ = f c + i g      h′ = o tanh c′

`row` is the example's at this step, and `last` its row at the step before.
"""

from typing import Any

from srnlab.engine.activations import inlined, squash
from srnlab.engine.batched.memory import GRU, LSTM, SRN, Plan, Work
from srnlab.engine.batched.product import add, get, put
from srnlab.engine.layout import LANES
from srnlab.engine.vectors import clip, fma

_FAINT = 1e-20


@inlined
def without_traces(value: Any) -> Any:
    """Round values below 10⁻²⁷ to 0. They count for nothing, and would end in slow subnormals."""
    return (value + _FAINT) - _FAINT


@inlined
def clipped(plan: Plan, work: Work, error: Any) -> Any:
    """Limit some units' error signals, which are the gradients by their net input."""
    if not plan.clips_errors:
        return error
    limit = work.error_clip[0, 0]
    return clip(error, -limit, limit)


@inlined
def _outside(work: Work, symbol: int, heard: int, column: int) -> Any:
    total = get(work.by_symbol, symbol, column) + get(work.bias, 0, column)
    return total + get(work.from_answer, heard, column) if heard >= 0 else total


@inlined
def step_forward(plan: Plan, work: Work, row: int, last: int, symbol: int, heard: int) -> None:
    """Turn the row's net input from the hidden units into its gates, and its state."""
    gates, units = work.gate_values, plan.padded
    squashed_together = 2 * units if plan.cell == GRU else plan.gates
    for column in range(0, squashed_together, LANES):
        is_logistic = plan.cell != SRN and not 2 * units <= column < 3 * units
        drive = get(gates, row, column) + _outside(work, symbol, heard, column)
        put(gates, row, column, squash(drive, is_logistic, 1.0))
    for unit in range(0, units, LANES):
        if plan.cell == GRU:
            outside = _outside(work, symbol, heard, 2 * units + unit)
            new = squash(
                fma(get(gates, row, unit), get(gates, row, 2 * units + unit), outside), False, 1.0
            )
            put(work.saved, row, unit, new)
            state = fma(
                get(gates, row, units + unit), get(work.before, row, LANES + unit) - new, new
            )
        elif plan.cell == LSTM:
            written = get(gates, row, unit) * get(gates, row, 2 * units + unit)
            cells = fma(get(gates, row, units + unit), get(work.saved, last, unit), written)
            shown = squash(cells, False, 1.0)
            put(work.saved, row, unit, cells)
            put(work.saved, row, units + unit, shown)
            state = get(gates, row, 3 * units + unit) * shown
        else:
            state = get(gates, row, unit)
        put(work.after, row, LANES + unit, state)


@inlined
def step_back(
    plan: Plan, work: Work, row: int, last: int, example: int, symbol: int, heard: int
) -> None:
    """Put the gradient by the gates' net input in their place, and add up that by the symbol."""
    gates, units = work.gate_values, plan.padded
    for unit in range(0, units, LANES):
        by_state, first = without_traces(get(work.d_after, row, unit)), get(gates, row, unit)
        if plan.cell == GRU:
            keep, new = get(gates, row, units + unit), get(work.saved, row, unit)
            by_new = clipped(plan, work, by_state * (1.0 - keep) * (1.0 - new * new))
            change = get(work.before, row, LANES + unit) - new
            put(
                gates,
                row,
                unit,
                by_new * get(gates, row, 2 * units + unit) * (first * (1.0 - first)),
            )
            put(gates, row, units + unit, by_state * change * (keep * (1.0 - keep)))
            put(gates, row, 2 * units + unit, by_new * first)
            add(work.d_after, last, unit, by_state * keep)
            add(work.d_by_symbol, symbol, 2 * units + unit, by_new)
            if heard >= 0:
                add(work.d_from_answer, heard, 2 * units + unit, by_new)
        elif plan.cell == LSTM:
            keep, content = get(gates, row, units + unit), get(gates, row, 2 * units + unit)
            show, shown = get(gates, row, 3 * units + unit), get(work.saved, row, units + unit)
            by_cells = fma(by_state * show, 1.0 - shown * shown, get(work.d_cells, example, unit))
            put(gates, row, unit, by_cells * content * (first * (1.0 - first)))
            put(
                gates,
                row,
                units + unit,
                by_cells * get(work.saved, last, unit) * (keep * (1.0 - keep)),
            )
            put(gates, row, 2 * units + unit, by_cells * first * (1.0 - content * content))
            put(gates, row, 3 * units + unit, by_state * shown * (show * (1.0 - show)))
            put(work.d_cells, example, unit, without_traces(by_cells * keep))
        else:
            lowest = -1.0 if plan.cell == SRN else 0.0
            put(gates, row, unit, by_state * (1.0 - first) * (first - lowest))
    for column in range(0, 2 * units if plan.cell == GRU else plan.gates, LANES):
        error = clipped(plan, work, get(gates, row, column))
        put(gates, row, column, error)
        add(work.d_by_symbol, symbol, column, error)
        if heard >= 0:
            add(work.d_from_answer, heard, column, error)

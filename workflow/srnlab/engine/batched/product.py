"""The matrix product on which the general kernel spends most of its time.

Each element is one chain of fused multiply-adds in the order of the inner index, so its bits do not
depend on the tile that computes it. A factor is (array, offset, step between rows), and the left
one also has the step along the inner index, so that it can be read transposed.
"""

from typing import Any

import numpy as np

from srnlab.engine.activations import called, inlined
from srnlab.engine.layout import LANES
from srnlab.engine.vectors import fma, load, spread, store, zeros

Factor = tuple[np.ndarray, Any, Any]


@inlined
def _tile(
    result: Factor,
    left: Factor,
    along: int,
    right: Factor,
    inner: int,
    adds: bool,
    row: int,
    column: int,
    like: Any,
) -> None:
    place = result[1] + row * result[2] + column
    total = load(result[0], place, result[2], like) if adds else like
    from_left, from_right = left[1] + row * left[2], right[1] + column
    for _ in range(inner):
        total = fma(
            spread(left[0], from_left, left[2], like), load(right[0], from_right, 0, like), total
        )
        from_left += along
        from_right += right[2]
    store(result[0], place, result[2], total)


@called
def multiply(
    result: Factor,
    left: Factor,
    along: Any,
    right: Factor,
    rows: int,
    inner: int,
    columns: int,
    adds: Any,
) -> None:
    """Store left × right in the result, or add it. `columns` is a whole number of vectors."""
    # A literal 0 would have each tile compiled twice.
    tiled, column = rows // 4 * 4, columns * 0
    while column < columns:
        width = min(3, (columns - column) // LANES)
        for row in range(0, tiled, 4):
            if width == 3:
                _tile(result, left, along, right, inner, adds, row, column, zeros(4, 3))
            elif width == 2:
                _tile(result, left, along, right, inner, adds, row, column, zeros(4, 2))
            else:
                _tile(result, left, along, right, inner, adds, row, column, zeros(4, 1))
        column += width * LANES
    for row in range(tiled, rows):
        column = columns * 0
        while column < columns:
            if columns - column >= 8 * LANES:
                _tile(result, left, along, right, inner, adds, row, column, zeros(1, 8))
                column += 8 * LANES
            elif columns - column >= 3 * LANES:
                _tile(result, left, along, right, inner, adds, row, column, zeros(1, 3))
                column += 3 * LANES
            else:
                _tile(result, left, along, right, inner, adds, row, column, zeros(1, 1))
                column += LANES


@inlined
def at(array: np.ndarray, row: int, column: int) -> Factor:
    """Give the part of a matrix from this row and column on, as a factor."""
    return array, row * array.shape[1] + column, array.shape[1]


@inlined
def transposed(array: np.ndarray, row: int, column: int) -> Factor:
    """Give that part as a left factor with rows and columns swapped. `along` is then its width."""
    return array, row * array.shape[1] + column, np.int64(1)


@inlined
def get(array: np.ndarray, row: int, column: int) -> Any:
    return load(array, row * array.shape[1] + column, 0, zeros(1, 1))


@inlined
def put(array: np.ndarray, row: int, column: int, vector: Any) -> None:
    store(array, row * array.shape[1] + column, 0, vector)


@inlined
def add(array: np.ndarray, row: int, column: int, vector: Any) -> None:
    put(array, row, column, get(array, row, column) + vector)

"""A grid of 8-lane float32 vectors as a Numba type, which LLVM keeps in registers.

Every operation here is one correctly rounded IEEE operation per lane, in a fixed order.
That is why a network trains to the same bits on any CPU.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from srnlab.engine.layout import LANES

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDICES = ir.VectorType(ir.IntType(32), LANES)


class Grid(types.Type):
    """The Numba type of `rows` × `width` vectors that are held in registers."""

    def __init__(self, rows: int, width: int) -> None:
        self.rows, self.width, self.count = rows, width, rows * width
        super().__init__(name=f"Grid({rows}x{width})")


@register_model(Grid)
class _GridModel(models.PrimitiveModel):
    def __init__(self, manager: Any, grid: Grid) -> None:
        super().__init__(manager, grid, ir.ArrayType(_VECTOR, grid.count))


def _address(context: Any, builder: Any, kind: Any, array: Any, *offsets: Any) -> Any:
    pointer = context.make_array(kind)(context, builder, array).data
    for offset in offsets:
        pointer = builder.gep(pointer, [offset], inbounds=True)
    return pointer


def _cells(context: Any, builder: Any, kind: Any, grid: Grid, args: Sequence[Any]) -> list[Any]:
    """Give a pointer to each vector of a grid, from (array, offset, stride between rows)."""
    array, offset, stride = args[:3]
    return [
        builder.bitcast(
            _address(
                context,
                builder,
                kind,
                array,
                offset,
                builder.mul(stride, stride.type(row)),
                stride.type(column * LANES),
            ),
            _VECTOR.as_pointer(),
        )
        for row in range(grid.rows)
        for column in range(grid.width)
    ]


def _shuffle(builder: Any, left: Any, right: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(_INDICES, list(lanes)))


def _broadcast(builder: Any, scalar: Any) -> Any:
    one_lane = builder.insert_element(_VECTOR(ir.Undefined), scalar, ir.IntType(32)(0))
    return _shuffle(builder, one_lane, one_lane, [0] * LANES)


@intrinsic(prefer_literal=True)
def zeros(_: Any, rows: Any, width: Any) -> Any:
    """Make a grid of zeros, of a size known when compiling. Other operations take it as `like`."""
    grid = Grid(rows.literal_value, width.literal_value)
    return grid(rows, width), lambda context, *_: context.get_value_type(grid)(None)


@intrinsic
def load(_: Any, array: Any, offset: Any, stride: Any, like: Grid) -> Any:
    """Read rows that lie `stride` floats apart. A stride of 0 repeats one row."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells = _cells(context, builder, array, like, args)
        return cgutils.pack_array(builder, [builder.load(cell, align=4) for cell in cells])

    return like(array, types.intp, types.intp, like), build


@intrinsic
def store(_: Any, array: Any, offset: Any, stride: Any, grid: Grid) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells = _cells(context, builder, array, grid, args)
        for cell, vector in zip(cells, cgutils.unpack_tuple(builder, args[3]), strict=True):
            builder.store(vector, cell, align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, types.intp, grid), build


@intrinsic
def spread(_: Any, array: Any, offset: Any, stride: Any, like: Grid) -> Any:
    """Fill row r with the single float at `offset + r × stride`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = []
        for row in range(like.rows):
            further = builder.mul(args[2], args[2].type(row))
            pointer = _address(context, builder, array, args[0], args[1], further)
            vectors += [_broadcast(builder, builder.load(pointer))] * like.width
        return cgutils.pack_array(builder, vectors)

    return like(array, types.intp, types.intp, like), build


@intrinsic
def add_rows(_: Any, grid: Grid) -> Any:
    """Add the rows pairwise into one. Their number is a power of two."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = cgutils.unpack_tuple(builder, args[0])
        while len(vectors) > grid.width:
            half = len(vectors) // 2
            vectors = [builder.fadd(vectors[i], vectors[half + i]) for i in range(half)]
        return cgutils.pack_array(builder, vectors)

    return Grid(1, grid.width)(grid), build


# Which lanes of two vectors meet at each level; all but the last stay within 128 bits.
_FOLDS = (
    ((0, 9, 2, 11, 4, 13, 6, 15), (1, 8, 3, 10, 5, 12, 7, 14)),
    ((0, 1, 10, 11, 4, 5, 14, 15), (2, 3, 8, 9, 6, 7, 12, 13)),
    ((0, 1, 2, 3, 12, 13, 14, 15), (4, 5, 6, 7, 8, 9, 10, 11)),
)


@intrinsic
def add_lanes(_: Any, grid: Grid) -> Any:
    """Turn 8 × 1 vectors into one vector, whose lane r is the sum of row r."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = cgutils.unpack_tuple(builder, args[0])
        for kept, crossed in _FOLDS:
            vectors = [
                builder.fadd(_shuffle(builder, a, b, kept), _shuffle(builder, a, b, crossed))
                for a, b in zip(vectors[::2], vectors[1::2], strict=True)
            ]
        return cgutils.pack_array(builder, vectors)

    return Grid(1, 1)(grid), build


def _lanewise(emit: Callable[..., Any], *operands: Any) -> Any:
    """Apply `emit` vector by vector. A plain number stands for a grid full of it."""
    grid = next(kind for kind in operands if isinstance(kind, Grid))
    kinds = [grid if isinstance(kind, Grid) else types.float32 for kind in operands]

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        columns = [
            cgutils.unpack_tuple(builder, arg)
            if kind is grid
            else [_broadcast(builder, arg)] * grid.count
            for kind, arg in zip(kinds, args, strict=True)
        ]
        return cgutils.pack_array(builder, [emit(builder, *v) for v in zip(*columns, strict=True)])

    return grid(*kinds), build


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """Compute a·b + c with a single rounding."""

    def emit(builder: Any, *vectors: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fma.v{LANES}f32")
        return builder.call(function, vectors)

    return _lanewise(emit, a, b, c)


@intrinsic
def square_root(_: Any, grid: Grid) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{LANES}f32")
        return builder.call(function, [vector])

    return _lanewise(emit, grid)


@intrinsic
def clip(_: Any, grid: Grid, low: Any, high: Any) -> Any:
    def emit(builder: Any, value: Any, floor: Any, ceiling: Any) -> Any:
        value = builder.select(builder.fcmp_ordered(">", floor, value), floor, value)
        return builder.select(builder.fcmp_ordered("<", ceiling, value), ceiling, value)

    return _lanewise(emit, grid, low, high)


@intrinsic
def larger(_: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, one: Any, other: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", one, other), one, other)

    return _lanewise(emit, a, b)


@intrinsic
def low_bits_as_exponent(_: Any, grid: Grid) -> Any:
    """Give 2^(n − 127) for the number n in the lowest bits of each float."""

    def emit(builder: Any, value: Any) -> Any:
        moved = builder.shl(builder.bitcast(value, _INDICES), ir.Constant(_INDICES, [23] * LANES))
        return builder.bitcast(moved, _VECTOR)

    return _lanewise(emit, grid)


@intrinsic
def lane(_: Any, grid: Grid, number: Any) -> Any:
    """Give one float of a grid's first vector."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(builder.extract_value(args[0], 0), args[1])

    return types.float32(grid, types.intp), build


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return _lanewise(lambda builder, x, y: getattr(builder, instruction)(x, y), a, b)

    def choose(a: Any, b: Any) -> Any:
        def implementation(a: Any, b: Any) -> Any:
            return apply(a, b)

        return implementation if isinstance(a, Grid) or isinstance(b, Grid) else None

    overload(symbol, jit_options={"forceinline": True})(choose)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

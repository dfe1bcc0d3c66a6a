"""Checking the arrays and alphabets that a model is made from."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srnlab.errors import InputError


def _in_unit_order(name: str, vocabulary: Mapping[Any, Any]) -> list[Any]:
    """Read a vocabulary that gives each symbol's unit, or each unit's symbol."""
    for by_unit in ({unit: symbol for symbol, unit in vocabulary.items()}, vocabulary):
        if set(by_unit) == set(range(len(vocabulary))):
            return [by_unit[unit] for unit in range(len(vocabulary))]
    raise InputError(f"{name} must number its symbols from 0 up, each once: {vocabulary!r:.80}")


def alphabet(name: str, symbols: Iterable[str]) -> tuple[str, ...]:
    """Give symbols in the order of their units."""
    if isinstance(symbols, set | frozenset):
        raise InputError(f"{name} is a set, which has no order. List them in the units' order")
    if isinstance(symbols, Mapping):
        symbols = _in_unit_order(name, symbols)
    listed = tuple(str(symbol) for symbol in symbols) if isinstance(symbols, Iterable) else ()
    if not listed or len(set(listed)) < len(listed):
        raise InputError(f"{name} must list at least one symbol, and none twice: {symbols!r}")
    return listed


def matrix_shape(name: str, values: ArrayLike) -> tuple[int, int]:
    """Count the rows and columns of a matrix. A vector is one row."""
    try:
        rows, columns = np.atleast_2d(np.asarray(values)).shape
    except ValueError:
        raise InputError(f"{name} must be a matrix, with rows of one length") from None
    return rows, columns


def shaped(name: str, values: ArrayLike, shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Make a read-only copy of an array, after checking its shape. One number fills a vector."""
    try:
        given = np.asarray(values)
        if given.dtype.kind not in "biuf":  # NumPy would turn None into NaN, and "1" into 1
            raise TypeError(f"got {values!r:.60}")
        array: np.ndarray = given.astype(dtype)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers: {error}") from None
    if array.ndim == 0 and len(shape) == 1:
        array = np.full(shape, array)
    if array.shape != shape or not array.size:
        hint = " (to-unit × from-unit)" if len(shape) == 2 else ""
        raise InputError(f"{name} must have shape {shape}{hint}, not {array.shape}")
    array[np.isnan(array)] = np.nan  # CPUs differ in the sign of a NaN
    array.flags.writeable = False
    return array

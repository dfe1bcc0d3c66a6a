"""Checking the curves that a user's measure returns: each alone, and all of them together."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from srnlab.corpora.user_code.mistakes import CodeError, NotFiniteError
from srnlab.corpora.user_code.record import Curve, Score
from srnlab.errors import InputError

MAX_POINTS = 10_000
# The other columns of a curve's tables.
_COLUMNS = ("seed", "value", "mean", "low", "high", "n", "series", "failed_in_measure")


def _labels(index: Any) -> list[Any]:
    """Keep numbers, and make text of anything else, such as intervals."""
    labels = index.tolist()
    if all(type(label) in (int, float) for label in labels):
        return labels
    return [str(label) for label in labels]


def curve_of(series: Any, place: str, seed: int) -> Curve:
    returned = f"{place} returned a Series"
    if not 0 < len(series) <= MAX_POINTS:
        problem = f"of {len(series):,} points for seed {seed}. A curve has from 1 to {MAX_POINTS:,}"
        raise (CodeError if len(series) else NotFiniteError)(f"{returned} {problem}.")
    if series.index.nlevels > 1:
        raise CodeError(f"{returned} whose index has several levels. Make each curve a measure.")
    if series.index.has_duplicates or series.index.hasnans:
        raise CodeError(
            f"{returned} whose index repeats a label, or lacks one. Number the points, or average "
            "those of one label with `.groupby(level=0).mean()`."
        )
    series = series.infer_objects()
    if series.dtype.kind not in "biuf":
        raise CodeError(f"{returned} of {series.dtype}. A curve's values must be numbers.")
    values = series.to_numpy(float, na_value=np.nan)
    if not np.isfinite(values).all():
        point = np.flatnonzero(~np.isfinite(values))[0]
        raise NotFiniteError(
            f"{returned} that is {values[point]} at {series.index[point]} for seed {seed}. Every "
            "point needs a value. If the measure does not apply to this network, return None."
        )
    return Curve(
        index_name=series.index.name if isinstance(series.index.name, str) else "point",
        name=series.name if isinstance(series.name, str) else "",
        index=_labels(series.index),
        values=values.tolist(),
    )


def _difference(curve: Curve, first: Curve) -> str | None:
    if curve.index_name != first.index_name:
        return f"is called {curve.index_name!r}, and not {first.index_name!r}"
    if len(curve.index) != len(first.index):
        return f"has {len(curve.index):,} points, and not {len(first.index):,}"
    for label, expected in zip(curve.index, first.index, strict=True):
        if label != expected:
            return f"has {label!r} in the place of {expected!r}"
    return None


def check_alike(scores: Iterable[tuple[int, Score]], axes: Collection[str]) -> None:
    """Refuse a cell's scores, by seed, unless they are all numbers or curves of the same points."""
    given = [(seed, score) for seed, score in scores if score is not None]
    curves = [(seed, score) for seed, score in given if isinstance(score, Curve)]
    if not curves:
        return
    first_seed, first = curves[0]
    if first.index_name in (*_COLUMNS, *axes):
        raise InputError(
            f"the curve's index is called {first.index_name!r}, as is another column of its "
            'tables. Rename it, like `.rename_axis("length")`.'
        )
    for seed, score in given:
        if not isinstance(score, Curve):
            raise InputError(f"it gave a curve for seed {first_seed}, and a number for seed {seed}")
        if difference := _difference(score, first):
            raise InputError(
                f"the curve's index differs between networks: that of seed {seed} {difference} as "
                f"for seed {first_seed}. Give every network the same points, in the same order."
            )

"""A grid of settings: every combination of its axes' levels, as complete settings."""

import math
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Generic

from pydantic import BaseModel, BeforeValidator, Field

from srnlab.config.model import M
from srnlab.errors import InputError, unknown

MAX_CELLS = 450  # each has a few jobs, so that a run stays within what Snakemake plans quickly
Changes = Mapping[str, Any]  # settings as they were written, before they are checked
Grids = Annotated[
    list[dict[str, Any]],
    BeforeValidator(lambda given: [given] if isinstance(given, dict) and given else given or []),
]


class Cell(BaseModel, Generic[M]):
    """One point of a grid: its level on each axis, and the complete settings that they give."""

    levels: dict[str, str]
    settings: M
    changes: dict[str, Any] = Field(default_factory=dict, exclude=True)


def _levels(axis: str, given: Any) -> list[tuple[str | None, Changes]]:
    """Read an axis: a setting with a list of values, or a name with named groups of settings."""
    if isinstance(given, dict) and all(isinstance(group, dict | None) for group in given.values()):
        return [(str(name), group or {}) for name, group in given.items()]
    return [(None, {axis: value}) for value in (given if isinstance(given, list) else [given])]


def _label(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        raise ValueError("give its levels names, like {short: {…}, long: {…}}")
    return str(value).lower() if isinstance(value, bool | None) else os.path.basename(str(value))


def _crossed(
    grid: Changes, place: str, free: Collection[str], settled: Callable[[Changes], M]
) -> list[Cell[M]]:
    axes = {axis: _levels(axis, given) for axis, given in grid.items()}
    owners: dict[str, str] = {}
    for axis, levels in axes.items():
        if not levels:
            raise InputError(f"{place}.{axis}: an axis needs at least one value")
        for key in {key for _, changes in levels for key in changes}:
            if key not in free:
                raise InputError(f"{place}.{axis}: {unknown('setting to sweep', key, free)}")
            if owners.setdefault(key, axis) != axis:
                raise InputError(f"{place}: both {owners[key]} and {axis} set {key}")
    count = math.prod(map(len, axes.values()))
    if not axes or count > MAX_CELLS:
        raise InputError(f"{place}: it needs from one axis to {MAX_CELLS} cells, and has {count}")
    cells: list[Cell[M]] = []
    seen: dict[tuple[str, str], int] = {}
    for chosen in product(*map(enumerate, axes.values())):
        changes = {key: value for _, (_, own) in chosen for key, value in own.items()}
        settings, labels = settled(changes), {}
        for axis, (number, (name, _)) in zip(axes, chosen, strict=True):
            try:
                labels[axis] = name or _label(getattr(settings, axis))
            except ValueError as advice:
                raise InputError(f"{place}.{axis}: {advice}") from None
            if seen.setdefault((axis, labels[axis]), number) != number:
                raise InputError(f"{place}.{axis}: {labels[axis]} is listed twice")
        cells.append(Cell(levels=labels, settings=settings, changes=changes))
    return cells


def grid_cells(
    grids: Sequence[Changes], place: str, free: Collection[str], settled: Callable[[Changes], M]
) -> list[Cell[M]]:
    """List the cells of one grid or of several, each of which crosses all its own axes.

    A grid may set the `free` settings. `settled` checks a cell's changes and fills in the rest.
    """
    cells = [cell for grid in grids for cell in _crossed(grid, place, free, settled)]
    if not 0 < len(cells) <= MAX_CELLS:
        raise InputError(f"{place}: it needs from 1 to {MAX_CELLS} cells, and has {len(cells)}")
    return cells

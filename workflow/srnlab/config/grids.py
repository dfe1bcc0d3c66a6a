"""A grid of settings: every combination of its axes' levels, as complete settings."""

import math
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Generic, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field

from srnlab.config.calls import Call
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


class Level(NamedTuple):
    """One value of an axis. Only a named group of settings has a `name`."""

    name: str | None
    changes: Changes


def _levels(axis: str, given: Any, place: str, free: Collection[str]) -> list[Level]:
    """Read an axis: a setting with a list of values, or a name with named groups of settings."""
    is_named = isinstance(given, dict) and all(
        isinstance(group, dict | None) for group in given.values()
    )
    if not is_named:
        values = given if isinstance(given, list) else [given]
        return [Level(None, {axis: value}) for value in values]
    if axis in free:
        raise InputError(
            f"{place}.{axis}: {axis} is a setting, so its values go in square brackets. For named "
            "groups of settings, give the axis a name of your own, and write the setting in each "
            f"group: `my_axis: {{first: {{{axis}: …}}, second: {{{axis}: …}}}}`."
        )
    return [Level(str(name), group or {}) for name, group in given.items()]


def _label(value: object) -> str:
    if isinstance(value, list | tuple | dict | Call):
        raise ValueError(
            "such values cannot name a level. Give the axis a name of your own and name its "
            "levels, like `my_axis: {short: {…}, long: {…}}`"
        )
    return str(value).lower() if isinstance(value, bool | None) else os.path.basename(str(value))


def _axes(grid: Changes, place: str, free: Collection[str]) -> dict[str, list[Level]]:
    axes = {axis: _levels(axis, given, place, free) for axis, given in grid.items()}
    owners: dict[str, str] = {}
    for axis, levels in axes.items():
        if not levels:
            raise InputError(f"{place}.{axis}: an axis needs at least one value")
        for key in {key for level in levels for key in level.changes}:
            if key not in free:
                raise InputError(f"{place}.{axis}: {unknown('setting to sweep', key, free)}")
            if owners.setdefault(key, axis) != axis:
                raise InputError(f"{place}: both {owners[key]} and {axis} set {key}")
    count = math.prod(map(len, axes.values()))
    if not axes or count > MAX_CELLS:
        raise InputError(f"{place}: it needs from one axis to {MAX_CELLS} cells, and has {count}")
    return axes


def _joined(levels: Sequence[Level]) -> dict[str, Any]:
    return {key: value for level in levels for key, value in level.changes.items()}


def _crossed(
    axes: Mapping[str, list[Level]], place: str, settled: Callable[[Changes], M]
) -> list[Cell[M]]:
    cells: list[Cell[M]] = []
    seen: dict[tuple[str, str], Level] = {}
    for levels in product(*axes.values()):
        changes = _joined(levels)
        settings, labels = settled(changes), {}
        for axis, level in zip(axes, levels, strict=True):
            try:
                labels[axis] = level.name or _label(getattr(settings, axis))
            except ValueError as advice:
                raise InputError(f"{place}.{axis}: {advice}") from None
            if seen.setdefault((axis, labels[axis]), level) is not level:
                raise InputError(f"{place}.{axis}: {labels[axis]} is listed twice")
        cells.append(Cell(levels=labels, settings=settings, changes=changes))
    return cells


def grid_changes(grids: Sequence[Changes], place: str, free: Collection[str]) -> list[Changes]:
    """List what each cell of some grids changes, as it was written."""
    return [
        _joined(levels) for grid in grids for levels in product(*_axes(grid, place, free).values())
    ]


def grid_cells(
    grids: Sequence[Changes], place: str, free: Collection[str], settled: Callable[[Changes], M]
) -> list[Cell[M]]:
    """List the cells of one grid or of several, each of which crosses all its own axes.

    A grid may set the `free` settings. `settled` checks a cell's changes and fills in the rest.
    """
    cells = [cell for grid in grids for cell in _crossed(_axes(grid, place, free), place, settled)]
    if not 0 < len(cells) <= MAX_CELLS:
        raise InputError(f"{place}: it needs from 1 to {MAX_CELLS} cells, and has {len(cells)}")
    return cells

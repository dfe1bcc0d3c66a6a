"""The sweep's grid: every combination of its axes, as complete settings."""

import math
from itertools import product
from typing import Any

from srnlab.config.model import Settings, checked
from srnlab.errors import InputError, unknown
from srnlab.kinds.kirov_frank.settings import RecallCorpus, RecallSettings

MAX_CELLS = 450  # two jobs each, so that a sweep stays in the hundreds of jobs
_PLACE = "kirov_frank.sweep.grid"


class Cell(Settings):
    """One point of the grid: its level on each axis, and the complete settings that they give."""

    levels: dict[str, str]  # by axis
    settings: RecallSettings


def _levels(axis: str, given: Any, base: RecallSettings) -> dict[str, dict[str, Any]]:
    """Read an axis: a setting with a list of values, or a name with named groups of settings."""
    place = f"{_PLACE}.{axis}"
    if isinstance(given, dict) and all(isinstance(group, dict) for group in given.values()):
        named = list(given.items())
    else:
        named = [(None, {axis: value}) for value in (given if isinstance(given, list) else [given])]
    free = [key for key in RecallSettings.model_fields if key not in RecallCorpus.model_fields]
    levels = {}
    for name, changes in named:
        for key in set(changes) - set(free):
            raise InputError(f"{place}: {unknown('setting to sweep', key, free)}")
        typed = checked(RecallSettings, base.model_dump() | changes, _PLACE)
        label = name or str(getattr(typed, axis)).lower()
        if label in levels:
            raise InputError(f"{place}: {label} is listed twice")
        levels[label] = typed.model_dump(include=set(changes))
    if not levels:
        raise InputError(f"{place}: an axis needs at least one value")
    return levels


def _crossed(grid: dict[str, Any], base: RecallSettings) -> list[Cell]:
    axes = {axis: _levels(axis, given, base) for axis, given in grid.items()}
    count = math.prod(map(len, axes.values()))
    if not axes or count > MAX_CELLS:
        raise InputError(f"{_PLACE}: it needs from one axis to {MAX_CELLS} cells, and has {count}")
    owners: dict[str, str] = {}
    for axis, levels in axes.items():
        for key in {key for changes in levels.values() for key in changes}:
            if owners.setdefault(key, axis) != axis:
                raise InputError(f"{_PLACE}: both {owners[key]} and {axis} set {key}")
    cells = []
    for labels in product(*axes.values()):
        chosen = dict(zip(axes, labels, strict=True))
        changes = {key: v for axis in axes for key, v in axes[axis][chosen[axis]].items()}
        cells.append(Cell(levels=chosen, settings=base.model_copy(update=changes)))
    return cells


def grid_cells(grids: list[dict[str, Any]], base: RecallSettings) -> list[Cell]:
    """List the cells of one grid or of several. Each grid crosses all its own axes."""
    cells = [cell for grid in grids for cell in _crossed(grid, base)]
    if not 0 < len(cells) <= MAX_CELLS:
        raise InputError(f"{_PLACE}: it needs from 1 to {MAX_CELLS} cells, and has {len(cells)}")
    return cells

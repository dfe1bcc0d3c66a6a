"""The cells of a corpus's grid, each of which is a study of its own, and what is scored of them."""

import json
import os
import re
from collections.abc import Mapping

from srnlab.config.calls import Call, name_of
from srnlab.config.grids import Cell, Changes, Grids, grid_cells, grid_changes
from srnlab.config.model import Settings, checked
from srnlab.corpora.automatic import Written, with_auto_filled
from srnlab.corpora.settings import FILE_KEYS, OF_WHOLE_ENTRY, CorpusSettings
from srnlab.errors import InputError
from srnlab.files import digest

MAX_NETWORKS = 50_000  # of a grid. More would take its analysis past 1 GB.
MAX_STIMULUS_SCORES = 20_000_000
MEASURES = {
    "converged": "Share of networks that reached the target accuracy",
    "epochs": "Epochs of training",
    "train_accuracy": "Share of training sequences right",
    "test_accuracy": "Share of test sequences right",
    "train_bits": "Bits a symbol of the training text",
    "test_bits": "Bits a symbol of the test text",
    "effect_bits": "Effect in bits",
    "preferred": "Share of items that favour the reference",
}
SHARES = ("converged", "train_accuracy", "test_accuracy", "preferred")
_FREE = [key for key in CorpusSettings.model_fields if key not in (*OF_WHOLE_ENTRY, "cell_figures")]
# The results' own columns, beside which the axes stand.
_TAKEN = {
    *("study", "seed", "diverged", "capped", "collapsed", "failed_in_measure", "epoch", "loss"),
    *("measure", "value", "mean", "low", "high", "p", "n", "reference", "remark"),
    *("item", "items", "condition", "context", "critical", "bits", "unknown", "factor", "level"),
    *MEASURES,
}
_LONGEST_FOLDER = 100

Cells = dict[str, Cell[CorpusSettings]]  # by the name of the study, under `corpora/`


class Member(Settings):
    """What the job that compares the cells needs to know of one."""

    study: str
    levels: dict[str, str]
    varied: dict[str, str]  # the other settings that differ between the cells
    is_text: bool
    has_target: bool
    stimulus_columns: list[str]
    test_overlap: str = ""  # the warning, if any, that the test's score is on trained material

    @property
    def entry(self) -> str:
        return self.study.partition("/cells/")[0]


class _Grid(Settings):
    grid: Grids


def _folder(levels: Mapping[str, str]) -> str:
    """Name a cell by its levels alone, so that it stays where it is when the grid grows."""
    name = "_".join(f"{axis}-{level}" for axis, level in sorted(levels.items()))
    safe = re.sub(r"[^a-z0-9_.-]+", "-", name.lower())[:_LONGEST_FOLDER].rstrip(".")
    return safe if safe == name else f"{safe}-{digest(name)[:6]}"


def cells_of(name: str, written: Written, grid: object, seeds: int) -> Cells:
    """List a corpus's cells. Without a grid, the corpus is its own one cell."""
    place = f"corpora.{name}.grid"
    grids = checked(_Grid, {"grid": grid}, f"corpora.{name}").grid
    together = [{**written, **changes} for changes in grid_changes(grids, place, _FREE)]

    def settled(changes: Changes) -> CorpusSettings:
        filled = with_auto_filled({**written, **changes}, together)
        return checked(CorpusSettings, filled, f"corpora.{name}")

    if not grids:
        return {name: Cell(levels={}, settings=settled({}))}
    cells = grid_cells(grids, place, _FREE, settled)
    for axis in {axis for cell in cells for axis in cell.levels}:
        if axis in _TAKEN or not axis.isidentifier():
            raise InputError(
                f"{place}: {axis!r} cannot name a column of the results. Rename the axis, with "
                "letters, digits and '_'."
            )
    if len({frozenset(cell.levels) for cell in cells}) > 1:
        raise InputError(f"{place}: the grids of a list must all have the same axes")
    if len(cells) * seeds > MAX_NETWORKS:
        raise InputError(
            f"{place}: {len(cells)} cells of {seeds:,} seeds pass the limit of {MAX_NETWORKS:,} "
            "networks. Lower `seeds`, or drop levels."
        )
    return {f"{name}/cells/{_folder(cell.levels)}": cell for cell in cells}


def varied_settings(cells: Cells) -> dict[str, dict[str, str]]:
    """Give, by study, the settings that differ between the cells and are no axis, as text."""
    shown = {
        study: {
            key: as_written(key, value)
            for key, value in cell.settings
            if key not in (*cell.levels, *OF_WHOLE_ENTRY)
        }
        for study, cell in cells.items()
    }
    first = next(iter(shown.values()))
    keys = [key for key in first if any(each[key] != first[key] for each in shown.values())]
    return {study: {key: each[key] for key in keys} for study, each in shown.items()}


def as_written(key: str, value: object) -> str:
    """Give a setting as YAML on one line. A file goes by its name alone."""
    if isinstance(value, Call) or (key in FILE_KEYS and isinstance(value, dict)):
        return name_of(Call.read(value))
    if isinstance(value, Settings):
        value = value.model_dump(exclude_none=True)
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{name}: {as_written(name, each)}" for name, each in value.items())
            + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(as_written(key, each) for each in value) + "]"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return os.path.basename(str(value)) if key in FILE_KEYS else str(value)


def measures_of(settings: CorpusSettings) -> list[str]:
    """Name the measures that a cell's networks get: the built-in ones, and then the user's."""
    score = "bits" if settings.task == "predict" else "accuracy"
    names = ["epochs", f"train_{score}"]
    if settings.target_accuracy:
        names.append("converged")
    if settings.test_file:
        names.append(f"test_{score}")
    if settings.stimuli:
        names += ["effect_bits", "preferred"]
    return [*names, *settings.measures]


def comparisons(cells: Cells, factors: int) -> list[str]:
    """Name the figures that compare the cells, or the levels of so many factors of the stimuli."""
    every = [cell.settings for cell in cells.values()]
    names = []
    if any(settings.stimuli for settings in every):
        for suffix in ["", *(f"_{number}" for number in range(2, factors + 1))]:
            names += [f"preferred_by_factor{suffix}", f"effect_bits_by_factor{suffix}"]
    names += every[0].measures
    if not next(iter(cells.values())).levels:
        return names
    wanted = {measure for settings in every for measure in measures_of(settings)}
    if "converged" not in wanted:  # epochs are then only what the config asked for
        wanted.remove("epochs")
    return [*names, *(name for name in reversed(MEASURES) if name in wanted), "learning"]

"""The cells of a corpus's grid, each of which is a study of its own, and what is scored of them."""

import re
from collections.abc import Mapping

from srnlab.config.model import Settings, checked
from srnlab.errors import InputError
from srnlab.files import digest
from srnlab.grids.cells import Cell, Changes, Grids, grid_cells, grid_changes
from srnlab.kinds.corpora.automatic import Written, with_auto_filled
from srnlab.kinds.corpora.settings import CorpusSettings

MAX_NETWORKS = 50_000  # of a grid. More would take its analysis past 1 GB.
MAX_STIMULUS_SCORES = 20_000_000
MEASURES = {
    "epochs": "Epochs of training",
    "train_accuracy": "Share of training sequences right",
    "test_accuracy": "Share of test sequences right",
    "train_bits": "Bits a symbol of the training text",
    "test_bits": "Bits a symbol of the test text",
    "effect_bits": "Effect in bits",
    "preferred": "Share of items that favour the reference",
}
_FREE = [key for key in CorpusSettings.model_fields if key not in ("grid", "cell_figures")]
# The results' own columns, beside which the axes stand.
_TAKEN = {
    "study",
    "seed",
    "measure",
    "value",
    "mean",
    "low",
    "high",
    "n",
    "epoch",
    "loss",
    "bits",
    "diverged",
}
_TAKEN |= {
    "item",
    "items",
    "condition",
    "context",
    "critical",
    "unknown",
    "factor",
    "level",
    *MEASURES,
}
_LONGEST_FOLDER = 100

Cells = dict[str, Cell[CorpusSettings]]  # by the name of the study, under `corpora/`


class Member(Settings):
    """What the job that compares the cells needs to know of one."""

    study: str
    levels: dict[str, str]
    is_text: bool
    stimulus_columns: list[str]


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


def comparisons(cells: Cells) -> list[str]:
    """Name the figures that compare the cells, or the conditions of their stimuli."""
    wanted = set()
    for cell in cells.values():
        score = "bits" if cell.settings.task == "predict" else "accuracy"
        if cell.levels:
            wanted |= {"epochs", "learning", f"train_{score}"}
            wanted |= {f"test_{score}"} if cell.settings.test_file else set()
            wanted |= {"effect_bits", "preferred"} if cell.settings.stimuli else set()
        if cell.settings.stimuli:
            wanted |= {"effect_bits_by_factor", "preferred_by_factor"}
    order = [*MEASURES, "effect_bits_by_factor", "preferred_by_factor", "learning"]
    return [name for name in order if name in wanted]

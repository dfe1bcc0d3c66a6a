"""The paper's predictions as grids: which networks each needs, and where they are stored."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic

from srnlab.config.grids import Cell, Grids, grid_cells
from srnlab.config.model import M, Settings, checked
from srnlab.errors import InputError, unknown
from srnlab.jobs.costs import Cost
from srnlab.jobs.study import Study

_FOLDER = "data/kirov_frank/predictions"
MOST_SEEDS = 100  # a prediction's networks are all measured in one job


class Prediction(Settings):
    """One entry under `predictions`: the settings that its cells share, and what they vary."""

    settings: dict[str, Any]
    grid: Grids


class Predictions(Generic[M]):
    """The predictions' cells. Each cell is one block of networks, named by its fingerprint."""

    def __init__(
        self,
        written: Mapping[str, Prediction],
        shipped: Mapping[str, Any],
        model: type[M],
        study_of: Callable[[M], Study],
        seeds: int,
    ) -> None:
        self._study_of = study_of
        self.networks = f"{_FOLDER}/networks/{{fingerprint}}/seeds.npz"
        self._seeds = min(seeds, MOST_SEEDS)
        self.block = f"0-{self._seeds - 1}"
        self.cells: dict[str, list[Cell[M]]] = {}
        for name, entry in written.items():
            place = f"kirov_frank.predictions.{name}"
            if name not in shipped:
                raise InputError(f"{place}: {unknown('prediction', name, shipped)}")

            def settled(
                changes: Mapping[str, Any], entry: Prediction = entry, place: str = place
            ) -> M:
                return checked(model, {**entry.settings, **changes}, place)

            self.cells[name] = grid_cells(entry.grid, f"{place}.grid", model.model_fields, settled)

    def _fingerprint(self, cell: Cell[M]) -> str:
        return self._study_of(cell.settings).fingerprint_with(self.block)

    @cached_property
    def _by_fingerprint(self) -> dict[str, M]:
        return {self._fingerprint(c): c.settings for cells in self.cells.values() for c in cells}

    def study_of(self, wildcards: Any) -> Study:
        if wildcards.fingerprint not in self._by_fingerprint:
            raise InputError(f"The config does not ask for the cell {wildcards.fingerprint}")
        return self._study_of(self._by_fingerprint[wildcards.fingerprint])

    def _blocks(self, name: str) -> list[str]:
        return [self.networks.format(fingerprint=self._fingerprint(c)) for c in self.cells[name]]

    def inputs(self, name: str) -> Callable[[Any], list[str]]:
        """List a prediction's blocks in the order of its cells, once a run needs them."""
        return lambda _: self._blocks(name)

    def tables(self, name: str) -> dict[str, str]:
        folder = f"{_FOLDER}/{name}"
        return {table: f"{folder}/{table}.csv" for table in ("cells", "scores", "answer")}

    def scores(self) -> dict[str, str]:
        return {name: self.tables(name)["scores"] for name in self.cells}

    def files(self) -> list[str]:
        return [
            f for name in self.cells for f in (*self._blocks(name), *self.tables(name).values())
        ]

    def cost(self, wildcards: Any) -> Cost:
        """Estimate the dearest of the jobs that measure a prediction."""
        return Cost(15, 2) * self._seeds

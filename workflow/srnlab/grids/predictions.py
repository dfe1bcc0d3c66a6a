"""A paper's predictions as grids: which networks each needs, and where they are stored."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic

from srnlab.config.model import M, Settings, checked
from srnlab.errors import InputError, unknown
from srnlab.grids.cells import Cell, Grids, grid_cells
from srnlab.jobs.blocks import Cost, training_fingerprint

MOST_SEEDS = 100  # a prediction's networks are all measured in one job


class Prediction(Settings):
    """One entry under `predictions`: the settings that its cells share, and what they vary."""

    settings: dict[str, Any]
    grid: Grids


class Predictions(Generic[M]):
    """One paper's predictions. Each cell is one block of networks, named by its fingerprint."""

    def __init__(
        self,
        paper: str,
        written: Mapping[str, Prediction],
        shipped: Mapping[str, Any],
        model: type[M],
        seeds: int,
    ) -> None:
        self.paper = paper
        self.training_module = f"srnlab.kinds.{paper}.predictions.training"
        self.networks = f"data/{paper}/predictions/networks/{{fingerprint}}/seeds.npz"
        self._seeds = min(seeds, MOST_SEEDS)
        self.block = f"0-{self._seeds - 1}"
        self.cells: dict[str, list[Cell[M]]] = {}
        for name, entry in written.items():
            place = f"{paper}.predictions.{name}"
            if name not in shipped:
                raise InputError(f"{place}: {unknown('prediction', name, shipped)}")

            def settled(
                changes: Mapping[str, Any], entry: Prediction = entry, place: str = place
            ) -> M:
                return checked(model, {**entry.settings, **changes}, place)

            self.cells[name] = grid_cells(entry.grid, f"{place}.grid", model.model_fields, settled)

    def _fingerprint(self, cell: Cell[M]) -> str:
        return training_fingerprint(self.training_module, cell.settings, self.block)

    @cached_property
    def _by_fingerprint(self) -> dict[str, M]:
        return {self._fingerprint(c): c.settings for own in self.cells.values() for c in own}

    def settings_of(self, wildcards: Any) -> M:
        if wildcards.fingerprint not in self._by_fingerprint:
            raise InputError(f"The config does not ask for the cell {wildcards.fingerprint}")
        return self._by_fingerprint[wildcards.fingerprint]

    def _blocks(self, name: str) -> list[str]:
        return [self.networks.format(fingerprint=self._fingerprint(c)) for c in self.cells[name]]

    def inputs(self, name: str) -> Callable[[Any], list[str]]:
        """List a prediction's blocks in the order of its cells, once a run needs them."""
        return lambda _: self._blocks(name)

    def tables(self, name: str) -> dict[str, str]:
        folder = f"data/{self.paper}/predictions/{name}"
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

"""Kirov & Frank (2012) as a kind of study."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from srnlab.config.model import checked
from srnlab.errors import InputError
from srnlab.grids.cells import Cell, grid_cells
from srnlab.grids.predictions import Predictions
from srnlab.jobs.blocks import Cost, training_fingerprint
from srnlab.kinds.kind import Given, Kind, asked_for
from srnlab.kinds.kirov_frank.catalogue import NETWORKS
from srnlab.kinds.kirov_frank.settings import (
    PAPER_SHAPE,
    RESERVED_NAMES,
    SOURCES,
    Section,
    has_paper_corpus,
)
from srnlab.paths import RULES
from srnlab.recall import costs
from srnlab.recall.settings import TASKS, RecallCorpus, RecallSettings, Shape, TaskSettings

if TYPE_CHECKING:
    from srnlab.engine.training import Run

_SWEPT = [key for key in RecallSettings.model_fields if key not in RecallCorpus.model_fields]
TRAINING_MODULE = "srnlab.recall.training"


class KirovFrank(Kind[RecallSettings]):
    """Networks that recall strings forward, backward or both ways."""

    name = "kirov_frank"
    title = "Kirov & Frank (2012)"
    rule_files = tuple(
        RULES / f"kirov_frank{part}.smk" for part in ("", "_controls", "_sweep", "_predictions")
    )
    trace_options = ("machine",)
    optional_targets = ("sweep", "predictions")
    display_module = "srnlab.kinds.kirov_frank.display"

    def __init__(self, given: Given) -> None:
        self.section = section = checked(Section, given.merged[self.name], self.name)
        self.take_readings(given, RecallSettings, section.readings, SOURCES, RESERVED_NAMES)
        self.tasks: list[str] = list(dict.fromkeys(section.tasks))
        self.require_reading(section.sweep.like, "sweep.like")
        self.sweep_base = self.known[section.sweep.like].settings
        self._seeds, place = given.general.seeds, "kirov_frank.sweep.grid"
        settled = partial(self.sweep_base.changed, place=place)
        self.why_no_sweep = (
            ""
            if has_paper_corpus(self.sweep_base)
            else "it needs a reading with the paper's own corpus"
        )
        try:
            self._cells = grid_cells(section.sweep.grid, place, _SWEPT, settled)
        except InputError as error:
            # A reading that the shipped grid does not suit must not stop the other targets.
            if section.sweep.grid != given.shipped[self.name]["sweep"]["grid"]:
                raise
            self._cells, self.why_no_sweep = [], f"give it a grid that suits its reading ({error})"
        shipped = given.shipped[self.name]["predictions"]
        self.predictions = Predictions(
            self.name, section.predictions, shipped, TaskSettings, self._seeds
        )

    def settings(self, name: str) -> RecallSettings:
        return self.sweep_base if name == "sweep" else super().settings(name)

    # A rule gives these its wildcards.

    def settings_of(self, wildcards: Any) -> RecallSettings:
        return self.settings(wildcards.reading)

    def shape_of(self, wildcards: Any) -> Shape:
        return self.settings_of(wildcards).only(Shape)

    def is_judged(self, wildcards: Any) -> bool:
        return has_paper_corpus(self.settings_of(wildcards))

    def pooling_cost(self, wildcards: Any) -> Cost:
        return costs.pooling(self.settings_of(wildcards), self._seeds * len(self.tasks))

    def of_shape(self, file: str) -> Callable[[Any], str]:
        """Pick one of the machines' tables for the reading's alphabet and length."""
        return lambda wildcards: str(file).format(shape=self.shape_of(wildcards).folder)

    def networks(self, reading: str, task: str, blocks: Iterable[str]) -> list[str]:
        own = {"reading": reading, "task": task, "fingerprint": self.fingerprint(reading, task)}
        return [NETWORKS.format(**own, block=block) for block in blocks]

    def shape(self, folder: str) -> Shape:
        """Give the alphabet and length behind a folder of the machines' tables."""
        shapes = [PAPER_SHAPE, *(self.settings(name).only(Shape) for name in self.built)]
        return asked_for(folder, {shape.folder: shape for shape in shapes}, "shape")

    def fingerprint(self, reading: str, task: str) -> str:
        return training_fingerprint(TRAINING_MODULE, self.settings(reading), task)

    @cached_property
    def sweep_cells(self) -> list[tuple[str, Cell[RecallSettings]]]:
        """Name each cell by its fingerprint, so that another grid reuses the cells it shares."""
        seeds = self.section.sweep.seeds
        return [(training_fingerprint(TRAINING_MODULE, c.settings, seeds), c) for c in self._cells]

    def cell_names(self) -> list[str]:
        return list(dict(self.sweep_cells))

    def cell(self, name: str) -> Cell[RecallSettings]:
        return asked_for(name, dict(self.sweep_cells), "cell")

    def study_names(self, name: str) -> list[str]:
        return [f"{self.name}/{name}/{task}" for task in self.tasks]

    def trainable(self) -> dict[str, RecallSettings]:
        readings = super().trainable()
        return {f"{name}/{task}": each for name, each in readings.items() for task in TASKS}

    def start(self, study: str, settings: RecallSettings, seed: int) -> "Run":
        from srnlab.recall.training import start

        return start(settings, study.rpartition("/")[2], seed)

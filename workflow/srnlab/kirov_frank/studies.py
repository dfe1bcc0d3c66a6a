"""Kirov & Frank (2012) as a kind of study."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from srnlab.config.grids import Cell, grid_cells
from srnlab.config.model import checked
from srnlab.config.studies import Given, Studies, asked_for
from srnlab.errors import InputError
from srnlab.jobs.costs import Cost, pooling_cost
from srnlab.jobs.study import Study, Workload
from srnlab.kirov_frank.catalogue import NETWORKS
from srnlab.kirov_frank.prediction_grids import Predictions
from srnlab.kirov_frank.section import (
    PAPER_SHAPE,
    RESERVED_NAMES,
    SOURCES,
    Section,
    has_paper_corpus,
)
from srnlab.kirov_frank.settings import TASKS, RecallCorpus, RecallSettings, Shape, TaskSettings

if TYPE_CHECKING:
    from srnlab.engine.training import Run

_SWEPT = [key for key in RecallSettings.model_fields if key not in RecallCorpus.model_fields]


def _workload(settings: RecallSettings) -> Workload:
    epochs = sum(stage.max_epochs for _, stage in settings.in_stages())
    examples = epochs * (settings.epoch_examples + settings.test_examples)
    return Workload(
        training_steps=examples * 2 * min(settings.max_length, settings.length_scale + 1),
        epochs=epochs,
        corpus_steps=settings.corpus_steps,
        symbols=settings.alphabet_size + 2,
        longest_example=3 * settings.max_length,
        states_held=3000 * settings.max_length,
    )


def recall_study(settings: RecallSettings, task: str) -> Study:
    return Study("srnlab.kirov_frank.training:train", settings, {"task": task}, _workload(settings))


def _prediction_study(settings: TaskSettings) -> Study:
    return Study("srnlab.kirov_frank.training:train_cell", settings, {}, _workload(settings))


class KirovFrank(Studies[RecallSettings]):
    """Networks that recall strings forward, backward or both ways."""

    name = "kirov_frank"

    def __init__(self, given: Given) -> None:
        self.section = section = checked(Section, given.merged[self.name], self.name)
        self.take_readings(given, RecallSettings, section.readings, SOURCES, RESERVED_NAMES)
        self.tasks: list[str] = list(dict.fromkeys(section.tasks))
        self.require_reading(section.sweep.like, "sweep.like")
        self.sweep_base = self.known[section.sweep.like].settings
        self._seeds, place = given.general.seeds, "kirov_frank.sweep.grid"
        settled = partial(self.sweep_base.changed, place=place)
        self.why_no_sweep = ""
        if not has_paper_corpus(self.sweep_base):
            self.why_no_sweep = "it needs a reading with the paper's own corpus"
        try:
            self._cells = grid_cells(section.sweep.grid, place, _SWEPT, settled)
        except InputError as error:
            # A reading that the shipped grid does not suit must not stop the other targets.
            if section.sweep.grid != given.shipped[self.name]["sweep"]["grid"]:
                raise
            self._cells, self.why_no_sweep = [], f"give it a grid that suits its reading ({error})"
        shipped = given.shipped[self.name]["predictions"]
        self.predictions = Predictions(
            section.predictions, shipped, TaskSettings, _prediction_study, self._seeds
        )
        self.sweep_block = f"0-{section.sweep.seeds - 1}"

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
        """A reading's tables grow with the square of the strings' length."""
        growth = (self.settings_of(wildcards).max_length / PAPER_SHAPE.max_length) ** 2
        return pooling_cost(self._seeds * len(self.tasks) * growth)

    def study_of(self, wildcards: Any) -> Study:
        return recall_study(self.settings_of(wildcards), wildcards.task)

    def of_shape(self, file: str) -> Callable[[Any], str]:
        """Pick one of the machines' tables for the reading's alphabet and length."""
        return lambda wildcards: str(file).format(shape=self.shape_of(wildcards).folder)

    def networks(self, reading: str, task: str, blocks: Iterable[str]) -> list[str]:
        fingerprint = recall_study(self.settings(reading), task).fingerprint
        names = {"reading": reading, "task": task, "fingerprint": fingerprint}
        return [NETWORKS.format(**names, block=block) for block in blocks]

    def shape(self, folder: str) -> Shape:
        """Give the alphabet and length behind a folder of the machines' tables."""
        shapes = [PAPER_SHAPE, *(self.settings(name).only(Shape) for name in self.built)]
        return asked_for(folder, {shape.folder: shape for shape in shapes}, "shape")

    @cached_property
    def sweep_cells(self) -> list[tuple[str, Cell[RecallSettings]]]:
        """Name each cell by its fingerprint, so that another grid reuses the cells it shares."""
        return [
            (recall_study(cell.settings, "mixed").fingerprint_with(self.sweep_block), cell)
            for cell in self._cells
        ]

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
        from srnlab.kirov_frank.training import start

        return start(settings, study.rpartition("/")[2], seed)

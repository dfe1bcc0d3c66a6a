"""Kirov & Frank (2012) as a kind of study."""

from functools import cached_property
from typing import TYPE_CHECKING

from srnlab.config.model import checked
from srnlab.kinds.kind import ExplorerGuide, Given, Kind, TraceOptions, asked_for, stored_settings
from srnlab.kinds.kirov_frank.settings import (
    PAPER_SHAPE,
    RESERVED_NAMES,
    SOURCES,
    TASKS,
    RecallCorpus,
    RecallSettings,
    Section,
    Shape,
)
from srnlab.kinds.kirov_frank.sweep.grid import Cell, grid_cells
from srnlab.paths import RULES
from srnlab.steps.blocks import training_fingerprint

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.network import Network
    from srnlab.engine.training import Run
    from srnlab.store.cache import CachedStudy
    from srnlab.store.networks import Block
    from srnlab.store.results import Results

TRAINING_STEP = "srnlab.kinds.kirov_frank.training"


class KirovFrank(Kind[RecallSettings]):
    """Networks that recall strings forward, backward or both ways."""

    name = "kirov_frank"
    title = "Kirov & Frank (2012)"
    rule_files = tuple(RULES / f"kirov_frank{part}.smk" for part in ("", "_controls", "_sweep"))
    trace_options = ("machine",)
    optional_targets = ("sweep",)

    def __init__(self, given: Given) -> None:
        self.section = section = checked(Section, given.merged[self.name], self.name)
        self.take_readings(given, RecallSettings, section.readings, SOURCES, RESERVED_NAMES)
        self.tasks: list[str] = list(dict.fromkeys(section.tasks))
        self.require_reading(section.sweep.like, "sweep.like")
        self.sweep_base = self.known[section.sweep.like].settings
        self._cells = grid_cells(section.sweep.grid, self.sweep_base)

    def settings(self, name: str) -> RecallSettings:
        return self.sweep_base if name == "sweep" else super().settings(name)

    def corpus(self, reading: str) -> RecallCorpus:
        return self.settings(reading).only(RecallCorpus)

    def shape(self, folder: str) -> Shape:
        """Give the alphabet and length behind a folder of the machines' tables."""
        shapes = [PAPER_SHAPE, *(self.settings(name).only(Shape) for name in self.built)]
        return asked_for(folder, {shape.folder: shape for shape in shapes}, "shape")

    def fingerprint(self, reading: str, task: str) -> str:
        return training_fingerprint(TRAINING_STEP, self.settings(reading), task)

    @cached_property
    def sweep_cells(self) -> list[tuple[str, Cell]]:
        """Name each cell by its fingerprint, so that another grid reuses the cells it shares."""
        seeds = self.section.sweep.seeds
        return [(training_fingerprint(TRAINING_STEP, c.settings, seeds), c) for c in self._cells]

    def cell_names(self) -> list[str]:
        return list(dict(self.sweep_cells))

    def cell(self, name: str) -> Cell:
        return asked_for(name, dict(self.sweep_cells), "cell")

    def study_names(self, name: str) -> list[str]:
        return [f"{self.name}/{name}/{task}" for task in self.tasks]

    def trainable(self) -> dict[str, RecallSettings]:
        readings = super().trainable()
        return {f"{name}/{task}": each for name, each in readings.items() for task in TASKS}

    def start(self, study: str, settings: RecallSettings, seed: int) -> "Run":
        from srnlab.kinds.kirov_frank.training import start

        return start(settings, study.rpartition("/")[2], seed)

    @classmethod
    def mistakes(cls, study: "CachedStudy", seed: int) -> dict[str, "pd.DataFrame"]:
        from srnlab.kinds.kirov_frank.inspection import recall_mistakes

        return recall_mistakes(study, seed)

    @classmethod
    def trace(
        cls, study: "CachedStudy", seed: int, text: str, options: TraceOptions
    ) -> "pd.DataFrame":
        from srnlab.kinds.kirov_frank.inspection import recall_trace

        return recall_trace(study, seed, text, options.machine)

    @classmethod
    def findings(cls, results: "Results") -> list[str]:
        from srnlab.kinds.kirov_frank.findings import findings

        return findings(results)

    @classmethod
    def details(cls, results: "Results") -> dict[str, list[str]]:
        from srnlab.kinds.kirov_frank.findings import details

        return details(results)

    @classmethod
    def explorer_guide(cls, results: "Results", folder: str, block: "Block") -> ExplorerGuide:
        from srnlab.engine.corpus import has_words
        from srnlab.kinds.kirov_frank.tasks import CUE, directions

        task = block.settings["task"]
        gap = " " if has_words(block.outcomes[0].network.inputs) else ""
        return ExplorerGuide(
            name=f"{folder}/{task}",
            sample=gap.join("01101"),
            task="recall",
            cues=[CUE[way] for way in directions(task)],
            switches=task == "interleaved",
        )

    @classmethod
    def untrained(cls, block: "Block", seed: int) -> "Network":
        from srnlab.kinds.kirov_frank.architecture import untrained_network

        settings = stored_settings(RecallSettings, block)
        return untrained_network(settings, block.settings["task"], seed)

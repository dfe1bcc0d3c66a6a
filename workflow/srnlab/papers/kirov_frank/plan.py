"""Which jobs the config asks for, and which of them each one reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from srnlab.errors import InputError, unknown
from srnlab.jobs.plan import Job, file_hashes, for_each_block, in_blocks, training_cost
from srnlab.jobs.study import Study
from srnlab.papers.kirov_frank.settings import (
    RESERVED_NAMES,
    SOURCES,
    RecallSettings,
    Section,
)
from srnlab.papers.kirov_frank.sweep_grid import grid_cells
from srnlab.papers.kirov_frank.tasks import PAPER_TASKS
from srnlab.paths import PUBLISHED
from srnlab.settings.model import checked
from srnlab.settings.readings import Reading, check_names, resolve_readings

NAME = "kirov_frank"
_VALUES = PUBLISHED / "kirov-frank-values.csv"
_PAPER_SHAPE = {"alphabet_size": 2, "max_length": 9}
_SWEEP_KEYS = ("hidden_units", "backpropagation", "target_accuracy")  # for the footnotes


def _job(name: str, step: str | None = None, /, **fields: Any) -> Job:
    return Job(f"{NAME}_{name}", f"srnlab.papers.{NAME}.steps.{step or name}", **fields)


def _shape(settings: RecallSettings) -> dict[str, int]:
    return settings.model_dump(include=set(_PAPER_SHAPE))


def _ideal(shape: Mapping[str, int]) -> Job:
    name = f"{shape['alphabet_size']}-symbols-length-{shape['max_length']}"
    return _job("ideal", wildcards={"shape": name}, settings=shape, seconds=shape["max_length"])


def _corpus(reading: str, settings: RecallSettings, task: str) -> Job:
    return _job(
        "corpus",
        wildcards={"reading": reading, "task": task},
        settings=settings.corpus() | {"task": task},
        **_corpus_cost(settings),
    )


def _corpus_cost(settings: RecallSettings) -> dict[str, Any]:
    return {"seconds": 1e-5 * settings.corpus_steps, "megabytes": 4e-4 * settings.corpus_steps}


def _training_cost(settings: RecallSettings) -> dict[str, Any]:
    examples = settings.max_epochs * (settings.epoch_examples + settings.test_examples)
    steps = examples * 2 * min(settings.max_length, settings.length_scale + 1)
    return training_cost(steps, settings.hidden_units, settings.alphabet_size, settings.max_epochs)


def _analysis_cost(settings: RecallSettings) -> dict[str, Any]:
    """Of one network."""
    units = settings.hidden_units
    return {
        "seconds": (settings.corpus_steps + 1e5) * (2e-6 + 3e-10 * units**2),
        "megabytes": _corpus_cost(settings)["megabytes"] + 0.15 * settings.max_length * units,
    }


@dataclass(frozen=True)
class KirovFrank:
    """The checked section. `known` also has the readings that are dropped."""

    section: Section
    known: Mapping[str, Reading[RecallSettings]]
    seeds: int
    block_size: int

    @classmethod
    def from_config(
        cls, given: Any, shipped: Mapping[str, Any], seeds: int, block_size: int
    ) -> "KirovFrank":
        section, place = checked(Section, given, NAME), f"{NAME}.readings"
        check_names(section.readings, place, RESERVED_NAMES)
        known = resolve_readings(
            RecallSettings, section.readings, shipped["readings"], SOURCES, place
        )
        if section.sweep.like not in known:
            raise InputError(f"{NAME}.sweep.like: {unknown('reading', section.sweep.like, known)}")
        grid_cells(section.sweep.grid, known[section.sweep.like].settings)
        return cls(section, known, seeds, block_size)

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(self.section.tasks))

    def studies(self) -> list[Study]:
        names = [name for name, entry in self.section.readings.items() if entry is not None]
        return [self._study(name, self.known[name]) for name in names]

    def _study(self, name: str, reading: Reading[RecallSettings]) -> Study:
        settings, here, noise = reading.settings, {"reading": name}, self.section.decoding_noise
        shape, ideal = _shape(settings), _ideal(_shape(settings))
        blocks, measures, probes = {}, [], []
        for task in self.tasks:
            corpus, wildcards = _corpus(name, settings, task), here | {"task": task}
            train = _job(
                "train",
                wildcards=wildcards,
                settings=settings.training(),
                after=[corpus],
                **_training_cost(settings),
            )
            blocks[f"{NAME}/{name}/{task}"] = trained = in_blocks(
                train, self.seeds, self.block_size
            )
            extended = (
                [] if task in ("forward", "backward") else [_corpus(name, settings, "extended")]
            )
            analysis = {"wildcards": wildcards, **_analysis_cost(settings)}
            measure = _job("measure", after=[corpus, *extended, ideal], **analysis)
            # A rerun of the corpus does not spread through the networks, so their readers list it.
            probe = _job("probe", settings={"noise": noise}, after=[corpus, ideal], **analysis)
            measures += for_each_block(measure, trained)
            probes += for_each_block(probe, trained)

        # The tables of a reading grow with its networks, and with the square of the length.
        cells = self.seeds * len(self.tasks) * settings.max_length**2
        pooled = {"wildcards": here, "seconds": 2e-4 * cells, "megabytes": 4e-3 * cells}
        judging = here | {"judged": settings.has_paper_corpus, "fitted": reading.fitted}
        judging |= file_hashes([_VALUES])
        drawing = here | shape | {"fitted": reading.fitted}
        tables = _job("tables", settings={"seeds": self.seeds}, after=measures, **pooled)
        regression = _job("regression", settings=shape, after=[tables], **pooled)
        claims = _job(
            "claims",
            settings=judging | {"max_epochs": settings.max_epochs},
            after=[tables, regression],
            files=[_VALUES],
            **pooled,
        )
        checks = _job(
            "method_checks",
            wildcards=ideal.wildcards,
            settings=shape | {"noise": noise},
            seconds=3 * ideal.seconds,
        )
        controls = _job(
            "controls",
            settings=judging | shape | {"seeds": self.seeds},
            after=[*probes, tables, checks],
            files=[_VALUES],
            **pooled,
        )
        figures = [
            _job("figures", settings=drawing, after=[tables, regression, ideal], **pooled),
            _job(
                "control_figures", wildcards=here, settings=drawing, after=[controls, checks, ideal]
            ),
        ]
        return Study(NAME, name, reading, blocks, claims, [tables, controls, checks, *figures])

    def shared_jobs(self) -> list[Job]:
        """Figures 1, 2, 5, 8, 11 and 12, which are the same under every reading."""
        return [_job("ideal_figures", after=[_ideal(_PAPER_SHAPE)])]

    @cached_property
    def extras(self) -> dict[str, list[Job]]:
        """The targets outside the default build."""
        return {"sweep": self._sweep()} if self._sweep_base.has_paper_corpus else {}

    @property
    def _sweep_base(self) -> RecallSettings:
        return self.known[self.section.sweep.like].settings

    def _sweep(self) -> list[Job]:
        """A cell is named by its fingerprint, so another grid reuses the cells that it shares."""
        sweep, base = self.section.sweep, self._sweep_base
        corpora = [_corpus("sweep", base, task) for task in (*PAPER_TASKS, "extended")]
        ideal, published, networks = _ideal(_PAPER_SHAPE), file_hashes([_VALUES]), 3 * sweep.seeds
        judged, described = {}, []
        for cell in grid_cells(sweep.grid, base):
            settings = cell.settings
            train = {
                "settings": settings.training() | {"block": [0, sweep.seeds]},
                "after": corpora[:3],
            }
            name = _job("sweep_train", "train", **train).fingerprint
            cost = {key: networks * value for key, value in _training_cost(settings).items()}
            trained = _job("sweep_train", "train", wildcards={"cell": name}, **train, **cost)
            judged[name] = _job(
                "sweep_cell",
                wildcards={"cell": name},
                settings={"max_epochs": settings.max_epochs} | published,
                after=[trained, *corpora, ideal],
                files=[_VALUES],
                seconds=networks * _analysis_cost(settings)["seconds"],
                megabytes=_analysis_cost(settings)["megabytes"],
            )
            values = [getattr(settings, key) for key in _SWEEP_KEYS]
            described.append([name, list(cell.levels.values()), values])
        tables = _job(
            "sweep_tables",
            settings={"axes": list(sweep.grid), "keys": _SWEEP_KEYS, "cells": described},
            after=list(judged.values()),
        )
        return [tables, _job("sweep_figures", after=[tables])]

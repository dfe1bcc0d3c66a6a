"""Which jobs the config asks for, and which of them each one reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from srnlab.errors import InputError, unknown
from srnlab.jobs.plan import Job, file_hashes, for_each_block, in_blocks, training_cost
from srnlab.jobs.study import Study
from srnlab.papers.harris_elman.script import PAPER_SCRIPT, Script, paper_script, read_script
from srnlab.papers.harris_elman.settings import (
    REGIMES,
    RESERVED_NAMES,
    SOURCES,
    Section,
    StreamSettings,
)
from srnlab.paths import PUBLISHED
from srnlab.settings.model import checked
from srnlab.settings.readings import CONFIG, Reading, check_names, resolve_readings

NAME = "harris_elman"
_TABLE1 = PUBLISHED / "harris-elman-table1.csv"


def _job(name: str, **fields: Any) -> Job:
    return Job(f"{NAME}_{name}", f"srnlab.papers.{NAME}.steps.{name}", **fields)


@dataclass(frozen=True)
class HarrisElman:
    """The checked section. `known` also has the readings that are dropped."""

    section: Section
    known: Mapping[str, Reading[StreamSettings]]
    scripts: Mapping[str | None, Script]  # by path; None is the paper's
    seeds: int
    block_size: int

    @classmethod
    def from_config(
        cls, given: Any, shipped: Mapping[str, Any], seeds: int, block_size: int
    ) -> "HarrisElman":
        section, place = checked(Section, given, NAME), f"{NAME}.readings"
        check_names(section.readings, place, RESERVED_NAMES)
        known = resolve_readings(
            StreamSettings, section.readings, shipped["readings"], SOURCES, place
        )
        if section.forgetting.like not in known:
            problem = unknown("reading", section.forgetting.like, known)
            raise InputError(f"{NAME}.forgetting.like: {problem}")
        for name, reading in known.items():
            if section.script and not reading.settings.script:
                known[name] = Reading(
                    reading.settings.model_copy(update={"script": section.script}),
                    {**reading.sources, "script": (CONFIG, "")},
                )
        paths = {reading.settings.script for reading in known.values()}
        scripts = {path: read_script(Path(path)) if path else paper_script() for path in paths}
        return cls(section, known, scripts, seeds, block_size)

    def _corpus_jobs(self, folder: str, settings: StreamSettings) -> tuple[Job, Job]:
        """The corpus, and apart from it what to show, so that changing that trains nothing."""
        script = self.scripts[settings.script]
        shared = {
            "wildcards": {"reading": folder},
            "files": [Path(settings.script or PAPER_SCRIPT)],
        }
        return (
            _job("corpus", settings={"digest": script.corpus_digest}, **shared),
            _job("views", settings={"digest": script.digest}, **shared),
        )

    def _costs(self, settings: StreamSettings, items: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """Of training one network, and of one pass of it through the corpus."""
        script, hidden = self.scripts[settings.script], settings.hidden_units
        values = script.items * (hidden + len(script.words))
        return training_cost(items, hidden, len(script.words), 100), {
            "seconds": 5e-5 * script.items + 1e-9 * values * hidden,
            "megabytes": 5e-5 * values,
        }

    def studies(self) -> list[Study]:
        names = [name for name, entry in self.section.readings.items() if entry is not None]
        return [self._study(name, self.known[name]) for name in names]

    def _study(self, name: str, reading: Reading[StreamSettings]) -> Study:
        settings, here = reading.settings, {"reading": name}
        corpus, views = self._corpus_jobs(name, settings)
        training, analysis = self._costs(settings, settings.items)
        train = _job(
            "train", wildcards=here, settings=settings.training(), after=[corpus], **training
        )
        blocks = in_blocks(train, self.seeds, self.block_size)
        measure = _job("measure", wildcards=here, after=[corpus, views], **analysis)
        is_papers = self.scripts[settings.script].digest == paper_script().digest
        judging = {"judged": is_papers} | file_hashes([_TABLE1])
        pooled: dict[str, Any] = {
            "wildcards": here,
            "seconds": 0.02 * self.seeds,
            "megabytes": 0.6 * self.seeds,
        }
        tables = _job(
            "tables",
            settings=judging | {"seeds": self.seeds},
            after=[*for_each_block(measure, blocks), corpus, views],
            files=[_TABLE1],
            **pooled,
        )
        labels = here | {"fitted": reading.fitted}
        after = [tables, corpus, views]
        claims = _job("claims", settings=judging | labels, after=after, files=[_TABLE1], **pooled)
        figures = _job("figures", settings=labels, after=after, **pooled)
        return Study(NAME, name, reading, {f"{NAME}/{name}": blocks}, claims, [tables, figures])

    def shared_jobs(self) -> list[Job]:
        return []

    @cached_property
    def extras(self) -> dict[str, list[Job]]:
        """The targets outside the default build."""
        wanted = self.section.forgetting
        reading = self.known[wanted.like]
        corpus, _ = self._corpus_jobs("forgetting", reading.settings)
        training, analysis = self._costs(reading.settings, wanted.items)
        analysis["seconds"] *= 13  # checkpoints
        measures = []
        for regime in REGIMES:
            here = {"regime": regime}
            settings = reading.settings.training() | here | {"items": wanted.items}
            del settings["backpropagation"]
            train = _job(
                "regime_train", wildcards=here, settings=settings, after=[corpus], **training
            )
            measure = _job("regime_measure", wildcards=here, after=[corpus], **analysis)
            measures += for_each_block(measure, in_blocks(train, self.seeds, self.block_size))
        tables = _job("forgetting", settings={"seeds": self.seeds}, after=measures)
        labels = {"reading": wanted.like, "fitted": reading.fitted}
        return {"forgetting": [tables, _job("forgetting_figures", settings=labels, after=[tables])]}

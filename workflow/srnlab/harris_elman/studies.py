"""Harris & Elman (1989) as a kind of study."""

from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from srnlab.config.model import checked
from srnlab.config.readings import CONFIG, Sourced
from srnlab.config.studies import Given, Studies
from srnlab.harris_elman.script import PAPER_SCRIPT, Script, paper_script, read_script
from srnlab.harris_elman.settings import (
    REGIMES,
    RESERVED_NAMES,
    SOURCES,
    ScriptSummary,
    Section,
    StreamSettings,
    StreamTraining,
)
from srnlab.jobs.study import Study, Workload

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.training import Run
    from srnlab.store.networks import Block


_LONGEST_SCRIPT = 1_000  # items


def _script(path: str | None) -> Script:
    return read_script(Path(path)) if path else paper_script()


def _summary(path: str | None) -> ScriptSummary:
    return _script(path).summary()


@lru_cache(maxsize=2)
def _items(path: str | None, content: bytes) -> "pd.DataFrame":
    """Expand a script once for all seeds. `content` makes an edited file count as another."""
    from srnlab.harris_elman.corpus import item_table

    return item_table(_script(path))


class HarrisElman(Studies[StreamSettings]):
    """Networks that predict the next word in a stream of scripts."""

    name = "harris_elman"
    file_keys = ("script",)

    def __init__(self, given: Given) -> None:
        self.section = section = checked(Section, given.merged[self.name], self.name)
        self.take_readings(given, StreamSettings, section.readings, SOURCES, RESERVED_NAMES)
        self.require_reading(section.forgetting.like, "forgetting.like")
        for name, reading in self.known.items():
            if section.script and not reading.settings.script:
                self.known[name] = Sourced(
                    reading.settings.model_copy(update={"script": section.script}),
                    {**reading.sources, "script": (CONFIG, "")},
                )
        self._scripts = {
            path: given.summary(f"script {path}", ScriptSummary, partial(_summary, path))
            for path in {None, *(reading.settings.script for reading in self.known.values())}
        }

    def settings(self, name: str) -> StreamSettings:
        if name != "forgetting":
            return super().settings(name)
        wanted = self.section.forgetting
        return self.known[wanted.like].settings.model_copy(update={"items": wanted.items})

    def training(self, name: str) -> StreamTraining:
        return self.settings(name).only(StreamTraining)

    def script_file(self, name: str) -> Path:
        return Path(self.settings(name).script or PAPER_SCRIPT)

    def script(self, name: str) -> ScriptSummary:
        return self._scripts[self.settings(name).script]

    def has_paper_script(self, name: str) -> bool:
        return self.script(name).digest == self._scripts[None].digest

    def is_default(self, study: str, block: "Block") -> bool:
        """A block of the first release does not name its script, so its words must stand in."""
        if digest := block.settings.get("words_digest"):
            same_script = digest == self._scripts[None].words_digest
        else:
            same_script = list(block.outcomes[0].network.inputs) == paper_script().words
        return same_script and super().is_default(study, block)

    def study(self, name: str) -> Study:
        settings, script = self.training(name), self.script(name)
        epochs = sum(stage.max_epochs or 100 for stage in settings.stages) or 100
        workload = Workload(
            training_steps=settings.items * epochs / 100,
            epochs=epochs,
            corpus_steps=script.items,
            symbols=script.vocabulary,
            longest_example=_LONGEST_SCRIPT,
            is_stream=True,
            states_held=script.items,
        )
        details = {"words_digest": script.words_digest, "corpus_digest": script.corpus_digest}
        return Study("srnlab.harris_elman.training:train", settings, details, workload)

    def regime_study(self, regime: str) -> Study:
        """Give one way of training of the target `forgetting`."""
        base = self.study("forgetting")
        return Study(
            "srnlab.harris_elman.extensions.regimes:train",
            base.settings.model_copy(update=REGIMES[regime]),
            {**base.details, "regime": regime},
            base.workload,
        )

    def start(self, study: str, settings: StreamSettings, seed: int) -> "Run":
        from srnlab.harris_elman.training import start

        content = Path(settings.script or PAPER_SCRIPT).read_bytes()
        return start(settings, _items(settings.script, content), seed)

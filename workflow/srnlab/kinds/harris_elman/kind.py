"""Harris & Elman (1989) as a kind of study."""

from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from srnlab.config.model import checked
from srnlab.config.readings import CONFIG, Sourced
from srnlab.jobs.blocks import training_fingerprint
from srnlab.kinds.harris_elman.script import PAPER_SCRIPT, Script, paper_script, read_script
from srnlab.kinds.harris_elman.settings import (
    RESERVED_NAMES,
    SOURCES,
    ScriptSummary,
    Section,
    StreamSettings,
    StreamTraining,
)
from srnlab.kinds.kind import Given, Kind
from srnlab.paths import RULES

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.training import Run
    from srnlab.store.networks import Block

TRAINING_MODULE = "srnlab.kinds.harris_elman.training"
REGIME_MODULE = "srnlab.kinds.harris_elman.regimes"


def _script(path: str | None) -> Script:
    return read_script(Path(path)) if path else paper_script()


def _summary(path: str | None) -> ScriptSummary:
    return _script(path).summary()


@lru_cache(maxsize=2)
def _items(path: str | None, content: bytes) -> "pd.DataFrame":
    """Expand a script once for all seeds. `content` makes an edited file count as another."""
    from srnlab.kinds.harris_elman.corpus import item_table

    return item_table(_script(path))


class HarrisElman(Kind[StreamSettings]):
    """Networks that predict the next word in a stream of scripts."""

    name = "harris_elman"
    title = "Harris & Elman (1989)"
    rule_files = tuple(RULES / f"harris_elman{part}.smk" for part in ("", "_forgetting"))
    file_keys = ("script",)
    trace_options = ("after_script",)
    optional_targets = ("forgetting",)
    display_module = "srnlab.kinds.harris_elman.display"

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

    def fingerprint(self, name: str) -> str:
        digest = self.script(name).corpus_digest
        return training_fingerprint(TRAINING_MODULE, self.training(name), digest)

    def regime_fingerprint(self, regime: str) -> str:
        settings = self.training("forgetting").model_dump(exclude={"backpropagation"})
        digest = self.script("forgetting").corpus_digest
        return training_fingerprint(REGIME_MODULE, settings, regime, digest)

    def start(self, study: str, settings: StreamSettings, seed: int) -> "Run":
        from srnlab.kinds.harris_elman.training import start

        content = Path(settings.script or PAPER_SCRIPT).read_bytes()
        return start(settings, _items(settings.script, content), seed)

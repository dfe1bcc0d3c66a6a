"""Users' own corpora as a kind of study."""

from functools import partial
from typing import TYPE_CHECKING, Any

from srnlab.config.model import Settings, checked
from srnlab.config.readings import CONFIG, Sourced, check_names
from srnlab.engine.history import ANALYSED, CAPPED
from srnlab.jobs.blocks import training_fingerprint
from srnlab.kinds.corpora.settings import (
    CorpusSettings,
    CorpusSummary,
    CorpusTraining,
)
from srnlab.kinds.kind import Given, Kind, Layer
from srnlab.paths import RULES

if TYPE_CHECKING:
    from srnlab.engine.training import Run

TRAINING_MODULE = "srnlab.kinds.corpora.training"
_DEFAULT = ("default", "")


class _Sections(Settings):
    corpora: dict[str, dict[str, Any] | None] | None
    corpus_defaults: dict[str, Any]


def _summary(settings: CorpusSettings) -> CorpusSummary:
    from srnlab.kinds.corpora.reading.contents import read_contents

    return read_contents(settings).summary


class Corpora(Kind[CorpusSettings]):
    """Networks that learn from users' own files, which are read at once so that faults show."""

    name = "corpora"
    title = "Your corpora"
    rule_files = (RULES / "corpora.smk",)
    is_paper = False
    analysed = (*ANALYSED, CAPPED)
    display_module = "srnlab.kinds.corpora.showing.display"
    file_keys = ("file", "test_file", "codes")

    def __init__(self, given: Given) -> None:
        sections = checked(_Sections, {key: given.merged[key] for key in self.sections()}, "")
        defaults = sections.corpus_defaults
        checked(CorpusSettings, {"file": "", **defaults}, "corpus_defaults")
        self._written: dict[str, dict[str, Any]] = {}
        entries = {n: entry for n, entry in (sections.corpora or {}).items() if entry is not None}
        check_names(entries, self.name)
        self.known, self.built = {}, list(entries)
        self.summaries: dict[str, CorpusSummary] = {}
        for name, entry in entries.items():
            self._written[f"{self.name}/{name}"] = defaults | entry
            settings = checked(CorpusSettings, defaults | entry, f"{self.name}.{name}")
            sources = {key: (CONFIG, "") if key in entry else _DEFAULT for key, _ in settings}
            self.known[name] = Sourced(settings, sources)
            read = partial(_summary, settings)
            self.summaries[name] = given.summary(f"corpus {name}", CorpusSummary, read)

    @classmethod
    def sections(cls) -> list[str]:
        return list(_Sections.model_fields)

    def origin(self, name: str) -> str:
        return f"Corpus: {name}."

    def training(self, name: str) -> CorpusTraining:
        return self.settings(name).training()

    def files(self, name: str, split: str) -> dict[str, str]:
        """Give the files that are read for a split, each under a label that ends in its part."""
        settings = self.settings(name)
        paths = {"codes": settings.codes} if split == "codes" else {**settings.training_files()}
        paths |= {"test": settings.test_file} if split == "test" else {}
        return {f"{self.name}.{name}.{part}": path for part, path in paths.items() if path}

    def digests(self, name: str) -> dict[str, str]:
        """Give the digests of what training reads."""
        return {
            part: self.summaries[name].digests[part]
            for part in (*self.settings(name).training_files(), "codes")
        }

    def fingerprint(self, name: str) -> str:
        return training_fingerprint(TRAINING_MODULE, self.training(name), self.digests(name))

    def changed_settings(self, study: str, changes: Layer) -> CorpusSettings:
        """Start from the entry as written, so that `auto` follows a changed task."""
        return checked(CorpusSettings, {**self._written[study], **changes}, study)

    def start(self, study: str, settings: CorpusSettings, seed: int) -> "Run":
        from srnlab.kinds.corpora.reading.contents import read_contents
        from srnlab.kinds.corpora.training import Trainer

        contents = read_contents(settings)
        parts = {part: contents.splits[part] for part in settings.training_files()}
        return Trainer(settings.training(), parts, contents.codes).start(seed)

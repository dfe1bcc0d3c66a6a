"""Users' own corpora as a kind of study."""

from functools import partial
from typing import TYPE_CHECKING, Any

from srnlab.config.model import Settings, checked
from srnlab.config.readings import CONFIG, Sourced, check_names
from srnlab.kinds.corpora.settings import (
    CorpusSettings,
    CorpusSummary,
    CorpusTraining,
)
from srnlab.kinds.kind import ExplorerGuide, Given, Kind, Layer, TraceOptions, stored_settings
from srnlab.paths import RULES
from srnlab.steps.blocks import training_fingerprint

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.network import Network
    from srnlab.engine.training import Run
    from srnlab.store.cache import CachedStudy
    from srnlab.store.networks import Block
    from srnlab.store.results import Results

TRAINING_STEP = "srnlab.kinds.corpora.training"
_DEFAULT = ("default", "")


class _Sections(Settings):
    corpora: dict[str, dict[str, Any] | None] | None
    corpus_defaults: dict[str, Any]


def _summary(settings: CorpusSettings) -> CorpusSummary:
    from srnlab.kinds.corpora.contents import read_contents

    return read_contents(settings).summary


class Corpora(Kind[CorpusSettings]):
    """Networks that learn from users' own files, which are read at once so that faults show."""

    name = "corpora"
    title = "Your corpora"
    rule_files = (RULES / "corpora.smk",)
    is_paper = False
    analysed = ("converged", "finished", "capped")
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
        return self.settings(name).only(CorpusTraining)

    def files(self, name: str, split: str) -> dict[str, str]:
        """Give the files that are read for a split, by the keys that name them in the config."""
        keys = {"train": ["file"], "test": ["file", "test_file"], "codes": ["codes"]}[split]
        paths = {f"{self.name}.{name}.{key}": getattr(self.settings(name), key) for key in keys}
        return {key: path for key, path in paths.items() if path}

    def digests(self, name: str) -> dict[str, str]:
        """Give the digests of what training reads."""
        return {part: self.summaries[name].digests[part] for part in ("train", "codes")}

    def fingerprint(self, name: str) -> str:
        return training_fingerprint(TRAINING_STEP, self.training(name), self.digests(name))

    def changed_settings(self, study: str, changes: Layer) -> CorpusSettings:
        """Start from the entry as written, so that `auto` follows a changed task."""
        return checked(CorpusSettings, {**self._written[study], **changes}, study)

    def start(self, study: str, settings: CorpusSettings, seed: int) -> "Run":
        from srnlab.kinds.corpora.contents import read_contents
        from srnlab.kinds.corpora.training import Trainer

        contents = read_contents(settings)
        return Trainer(settings, contents.splits["train"], contents.codes).start(seed)

    @classmethod
    def trace(
        cls, study: "CachedStudy", seed: int, text: str, options: TraceOptions
    ) -> "pd.DataFrame":
        from srnlab.kinds.corpora.inspection import corpus_trace

        return corpus_trace(study, seed, text)

    @classmethod
    def mistakes(cls, study: "CachedStudy", seed: int) -> dict[str, "pd.DataFrame"]:
        from srnlab.kinds.corpora.inspection import corpus_mistakes

        return corpus_mistakes(study, seed)

    @classmethod
    def findings(cls, results: "Results") -> list[str]:
        from srnlab.kinds.corpora.findings import findings

        return findings(results, results.studies(cls.name))

    @classmethod
    def details(cls, results: "Results") -> dict[str, list[str]]:
        from srnlab.kinds.corpora.findings import description

        return {study.name: description(results, study) for study in results.studies(cls.name)}

    @classmethod
    def explorer_guide(cls, results: "Results", folder: str, block: "Block") -> ExplorerGuide:
        from srnlab.kinds.corpora.explorer import guide

        return guide(folder, results.path(f"data/{folder}/corpus/train.csv"), block)

    @classmethod
    def untrained(cls, block: "Block", seed: int) -> "Network":
        from srnlab.kinds.corpora.units import untrained_twin

        settings = stored_settings(CorpusTraining, block)
        return untrained_twin(settings, block.outcomes[0].network, seed)

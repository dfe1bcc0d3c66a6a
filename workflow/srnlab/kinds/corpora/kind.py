"""Users' own corpora as a kind of study."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from srnlab.config.model import Settings, checked
from srnlab.config.readings import CONFIG, Sourced, check_names
from srnlab.kinds.corpora.settings import (
    CorpusSettings,
    CorpusSummary,
    CorpusTraining,
    FileFormat,
)
from srnlab.kinds.kind import Given, Kind
from srnlab.paths import RULES
from srnlab.steps.blocks import training_fingerprint
from srnlab.store.files import digest

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.corpus import Example
    from srnlab.engine.outcome import Outcome
    from srnlab.engine.training import Progress
    from srnlab.store.cache import CachedStudy
    from srnlab.store.networks import Block
    from srnlab.store.results import Results

TRAINING_STEP = "srnlab.kinds.corpora.training"
_DEFAULT = ("default", "")


class _Sections(Settings):
    corpora: dict[str, dict[str, Any] | None] | None
    corpus_defaults: dict[str, Any]


def _splits(settings: CorpusSettings) -> dict[str, list["Example"]]:
    from srnlab.kinds.corpora.reader import read_splits

    test_file = Path(settings.test_file) if settings.test_file else None
    return read_splits(Path(settings.file), test_file, settings.only(FileFormat))


def _summary(settings: CorpusSettings) -> CorpusSummary:
    splits = _splits(settings)
    return CorpusSummary(
        digests={split: digest(examples) for split, examples in splits.items()},
        steps=sum(len(example.input) for examples in splits.values() for example in examples),
        longest=max(len(example.input) for example in splits["train"]),
        outputs=len({symbol for example in splits["train"] for symbol in example.target}),
    )


class Corpora(Kind[CorpusSettings]):
    """Networks that learn from users' own files, which are read at once so that faults show."""

    name = "corpora"
    title = "Your corpora"
    rule_files = (RULES / "corpora.smk",)
    is_paper = False
    file_keys = ("file", "test_file")

    def __init__(self, given: Given) -> None:
        sections = checked(_Sections, {key: given.merged[key] for key in self.sections()}, "")
        defaults = sections.corpus_defaults
        checked(CorpusSettings, {"file": "", **defaults}, "corpus_defaults")
        entries = {n: entry for n, entry in (sections.corpora or {}).items() if entry is not None}
        check_names(entries, self.name)
        self.known, self.built = {}, list(entries)
        self.summaries: dict[str, CorpusSummary] = {}
        for name, entry in entries.items():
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
        keys = ["file", "test_file"] if split == "test" else ["file"]
        paths = {f"{self.name}.{name}.{key}": getattr(self.settings(name), key) for key in keys}
        return {key: path for key, path in paths.items() if path}

    def fingerprint(self, name: str) -> str:
        settings = self.training(name)
        return training_fingerprint(TRAINING_STEP, settings, self.summaries[name].digests["train"])

    def train(
        self, study: str, settings: CorpusSettings, seeds: Iterable[int], progress: "Progress"
    ) -> list["Outcome"]:
        from srnlab.kinds.corpora.training import train_seeds

        return train_seeds(settings, _splits(settings)["train"], seeds, progress)

    @classmethod
    def mistakes(cls, study: "CachedStudy", seed: int) -> dict[str, "pd.DataFrame"]:
        from srnlab.kinds.corpora.inspection import corpus_mistakes

        return corpus_mistakes(study, seed)

    @classmethod
    def findings(cls, results: "Results") -> list[str]:
        from srnlab.kinds.corpora.findings import findings

        return findings(results)

    @classmethod
    def explorer_sample(cls, results: "Results", folder: str, block: "Block") -> dict[str, str]:
        return {"string": results.table(f"{folder}/trajectories").sequence.iloc[-1]}

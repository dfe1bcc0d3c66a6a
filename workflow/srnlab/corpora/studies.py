"""Users' own corpora as a kind of study."""

import math
from collections.abc import Callable, Set
from contextlib import nullcontext
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from srnlab.config.calls import Call, name_of, with_calls_quoted
from srnlab.config.model import Settings, checked
from srnlab.config.readings import CONFIG, FITTED, Sourced, check_names
from srnlab.config.studies import Given, Layer, Studies, asked_for
from srnlab.corpora.automatic import AUTO, with_auto_filled
from srnlab.corpora.claims.checks import checked_claims, too_few_seeds
from srnlab.corpora.claims.settings import ClaimSettings
from srnlab.corpora.experiments.checks import (
    check_measure_names,
    check_stimuli,
    refuse_clashing_tables,
    refuse_idle_axes,
)
from srnlab.corpora.experiments.design import Cells, Member, cells_of, varied_settings
from srnlab.corpora.parsing.returned import forget_what_was_returned, parsable
from srnlab.corpora.settings import (
    FILE_KEYS,
    OF_WHOLE_ENTRY,
    CorpusSettings,
    CorpusSummary,
    CorpusTraining,
    FileFormat,
    StimuliSummary,
)
from srnlab.corpora.units import WINDOW
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.files import digest
from srnlab.jobs.study import Study, Workload

if TYPE_CHECKING:
    from srnlab.engine.training import Run

_DEFAULT = ("default", "")
# What the parsing of a corpus depends on. Cells that agree in these parse their files once.
_PARSED_BY = {
    *FileFormat.model_fields,
    "file",
    "test_file",
    "stages",
    "classes",
    "output_activation",
}


class _Sections(Settings):
    corpora: dict[str, dict[str, Any] | None] | None
    corpus_defaults: dict[str, Any]


def _parsing_key(settings: CorpusSettings) -> str:
    return digest(settings.model_dump(mode="json", include=_PARSED_BY))


def _summary(settings: CorpusSettings, trained_in_grid: Callable[[], Set[str]]) -> CorpusSummary:
    from srnlab.corpora.parsing.contents import read_contents

    return read_contents(settings, trained_in_grid()).summary


def _inputs_trained_by(cells: list[CorpusSettings]) -> set[str]:
    from srnlab.corpora.parsing.held_out import inputs_trained_by

    return set().union(*map(inputs_trained_by, cells))


def _with_epochs(written: Layer, settings: CorpusSettings, epochs: int) -> CorpusSettings:
    """Raise `max_epochs: auto` to what the entry's longest stream needs."""
    if written["max_epochs"] != AUTO:
        return settings
    return settings.model_copy(update={"max_epochs": max(settings.max_epochs, epochs)})


def _unread_stream(settings: CorpusSettings, corpus: CorpusSummary) -> list[str]:
    """Warn if the epochs that were asked for end before a stream does."""
    read = dict.fromkeys(corpus.training_steps, 0)
    for part, stage in settings.training().in_stages():
        steps = WINDOW * stage.epoch_examples * stage.max_epochs
        read[part or "train"] = max(read[part or "train"], steps)
    return [
        f"{name_of(file)}: training reads only the first {read[part]:,} of its "
        f"{corpus.training_steps[part]:,} symbols. To read all, raise `max_epochs`."
        for part, file in settings.training_files().items()
        if settings.carry_state and 0 < read[part] < corpus.training_steps[part]
    ]


def _stimuli_summary(
    settings: CorpusSettings, corpus: CorpusSummary, axes: list[str]
) -> StimuliSummary:
    from srnlab.corpora.parsing.stimuli import summary_of

    assert settings.stimuli
    return summary_of(parsable(settings.stimuli), settings, corpus, axes)


class Corpora(Studies[CorpusSettings]):
    """Networks that learn from users' own files, which are read at once so that faults show.

    A corpus is one study, or with a grid one for each cell. `known` and `summaries` go by study.
    """

    name = "corpora"
    file_keys = FILE_KEYS

    def __init__(self, given: Given) -> None:
        sections = checked(_Sections, {key: given.merged[key] for key in self.sections()}, "")
        defaults = sections.corpus_defaults
        checked(CorpusSettings, with_auto_filled({"file": "", **defaults}), "corpus_defaults")
        forget_what_was_returned()  # the user's code may have changed since it was last called
        self._given = given
        self.claims: dict[str, dict[str, ClaimSettings]] = {}
        self._written: dict[str, dict[str, Any]] = {}
        entries = {n: entry for n, entry in (sections.corpora or {}).items() if entry is not None}
        check_names(entries, self.name)
        self.known, self.built = {}, list(entries)
        self.summaries: dict[str, CorpusSummary] = {}
        self.stimuli: dict[str, StimuliSummary] = {}
        self._cells: dict[str, Cells] = {}
        self._studies: dict[str, Study] = {}
        for name, entry in entries.items():
            self._add(name, defaults, entry, given)
        refuse_clashing_tables({name: self.shared_settings(name).measures for name in entries})

    def _add(self, name: str, defaults: Layer, entry: Layer, given: Given) -> None:
        place, written = f"{self.name}.{name}", {**defaults, **entry}
        grid, seeds = written.pop("grid", None), given.general.seeds
        cells = self._cells[name] = cells_of(name, written, grid, seeds)
        check_measure_names(place, self.shared_settings(name).measures)
        self.claims[name] = checked_claims(name, cells)
        has_calls = any(cell.settings.calls() for cell in cells.values())
        with blaming(name) if has_calls else nullcontext():
            self._read(cells, written)
        for study, cell in cells.items():
            self._written[f"{self.name}/{study}"] = {**written, **cell.changes}
            shipped = given.shipped["corpus_defaults"]
            chosen = {
                *entry,
                *cell.changes,
                *(k for k in defaults if defaults[k] != shipped.get(k)),
            }
            sources = {key: (CONFIG, "") if key in chosen else _DEFAULT for key, _ in cell.settings}
            sources |= dict.fromkeys(cell.settings.fitted, (FITTED, ""))
            self.known[study] = Sourced(cell.settings, sources)
        refuse_idle_axes(place, cells, self.summaries, self.stimuli)
        check_stimuli(place, self._stimuli_in(name), seeds)

    def _read(self, cells: Cells, written: Layer) -> None:
        together = [{**written, **cell.changes} for cell in cells.values()]
        epochs = max(
            map(self._epochs_to_read_whole, together, (c.settings for c in cells.values()))
        )
        for cell in cells.values():
            cell.settings = _with_epochs({**written, **cell.changes}, cell.settings, epochs)
        self._summarise(cells)
        for study, cell in cells.items():
            if cell.settings.stimuli:
                self._read_stimuli(study, cell.settings, list(cell.levels))

    def _stimuli_in(self, name: str) -> list[StimuliSummary]:
        return [self.stimuli[study] for study in self.cells_in(name) if study in self.stimuli]

    def _corpus(self, settings: CorpusSettings) -> CorpusSummary:
        read = partial(_summary, settings, frozenset)
        return self._given.summary(f"corpus {_parsing_key(settings)}", CorpusSummary, read)

    def _epochs_to_read_whole(self, written: Layer, settings: CorpusSettings) -> int:
        if not settings.carry_state or written["max_epochs"] != AUTO:
            return 0
        longest = max(self._corpus(settings).training_steps.values())
        return math.ceil(longest / (WINDOW * settings.epoch_examples))

    def _summarise(self, cells: Cells) -> None:
        """Read the cells' files. No cell's test table may have an input that another trains on."""
        every = [cell.settings for cell in cells.values()]
        tables = {_parsing_key(each): each for each in every if each.task != "predict"}
        trained_in_grid = cache(partial(_inputs_trained_by, list(tables.values())))
        for study, settings in zip(cells, every, strict=True):
            if len(tables) > 1 and settings.test_file and settings.task != "predict":
                key = f"corpus {_parsing_key(settings)} among {digest(list(tables))}"
                read = partial(_summary, settings, trained_in_grid)
                self.summaries[study] = self._given.summary(key, CorpusSummary, read)
            else:
                self.summaries[study] = self._corpus(settings)

    def _read_stimuli(self, study: str, settings: CorpusSettings, axes: list[str]) -> None:
        read = partial(_stimuli_summary, settings, self.summaries[study], axes)
        key = f"{settings.stimuli} {_parsing_key(settings)} {axes}"
        self.stimuli[study] = self._given.summary(key, StimuliSummary, read)

    def studies(self) -> list[str]:
        return list(self.known)

    def settings(self, name: str) -> CorpusSettings:
        return asked_for(name, self.known, f"name under {self.name}").settings

    def cells_in(self, name: str) -> Cells:
        return asked_for(name, self._cells, f"name under {self.name}")

    def shared_settings(self, name: str) -> CorpusSettings:
        """Give the settings of an entry's first cell, for those that all its cells share."""
        return next(iter(self.cells_in(name).values())).settings

    def axes(self, name: str) -> list[str]:
        return list(next(iter(self.cells_in(name).values())).levels)

    def factors(self, name: str) -> list[str]:
        """List the factors of an experiment's stimuli."""
        return list(
            dict.fromkeys(each for table in self._stimuli_in(name) for each in table.factors)
        )

    def members(self, name: str) -> list[Member]:
        varied = varied_settings(self.cells_in(name))
        return [
            Member(
                study=study,
                levels=cell.levels,
                varied=varied[study],
                has_target=cell.settings.target_accuracy is not None,
                is_text=cell.settings.task == "predict",
                stimulus_columns=self.stimuli[study].columns if study in self.stimuli else [],
                test_overlap=self.summaries[study].test_overlap,
            )
            for study, cell in self.cells_in(name).items()
        ]

    def stimuli_file(self, study: str) -> str | Call | None:
        asked_for(study, self.stimuli, "corpus with stimuli")
        return self.settings(study).stimuli

    def study_names(self, name: str) -> list[str]:
        return [f"{self.name}/{study}" for study in self._cells[name]]

    def notes(self, name: str) -> list[str]:
        notes = too_few_seeds(name, self.claims[name], self._given.general.seeds)
        for study, cell in self._cells[name].items():
            notes += self.summaries[study].notes
            notes += _unread_stream(cell.settings, self.summaries[study])
            if study in self.stimuli:
                notes += self.stimuli[study].notes
        return list(dict.fromkeys(notes))

    def sourced_values(self, name: str) -> list[tuple[str, Any, str, str]]:
        """Give a grid's varied settings as the list of their values."""
        cells = [super(Corpora, self).sourced_values(study) for study in self._cells[name]]
        merged = []
        for rows in zip(*cells, strict=True):
            key = rows[0][0]
            values = list({repr(row[1]): row[1] for row in rows}.values())
            source = FITTED if rows[0][2] == FITTED else CONFIG
            merged.append(
                (key, values, source, "varied by the grid") if len(values) > 1 else rows[0]
            )
        return [row for row in merged if row[0] not in OF_WHOLE_ENTRY]

    @classmethod
    def sections(cls) -> list[str]:
        return list(_Sections.model_fields)

    def origin(self, name: str) -> str:
        fitted = ", ".join(self.shared_settings(name.partition("/")[0]).fitted)
        return f"Corpus: {name} (fitted to the paper: {fitted})." if fitted else f"Corpus: {name}."

    def training(self, name: str) -> CorpusTraining:
        return self.settings(name).training()

    def files(self, name: str, split: str) -> dict[str, str | Call]:
        """Give, by part, the files or calls that are read for a split."""
        settings = self.settings(name)
        if split == "codes":
            return {"codes": settings.codes} if settings.codes else {}
        if split == "test" and settings.test_file:
            return settings.training_files() | {"test": settings.test_file}
        return settings.training_files()

    def digests(self, name: str) -> dict[str, str]:
        """Give the digests of what training reads."""
        return {
            part: self.summaries[name].digests[part]
            for part in (*self.settings(name).training_files(), "codes")
        }

    def study(self, name: str) -> Study:
        if name not in self._studies:
            settings, corpus = self.training(name), self.summaries[name]
            epochs = sum(stage.max_epochs for _, stage in settings.in_stages())
            examples = epochs * (settings.epoch_examples + settings.test_examples)
            workload = Workload(
                training_steps=examples * corpus.mean_length,
                epochs=epochs,
                corpus_steps=corpus.steps + corpus.legal_symbols // 8,
                symbols=corpus.outputs,
                longest_example=corpus.longest,
                is_stream=settings.carry_state,
            )
            details = {"digests": self.digests(name)}
            self._studies[name] = Study(
                "srnlab.corpora.training:train", settings, details, workload
            )
        return self._studies[name]

    def changed_settings(self, study: str, changes: Layer) -> CorpusSettings:
        """Start from the entry as written, so that `auto` follows a changed task."""
        _, entry, *cell = study.split("/")
        cells = [self._written[name] for name in self.study_names(entry)] if cell else []
        written = {**self._written[study], **with_calls_quoted(changes)}
        settings = checked(CorpusSettings, with_auto_filled(written, cells), study)
        epochs = self._epochs_to_read_whole(written, settings)
        if cell:
            epochs = max(epochs, self.trainable()[study].max_epochs)
        return _with_epochs(written, settings, epochs)

    def start(self, study: str, settings: CorpusSettings, seed: int) -> "Run":
        from srnlab.corpora.parsing.contents import read_contents
        from srnlab.corpora.training import Trainer

        contents = read_contents(settings)
        parts = {part: contents.splits[part] for part in settings.training_files()}
        return Trainer(settings.training(), parts, contents.codes).start(seed)

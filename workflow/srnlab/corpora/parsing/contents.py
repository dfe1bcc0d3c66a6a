"""All that one entry's files hold, read and checked together."""

from collections.abc import Set
from dataclasses import dataclass

from srnlab.corpora.parsing.codes import check_codes, read_codes
from srnlab.corpora.parsing.formats import open_examples
from srnlab.corpora.parsing.held_out import written_input
from srnlab.corpora.parsing.reader import read_splits
from srnlab.corpora.parsing.returned import parsable
from srnlab.corpora.settings import CorpusSettings, CorpusSummary, FileFormat
from srnlab.corpora.units import WINDOW, Codes, gives_features, unit_symbols
from srnlab.engine.corpus import Example
from srnlab.errors import InputError, unknown
from srnlab.files import digest


@dataclass(frozen=True)
class Contents:
    """The examples of the splits `train` and `test`, and any codes."""

    splits: dict[str, list[Example]]
    codes: Codes
    summary: CorpusSummary


def read_contents(settings: CorpusSettings, trained_in_grid: Set[str] = frozenset()) -> Contents:
    test_file = parsable(settings.test_file) if settings.test_file else None
    files = {part: parsable(file) for part, file in settings.training_files().items()}
    notes: list[str] = []
    how = settings.only(FileFormat)
    elsewhere = []
    if test_file and trained_in_grid:
        sheet = open_examples(test_file, how)
        elsewhere = sorted({written_input(sheet, row) for row in sheet.rows} & trained_in_grid)
    splits = read_splits(files.pop("train"), test_file, how, files, notes.append, elsewhere)
    trained_on = [example for part in settings.training_files() for example in splits[part]]
    inputs, outputs = unit_symbols(settings, trained_on, bool(settings.codes))
    codes = read_codes(parsable(settings.codes), settings.encoding) if settings.codes else {}
    if settings.codes:
        check_codes(
            codes, parsable(settings.codes), inputs, outputs if gives_features(settings) else []
        )
    for name, members in settings.classes.items():
        if strange := set(members) - set(inputs):
            problem = unknown("symbol", min(strange), inputs)
            raise InputError(f"{parsable(settings.file)}: class {name}: {problem}")
    every = [example for examples in splits.values() for example in examples]
    lengths = [WINDOW] if settings.carry_state else [len(e.input) for e in trained_on]
    is_weighted = len({example.weight for example in splits["train"]}) > 1
    summary = CorpusSummary(
        digests={name: digest(content) for name, content in {**splits, "codes": codes}.items()},
        steps=sum(len(example.input) for example in every),
        legal_symbols=sum(len(step) for example in every for step in example.legal or ()),
        mean_length=max(lengths) if is_weighted else sum(lengths) / len(lengths),
        longest=max(lengths),
        outputs=len(outputs),
        notes=notes,
        trained_elsewhere=elsewhere,
        training_steps={
            part: sum(len(example.input) for example in splits[part])
            for part in settings.training_files()
        },
        symbols=(inputs, outputs) if settings.task == "predict" else ([], []),
    )
    return Contents(splits, codes, summary)

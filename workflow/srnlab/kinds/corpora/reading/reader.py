"""A user's files as examples, for any task."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from srnlab.config.model import MAX_STEPS
from srnlab.engine.corpus import BLANK, MARKERS, UNKNOWN, Example, alphabets
from srnlab.errors import InputError, unknown
from srnlab.kinds.corpora.reading.aligned import AlignedTables
from srnlab.kinds.corpora.reading.pairs import PairTables
from srnlab.kinds.corpora.reading.sheets import Sheet, read_sheet
from srnlab.kinds.corpora.reading.symbols import MAX_LENGTH
from srnlab.kinds.corpora.reading.text import Lines, Texts, read_lines
from srnlab.kinds.corpora.settings import FileFormat

MAX_SYMBOLS = {"predict": 10_000}
_MAX_TABLE_SYMBOLS = 2_000
_READERS: dict[str, Any] = {"aligned": AlignedTables, "predict": Texts}

Source = Sheet | Lines
Examples = Mapping[int, Example]  # by row or line


def _open(path: Path, how: FileFormat) -> Source:
    if how.task == "predict":
        return read_lines(path, how)
    return read_sheet(path, how, how.task in (None, "aligned") and how.symbols == "characters")


def _check_lengths(source: Source, examples: Examples, how: FileFormat) -> None:
    steps = 0
    for row, example in examples.items():
        steps += len(example.input)
        if len(example.input) > MAX_LENGTH + (how.task == "predict") and not how.carry_state:
            hint = " To read it as one stream, set `carry_state: true`." * (how.task == "predict")
            raise source.error(row, f"this passes the limit of {MAX_LENGTH:,} symbols.{hint}")
        if steps > MAX_STEPS:
            raise source.error(row, f"this passes the limit of {MAX_STEPS:,} symbols in all")


def _counts(examples: Iterable[Example]) -> Counter[str]:
    return Counter(symbol for example in examples for symbol in example.input)


def _vocabulary(source: Source, examples: Sequence[Example], how: FileFormat) -> set[str]:
    """Keep the input symbols that occur `min_count` times, unless they are too many."""
    counts, task = _counts(examples), how.task or "aligned"
    common = sorted((n for s, n in counts.items() if s not in MARKERS), reverse=True)
    kept, limit = sum(n >= how.min_count for n in common), MAX_SYMBOLS.get(task, _MAX_TABLE_SYMBOLS)
    targets = {symbol for example in examples for symbol in example.target}
    most = kept if task == "predict" else max(kept, len(targets - {how.no_target, *MARKERS}))
    if most > limit:
        can_fit = task != "aligned" and kept > limit
        hint = f" Set `min_count: {common[limit] + 1}`." if can_fit else ""
        raise InputError(
            f"{source.path}: it has {most:,} different symbols; the limit is {limit:,}.{hint}"
        )
    if common and not kept:
        raise InputError(f"{source.path}: no symbol occurs {how.min_count} times. Lower min_count.")
    return {symbol for symbol, count in counts.items() if count >= how.min_count} | {*MARKERS}


def _with_unknown(source: Source, examples: Examples, known: set[str], how: FileFormat) -> Examples:
    """Put the unknown symbol for rare and unseen inputs, which in a text are the targets too."""
    counts = _counts(examples.values())
    if how.task in (None, "aligned") or counts.keys() <= known:
        return examples
    if not counts.keys() & (known - {*MARKERS}):
        raise InputError(f"{source.path}: it shares no symbol with the training file")

    def replaced(symbols: Iterable[str]) -> list[str]:
        return [symbol if symbol in known else UNKNOWN for symbol in symbols]

    return {
        row: each._replace(
            input=replaced(each.input),
            target=replaced(each.target) if how.task == "predict" else each.target,
        )
        for row, each in examples.items()
    }


def _check_symbols(source: Source, examples: Examples, inputs: set[str], outputs: set[str]) -> None:
    for row, example in examples.items():
        legal = [symbol for step in example.legal or () for symbol in step]
        for kind, symbols, known in (
            ("input", example.input, inputs),
            ("target", example.target, outputs),
            ("legal", legal, outputs),
        ):
            for symbol in sorted(set(symbols) - known):
                problem = unknown(f"{kind} symbol", symbol, sorted(known))
                raise source.error(row, f"the training file gives no unit for it: {problem}")


def read_splits(
    file: Path,
    test_file: Path | None,
    how: FileFormat,
    stage_files: Mapping[str, Path] | None = None,
) -> dict[str, list[Example]]:
    """Read the examples of `train`, of `test`, which may have no file, and of any stages' parts."""
    sources = {
        part: _open(path, how) for part, path in {"train": file, **(stage_files or {})}.items()
    }
    is_aligned = how.task in (None, "aligned")
    reader = _READERS.get(how.task or "aligned", PairTables)(sources["train"], how)
    parts = {part: reader.examples(source) for part, source in sources.items()}
    for part, source in sources.items():
        _check_lengths(source, parts[part], how)
    training = parts["train"].values()
    if how.task is None and len(training) > 1 and all(len(e.input) == 1 for e in training):
        raise InputError(
            f"{file}: no example has a second step. A row is a whole sequence, so join the rows of "
            "each sequence into one. If single steps are meant, set `task: aligned`."
        )
    vocabulary = _vocabulary(
        sources["train"], [e for own in parts.values() for e in own.values()], how
    )
    parts = {
        part: _with_unknown(sources[part], own, vocabulary, how) for part, own in parts.items()
    }
    inputs, outputs = map(set, alphabets([e for own in parts.values() for e in own.values()], None))
    outputs |= set(filter(None, [how.no_target])) if is_aligned else {BLANK}
    for part, source in sources.items():
        _check_symbols(source, parts[part], inputs, outputs)
    test: Examples = {}
    if test_file is not None:
        source = _open(test_file, how)
        test = reader.examples(source)
        _check_lengths(source, test, how)
        if not is_aligned and (UNKNOWN in inputs or not how.codes):
            test = _with_unknown(source, test, vocabulary, how)
            inputs.add(UNKNOWN)
        _check_symbols(source, test, inputs, outputs | inputs if how.task == "predict" else outputs)
    return {part: list(own.values()) for part, own in {**parts, "test": test}.items()}

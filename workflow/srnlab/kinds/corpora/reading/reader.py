"""A user's files as examples, for any task."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from srnlab.config.model import MAX_STEPS
from srnlab.engine.corpus import BLANK, MARKERS, SPACE, UNKNOWN, Example, alphabets
from srnlab.errors import InputError, listing, unknown
from srnlab.kinds.corpora.reading.aligned import AlignedTables
from srnlab.kinds.corpora.reading.lines import read_lines
from srnlab.kinds.corpora.reading.pairs import PairTables
from srnlab.kinds.corpora.reading.sheets import Sheet, read_sheet
from srnlab.kinds.corpora.reading.step_rows import STEP_ROWS_ADVICE, joined_steps
from srnlab.kinds.corpora.reading.symbols import MAX_LENGTH
from srnlab.kinds.corpora.reading.text import Texts, check_plain_text
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.wording import counted

MAX_SYMBOLS = {"predict": 10_000}
_MAX_TABLE_SYMBOLS = 2_000
_READERS: dict[str, Any] = {"aligned": AlignedTables, "predict": Texts}

Examples = Mapping[int, Example]  # by row or line


def _open(path: Path, how: FileFormat) -> Sheet:
    is_plain_text = how.task == "predict" and not (how.columns or how.pattern)
    keeps_spaces = how.task in (None, "aligned") and how.symbols == "characters"
    if how.pattern or is_plain_text:
        sheet = read_lines(path, how)
    else:
        sheet = read_sheet(path, how, keeps_spaces)
    if is_plain_text:
        check_plain_text(sheet)
    return joined_steps(sheet) if how.one_step_a_row else sheet


def _check_lengths(source: Sheet, examples: Examples, how: FileFormat) -> None:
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


def _vocabulary(source: Sheet, examples: Sequence[Example], how: FileFormat) -> set[str]:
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


def _with_unknown(source: Sheet, examples: Examples, known: set[str], how: FileFormat) -> Examples:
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


def _check_symbols(source: Sheet, examples: Examples, inputs: set[str], outputs: set[str]) -> None:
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


def _check_spacing(source: Sheet, test: Examples, inputs: set[str], outputs: set[str]) -> None:
    """Refuse a test file that differs from training in having spaces between its symbols."""

    def is_split_otherwise(symbols: Sequence[str], known: set[str]) -> bool:
        own = [symbol for symbol in symbols if symbol not in MARKERS]
        is_spaced = SPACE not in known and len(own) > 2 and set(own[1::2]) == {SPACE}
        is_joined = len(own) == 1 and own[0] not in known and set(own[0]) <= known
        return is_spaced or is_joined

    rows = [
        row
        for row, each in test.items()
        if is_split_otherwise(each.input, inputs) or is_split_otherwise(each.target, outputs)
    ]
    if 2 * len(rows) >= len(test):
        raise source.error(
            rows[0],
            "this file and the training file are split differently: one has spaces between its "
            "symbols, and the other has none. Write both in the same way.",
        )


def _with_unseen_targets(source: Sheet, test: Examples, outputs: set[str]) -> Examples:
    """Put the unknown symbol, which no output matches, for targets that training lacks."""
    unseen = {row: set(each.target) - outputs for row, each in test.items()}
    if count := sum(map(bool, unseen.values())):
        source.notes.append(
            f"{count:,} of {counted(len(test), 'row')} count as wrong, because the training file "
            f"lacks a symbol of their target: {listing(sorted(set().union(*unseen.values())))}."
        )
    return {
        row: each._replace(target=[UNKNOWN if s in unseen[row] else s for s in each.target])
        for row, each in test.items()
    }


def read_splits(
    file: Path,
    test_file: Path | None,
    how: FileFormat,
    stage_files: Mapping[str, Path] | None = None,
    warn: Callable[[str], None] = print,
) -> dict[str, list[Example]]:
    """Read the examples of `train`, of `test`, which may have no file, and of any stages' parts."""
    if how.one_step_a_row:
        how = how.model_copy(update={"symbols": "words"})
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
            f"{file}: no example has a second step. A row is a whole sequence. {STEP_ROWS_ADVICE}. "
            "If single steps are meant, set `task: aligned`."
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
        source = sources["test"] = _open(test_file, how)
        test = reader.examples(source)
        _check_lengths(source, test, how)
        _check_spacing(source, test, inputs, outputs)
        if how.task == "transduce":
            test = _with_unseen_targets(source, test, outputs)
            outputs.add(UNKNOWN)
        if not is_aligned and (UNKNOWN in inputs or not how.codes):
            test = _with_unknown(source, test, vocabulary, how)
            inputs.add(UNKNOWN)
        _check_symbols(source, test, inputs, outputs | inputs if how.task == "predict" else outputs)
    for source in sources.values():
        for note in source.notes:
            warn(f"{source.path.name}: {note}")
    return {part: list(own.values()) for part, own in {**parts, "test": test}.items()}

"""A user's files as examples, for any task."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from srnlab.config.model import MAX_STEPS
from srnlab.corpora.parsing.aligned import AlignedTables
from srnlab.corpora.parsing.formats import TREEBANK, open_examples
from srnlab.corpora.parsing.held_out import (
    held_out,
    held_out_lines,
    held_out_stream,
    trained_inputs,
)
from srnlab.corpora.parsing.pairs import PairTables
from srnlab.corpora.parsing.returned import Parsable
from srnlab.corpora.parsing.sheets import Sheet
from srnlab.corpora.parsing.step_rows import STEP_ROWS_ADVICE
from srnlab.corpora.parsing.symbols import MAX_LENGTH, MAX_TABLE_SYMBOLS, MAX_TEXT_SYMBOLS
from srnlab.corpora.parsing.text import Texts
from srnlab.corpora.settings import FileFormat
from srnlab.engine.corpus import Example, alphabets
from srnlab.engine.symbols import BLANK, MARKERS, SPACE, UNKNOWN
from srnlab.errors import InputError, listing, unknown
from srnlab.wording import counted

_READERS: dict[str, Any] = {"aligned": AlignedTables, "predict": Texts}

Examples = dict[int, Example]  # by row or line


def _check_lengths(source: Sheet, examples: Examples, how: FileFormat) -> None:
    problem, longest = f"this passes the limit of {MAX_LENGTH:,} symbols.", MAX_LENGTH
    if how.task == "predict":
        problem += " To read it as one stream, set `carry_state: true`."
        longest += 1  # for the marker that starts a line
    steps = 0
    for row, example in examples.items():
        steps += len(example.input)
        if len(example.input) > longest and not how.carry_state:
            raise source.error(row, problem)
        if steps > MAX_STEPS:
            raise source.error(row, f"this passes the limit of {MAX_STEPS:,} symbols in all")


def _counts(examples: Iterable[Example]) -> Counter[str]:
    return Counter(symbol for example in examples for symbol in example.input)


def _vocabulary(path: Parsable, examples: Sequence[Example], how: FileFormat) -> set[str]:
    """Keep the input symbols that occur `min_count` times, unless they are too many."""
    counts = _counts(examples)
    common = sorted((n for s, n in counts.items() if s not in MARKERS), reverse=True)
    kept = sum(count >= how.min_count for count in common)
    limit = MAX_TEXT_SYMBOLS if how.task == "predict" else MAX_TABLE_SYMBOLS
    targets = {symbol for each in examples for symbol in each.target} - {how.no_target, *MARKERS}
    if how.task != "predict" and len(targets) > limit:
        raise InputError(
            f"{path}: it has {len(targets):,} different target symbols; the limit is {limit:,}."
        )
    if kept > limit:
        raise InputError(
            f"{path}: it has {kept:,} different symbols; the limit is {limit:,}. "
            f"Set `min_count: {common[limit] + 1}`."
        )
    if common and not kept:
        raise InputError(f"{path}: no symbol occurs {how.min_count} times. Lower min_count.")
    return {symbol for symbol, count in counts.items() if count >= how.min_count} | {*MARKERS}


def _with_unknown(examples: Examples, known: set[str], how: FileFormat) -> Examples:
    """Put the unknown symbol for rare and unseen inputs, which in a text are the targets too."""
    if _counts(examples.values()).keys() <= known:
        return examples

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
            if strange := set(symbols) - known:
                problem = unknown(f"{kind} symbol", min(strange), sorted(known))
                raise source.error(row, f"the training file gives no unit for it: {problem}")


def _is_split_otherwise(symbols: Sequence[str], known: set[str]) -> bool:
    written = [symbol for symbol in symbols if symbol not in MARKERS]
    is_spaced = SPACE not in known and len(written) > 2 and set(written[1::2]) == {SPACE}
    is_joined = len(written) == 1 and written[0] not in known and set(written[0]) <= known
    return is_spaced or is_joined


def _check_spacing(source: Sheet, examples: Examples, training: Examples) -> None:
    """Refuse a file that differs from the training file in having spaces between its symbols."""
    inputs, outputs = map(set, alphabets(list(training.values()), None))
    rows = [
        row
        for row, each in examples.items()
        if _is_split_otherwise(each.input, inputs) or _is_split_otherwise(each.target, outputs)
    ]
    if 2 * len(rows) >= len(examples):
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
            f"the training file lacks a target symbol of {counted(count, 'row')}, which must count "
            f"as wrong: {listing(sorted(set().union(*unseen.values())))}."
        )
    return {
        row: each._replace(target=[UNKNOWN if s in unseen[row] else s for s in each.target])
        for row, each in test.items()
    }


def _scored_test(
    sources: Mapping[str, Sheet],
    parts: Mapping[str, Examples],
    how: FileFormat,
    trained_elsewhere: Collection[str],
) -> Examples:
    """Give the test's examples that count: a table's new ones, or a text with anything new."""
    source, test = sources["test"], parts["test"]
    trained, symbols = set(trained_elsewhere), set[str]()
    for part in sources.keys() - {"test"}:
        trained |= trained_inputs(sources[part])
        symbols.update(_counts(parts[part].values()))
    if symbols.isdisjoint(_counts(test.values()).keys() - set(MARKERS)):
        raise InputError(f"{source.path}: it shares no symbol with the training file")
    if how.task != "predict":
        return held_out(source, test, trained)
    if how.carry_state:
        return held_out_stream(source, test, [parts[part] for part in parts if part != "test"])
    return held_out_lines(source, test, trained)


def _fitted_to_training(
    sources: Mapping[str, Sheet], parts: Mapping[str, Examples], how: FileFormat
) -> dict[str, Examples]:
    """Put every part into the symbols that training gives units for, or refuse it."""
    trained = [part for part in parts if part != "test"]
    examples = [each for part in trained for each in parts[part].values()]
    vocabulary = _vocabulary(sources["train"].path, examples, how)
    fitted = {part: _with_unknown(parts[part], vocabulary, how) for part in trained}
    examples = [each for part in trained for each in fitted[part].values()]
    inputs, outputs = map(set, alphabets(examples, None))
    is_aligned = how.task in (None, "aligned")
    if unscored := how.no_target if is_aligned else BLANK:
        outputs.add(unscored)
    for part in trained:
        _check_symbols(sources[part], fitted[part], inputs, outputs)
    if test := parts["test"]:
        if how.task == "transduce":
            test = _with_unseen_targets(sources["test"], test, outputs)
            outputs.add(UNKNOWN)
        if UNKNOWN in inputs or not (is_aligned or how.codes):
            test = _with_unknown(test, vocabulary, how)
            inputs.add(UNKNOWN)
        if how.task == "predict":
            outputs |= inputs
        _check_symbols(sources["test"], test, inputs, outputs)
    return fitted | {"test": test}


def read_splits(
    file: Parsable,
    test_file: Parsable | None,
    how: FileFormat,
    stage_files: Mapping[str, Parsable] | None = None,
    warn: Callable[[str], None] = print,
    trained_elsewhere: Collection[str] = (),
) -> dict[str, list[Example]]:
    """Read the examples of `train`, of `test`, which may have no file, and of any stages' parts.

    `trained_elsewhere` has inputs that other cells of a grid train on, so that no cell tests them.
    """
    if how.one_step_a_row or (file.suffix.lower() == TREEBANK and how.symbols is None):
        how = how.model_copy(update={"symbols": "words"})
    paths = {"train": file, **(stage_files or {}), "test": test_file}
    sources = {part: open_examples(path, how) for part, path in paths.items() if path}
    reader = _READERS.get(how.task or "aligned", PairTables)(sources["train"], how)
    parts: dict[str, Examples] = {part: {} for part in paths}
    for part, source in sources.items():
        parts[part] = reader.examples(source)
        _check_lengths(source, parts[part], how)
        if part != "train":
            _check_spacing(source, parts[part], parts["train"])
    training = parts["train"].values()
    if how.task is None and len(training) > 1 and all(len(e.input) == 1 for e in training):
        raise InputError(
            f"{file}: no example has a second step. A row is a whole sequence. {STEP_ROWS_ADVICE}. "
            "If single steps are meant, set `task: aligned`."
        )
    if test_file:
        parts["test"] = _scored_test(sources, parts, how, trained_elsewhere)
    parts = _fitted_to_training(sources, parts, how)
    for source in sources.values():
        for note in source.notes:
            warn(f"{source.path.name}: {note}")
    return {part: list(examples.values()) for part, examples in parts.items()}

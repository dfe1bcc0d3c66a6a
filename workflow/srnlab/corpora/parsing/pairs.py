"""The tasks `classify` and `transduce`: a whole sequence is read, and then the answer is given."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from srnlab.corpora.parsing.sheets import Sheet
from srnlab.corpora.parsing.step_rows import STEP_ROWS_ADVICE, looks_like_steps
from srnlab.corpora.parsing.symbols import MAX_TABLE_SYMBOLS, detect_split, split
from srnlab.corpora.parsing.weights import read_weights
from srnlab.corpora.settings import FileFormat, Split
from srnlab.engine.corpus import Example
from srnlab.engine.symbols import BLANK, CUE, END, MARKERS, SPACE, UNKNOWN
from srnlab.errors import InputError
from srnlab.wording import counted


def labelled_example(given: Sequence[str], label: str, weight: float = 1) -> Example:
    return Example([*given, END], [BLANK] * len(given) + [label], weight)


def cued_example(given: Sequence[str], answer: Sequence[str], weight: float = 1) -> Example:
    cues = [CUE] * (len(answer) + 1)
    return Example([*given, *cues], [BLANK] * len(given) + [*answer, END], weight)


def _label(sheet: Sheet, row: int) -> str:
    """A workbook may hold a label as a number or as TRUE, which loses nothing."""
    cell = sheet.cell(row, "target")
    if isinstance(cell, bool | int | float):
        return str(cell).upper().removesuffix(".0")
    if not cell:
        raise sheet.error(row, "the label is missing. Fill it in, or delete the row.")
    if cell in MARKERS:
        raise sheet.error(row, f"the label {cell} is reserved for srnlab's own use. Rename it.")
    return SPACE.join(sheet.text(row, "target").split())


def _are_words_rare(sheet: Sheet, column: str) -> bool:
    """Tell whether words are too many for a network, or mostly in one row only."""
    counts = Counter(word for row in sheet.rows for word in set(sheet.text(row, column).split()))
    single = sum(count == 1 and len(word) > 1 for word, count in counts.items())
    return len(counts) > MAX_TABLE_SYMBOLS or 2 * single > counts.total()


def _as_setting(ways: Sequence[str]) -> str:
    return f"`symbols: {ways[0]}`" if len(set(ways)) == 1 else f"`symbols: [{', '.join(ways)}]`"


def _check_words(sheet: Sheet, ways: dict[str, Split]) -> None:
    """Refuse to take words as symbols unasked where letters may be meant."""
    guessed = [name for name, way in ways.items() if way == "words" and name not in sheet.listed]
    rare = [name for name in guessed if _are_words_rare(sheet, name)]
    if rare:
        as_letters = ["characters" if name in rare else way for name, way in ways.items()]
        raise InputError(
            f"{sheet.path}: the {rare[0]} cells have spaces, which would make words the symbols, "
            f"but many of those words are rare. Set {_as_setting(as_letters)} to read "
            f"them as letters, or else {_as_setting(list(ways.values()))}."
        )


def _warn_of_rival_targets(sheet: Sheet) -> None:
    targets = defaultdict(set)
    for row, weight in read_weights(sheet).items():
        if weight:
            targets[sheet.text(row, "input")].add(sheet.cell(row, "target"))
    if rivalled := [given for given, found in targets.items() if len(found) > 1]:
        sheet.notes.append(
            f"one input has several targets, so no network can get every row right. That holds for "
            f"{len(rivalled):,} of {counted(len(targets), 'input')}, like {rivalled[0]!r:.60}."
        )


class PairTables:
    """Reads tables in the way that the training table calls for, each column in its own."""

    def __init__(self, training: Sheet, how: FileFormat) -> None:
        self._has_labels = how.task == "classify"
        columns = ["input"] if self._has_labels else ["input", "target"]
        given = how.symbols if isinstance(how.symbols, tuple) else (how.symbols, how.symbols)
        self._ways: dict[str, Split] = {}
        for column, way in zip(columns, given, strict=False):
            texts = {row: [training.text(row, column)] for row in training.rows}
            if way is None and column in training.listed:
                way = "words"
            self._ways[column] = way or detect_split(texts, training.error)
        is_in_order = bool(how.columns) and isinstance(how.columns, list)
        self._lacks_header = is_in_order and training.unit == "row"
        if self._has_labels:
            self._check_labels(training)
        elif how.symbols is None:
            _check_words(training, self._ways)
        _warn_of_rival_targets(training)

    def _check_labels(self, sheet: Sheet) -> None:
        labels = {row: _label(sheet, row) for row in sheet.rows}
        counts, first = Counter(labels.values()), min(labels)
        if self._lacks_header and counts[labels[first]] == 1 < max(counts.values()):
            sheet.notes.append(
                f"only row {first} has the label {labels[first]!r}. If that row is a header, give "
                "`columns` by name, like `{input: NAME, target: NAME}`."
            )
        if looks_like_steps(sheet):
            sheet.notes.append(
                f"each row is classified alone. {STEP_ROWS_ADVICE} and `task: aligned`."
            )
        phrases = [row for row, label in labels.items() if SPACE in label]
        if phrases and all(
            labels[row].count(SPACE) + 1 == len(self._symbols(sheet, row, "input"))
            for row in phrases
        ):
            raise sheet.error(
                phrases[0],
                "the target has one symbol for each input, as under `task: aligned`. To classify, "
                "give one label for the whole input, written without spaces.",
            )
        spellings: dict[str, str] = {}
        for row, label in labels.items():
            usual = spellings.setdefault(label.casefold(), label)
            if usual != label and len(label) > 1:
                raise sheet.error(row, f"the label {label!r} differs from {usual!r} only in case")

    def _symbols(self, sheet: Sheet, row: int, column: str) -> list[str]:
        symbols = split(sheet.text(row, column), self._ways[column])
        if markers := sorted(set(symbols).intersection(MARKERS) - {UNKNOWN}):
            problem = f"{markers[0]} is a marker that srnlab adds itself. Leave it out."
            raise sheet.error(row, problem)
        return symbols

    def examples(self, sheet: Sheet) -> dict[int, Example]:
        if not any(sheet.text(row, "input") for row in sheet.rows):
            raise InputError(f"{sheet.path}: every input is empty")
        examples = {}
        for row, weight in read_weights(sheet).items():
            if sheet.cell(row, "legal"):
                raise sheet.error(row, "the column `legal` goes with `task: aligned` only")
            given = self._symbols(sheet, row, "input")
            if self._has_labels:
                examples[row] = labelled_example(given, _label(sheet, row), weight)
            elif answer := self._symbols(sheet, row, "target"):
                examples[row] = cued_example(given, answer, weight)
            else:
                raise sheet.error(row, "the target cell is empty. Fill it in, or delete the row.")
        return examples

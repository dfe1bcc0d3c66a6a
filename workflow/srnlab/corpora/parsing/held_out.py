"""Keeping what was trained on out of a test's score. Inputs are compared as they were written."""

from collections.abc import Collection, Iterable

from srnlab.corpora.parsing.formats import open_examples
from srnlab.corpora.parsing.returned import parsable
from srnlab.corpora.parsing.sheets import Sheet
from srnlab.corpora.parsing.weights import read_weights
from srnlab.corpora.settings import PARTLY_TRAINED_ON, WHOLLY_TRAINED_ON, CorpusSettings, FileFormat
from srnlab.engine.corpus import Example
from srnlab.wording import counted

_PIECE = 100  # symbols of a stream. Shorter pieces of a small language would recur by chance.


def written_input(sheet: Sheet, row: int) -> str:
    return " ".join(sheet.text(row, "input").split())


def trained_inputs(sheet: Sheet) -> set[str]:
    return {written_input(sheet, row) for row, weight in read_weights(sheet).items() if weight}


def inputs_trained_by(settings: CorpusSettings) -> set[str]:
    """Give the inputs of all the stages of one cell of a grid."""
    how = settings.only(FileFormat)
    sheets = [open_examples(parsable(file), how) for file in settings.training_files().values()]
    return {given for sheet in sheets for given in trained_inputs(sheet)}


def held_out(
    sheet: Sheet, test: dict[int, Example], trained: Collection[str]
) -> dict[int, Example]:
    """Give the rows of a test table whose inputs are not trained on, and note the others."""
    kept = {row: each for row, each in test.items() if written_input(sheet, row) not in trained}
    if not any(each.weight for each in kept.values()):
        sheet.notes.append(
            f"every row that counts has an input that is trained on, {WHOLLY_TRAINED_ON}"
        )
        return {}
    if len(kept) < len(test):
        sheet.notes.append(
            f"{len(test) - len(kept):,} of {counted(len(test), 'row')} have an input that is "
            f"trained on. The test scores only the other {len(kept):,}."
        )
    return kept


def _has_new_parts(sheet: Sheet, is_repeated: list[bool], part: str, parts: str) -> bool:
    """Tell whether any part of a test text is new, and note how many are not."""
    if all(is_repeated):
        sheet.notes.append(f"every {part} is in the training text too, {WHOLLY_TRAINED_ON}")
        return False
    if repeated := sum(is_repeated):
        share = repeated / len(is_repeated)
        sheet.notes.append(
            f"{repeated:,} of {len(is_repeated):,} {parts} ({share:.1%}) are {PARTLY_TRAINED_ON}"
        )
    return True


def held_out_lines(
    sheet: Sheet, test: dict[int, Example], trained: Collection[str]
) -> dict[int, Example]:
    """Give a test text, unless all of it is trained on.

    It keeps its repeated lines, since common sentences are part of a language.
    """
    is_repeated = [written_input(sheet, row) in trained for row in test]
    return test if _has_new_parts(sheet, is_repeated, sheet.unit, f"{sheet.unit}s") else {}


def held_out_stream(
    sheet: Sheet, test: dict[int, Example], trained: Iterable[dict[int, Example]]
) -> dict[int, Example]:
    """Give a test stream, unless all of it is trained on. Where its lines break means nothing."""
    letters: dict[str, str] = {}  # one for each symbol, since pieces of text are quick to compare

    def spell(lines: dict[int, Example]) -> str:
        symbols = (symbol for line in lines.values() for symbol in line.input)
        return "".join(letters.setdefault(symbol, chr(len(letters))) for symbol in symbols)

    stream = spell(test)
    size = min(_PIECE, len(stream))
    starts = [*range(0, len(stream) - size, size), len(stream) - size]
    pieces = [stream[start : start + size] for start in starts]
    new = set(pieces)
    for training in map(spell, trained):
        new.difference_update(training[i : i + size] for i in range(len(training) - size + 1))
    is_repeated = [piece not in new for piece in pieces]
    parts = f"pieces of {size} symbols"
    return test if _has_new_parts(sheet, is_repeated, "piece of this stream", parts) else {}

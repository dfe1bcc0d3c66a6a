"""Keeping what was trained on out of a test's score. Inputs are compared as they were written."""

from collections.abc import Collection

from srnlab.corpora.reading.formats import open_examples
from srnlab.corpora.reading.returned import readable
from srnlab.corpora.reading.sheets import Sheet
from srnlab.corpora.reading.weights import read_weights
from srnlab.corpora.settings import CorpusSettings, FileFormat
from srnlab.engine.corpus import Example
from srnlab.wording import counted


def written_input(sheet: Sheet, row: int) -> str:
    return " ".join(sheet.text(row, "input").split())


def trained_inputs(sheet: Sheet) -> set[str]:
    return {written_input(sheet, row) for row, weight in read_weights(sheet).items() if weight}


def inputs_trained_by(settings: CorpusSettings) -> set[str]:
    """Give the inputs of all the stages of one cell of a grid."""
    how = settings.only(FileFormat)
    sheets = [open_examples(readable(file), how) for file in settings.training_files().values()]
    return {given for sheet in sheets for given in trained_inputs(sheet)}


def held_out(
    sheet: Sheet, test: dict[int, Example], trained: Collection[str]
) -> dict[int, Example]:
    """Give the rows of a test table whose inputs are not trained on, and note the others."""
    kept = {row: each for row, each in test.items() if written_input(sheet, row) not in trained}
    if not any(each.weight for each in kept.values()):
        sheet.notes.append(
            "there is no test score, because every row that counts has an input that is trained on."
        )
        return {}
    if len(kept) < len(test):
        sheet.notes.append(
            f"{len(test) - len(kept):,} of {counted(len(test), 'row')} have an input that is "
            f"trained on. The test scores only the other {len(kept):,}."
        )
    return kept


def note_repeated_lines(sheet: Sheet, test: dict[int, Example], trained: Collection[str]) -> None:
    """A text keeps its repeated lines, since common sentences are part of a language."""
    if repeated := sum(written_input(sheet, row) in trained for row in test):
        sheet.notes.append(
            f"{repeated:,} of {counted(len(test), sheet.unit)} ({repeated / len(test):.1%}) are "
            "in the training text too, and count in the test's score."
        )

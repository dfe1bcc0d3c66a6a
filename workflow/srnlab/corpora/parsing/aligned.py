"""The task `aligned`: a table with one target for each input symbol."""

from collections.abc import Sequence

from srnlab.corpora.parsing.sheets import Sheet
from srnlab.corpora.parsing.step_rows import STEP_ROWS_ADVICE, looks_like_steps
from srnlab.corpora.parsing.symbols import detect_split, split
from srnlab.corpora.parsing.weights import read_weights
from srnlab.corpora.settings import FileFormat, Split
from srnlab.engine.corpus import Example
from srnlab.errors import InputError
from srnlab.store.corpora import EITHER

_SEQUENCES = ("input", "target")
_FEW_LABELS = 0.5  # distinct targets, as a share of the rows, up to which they look like labels


def _better_task(sheet: Sheet) -> str:
    """Name the task for a table whose sequences do not line up."""
    if looks_like_steps(sheet):
        return f"{STEP_ROWS_ADVICE}. If the empty rows mean nothing, delete them."
    targets = [sheet.text(row, "target") for row in sheet.rows]
    is_short = all(len(target) == 1 for target in targets)
    if is_short or len(set(targets)) <= _FEW_LABELS * len(targets):
        return "If each target is one label for its whole input, set `task: classify`."
    return "If the two sequences need not line up, set `task: transduce`."


def _legal(
    sheet: Sheet, row: int, target: Sequence[str], no_target: str | None
) -> list[list[str]] | None:
    steps = [split(step.replace(EITHER, " "), "words") for step in sheet.text(row, "legal").split()]
    if steps and len(steps) != len(target):
        raise sheet.error(
            row,
            f"legal has {len(steps)} steps and the target {len(target)}. Put a space between steps "
            f"and {EITHER} between alternatives, like `a{EITHER}b b`.",
        )
    for step, (symbol, allowed) in enumerate(zip(target, steps, strict=False), 1):
        if symbol != no_target and symbol not in allowed:
            raise sheet.error(row, f"at step {step}, the target {symbol!r} is not legal. Add it.")
    return steps or None


def _sequences(sheet: Sheet, row: int, way: Split, has_spaces: bool) -> list[list[str]]:
    """Where spaces are symbols, those at a cell's ends count too if the two cells then line up."""
    padded = [sheet.text(row, column, padded=has_spaces) for column in _SEQUENCES]
    texts = padded if len(padded[0]) == len(padded[1]) else [text.strip() for text in padded]
    if not texts[0]:
        raise sheet.error(
            row,
            "the input cell is empty. Fill it in, or delete the row. An empty sequence can have a "
            "label under `task: classify`.",
        )
    if not texts[1]:
        raise sheet.error(row, "the target cell is empty. Fill it in, or delete the row.")
    given, target = (split(text, way) for text in texts)
    if len(given) != len(target):
        hint = {
            "words": "If a space is a symbol like any other, set `symbols: characters`.",
            "characters": "If a spreadsheet dropped leading zeros, format the column as Text.",
        }
        raise sheet.error(
            row,
            f"the input has {len(given)} {way} and the target {len(target)}. {_better_task(sheet)} "
            "Otherwise give one target for each input, with the `no_target` symbol where there is "
            f"none. {hint[way]}",
        )
    return [given, target]


class AlignedTables:
    """Reads tables in the way that the training table calls for."""

    def __init__(self, training: Sheet, how: FileFormat) -> None:
        texts = {row: [training.text(row, name) for name in _SEQUENCES] for row in training.rows}
        given = how.symbols if isinstance(how.symbols, str) else None
        if given is None and training.listed.intersection(_SEQUENCES):
            given = "words"
        self._way, self._no_target = given or detect_split(texts, training.error), how.no_target
        self._has_spaces = given == "characters" and any(
            " " in text for cells in texts.values() for text in cells
        )
        if how.no_target is not None and split(how.no_target.strip(), self._way) != [how.no_target]:
            raise InputError(
                f"{training.path}: no_target is {how.no_target!r}, which is not one symbol of this "
                "table"
            )

    def examples(self, sheet: Sheet) -> dict[int, Example]:
        examples = {}
        for row, weight in read_weights(sheet).items():
            given, target = _sequences(sheet, row, self._way, self._has_spaces)
            if set(target) == {self._no_target}:
                problem = (
                    f"every target is {self._no_target!r}, so there is nothing to learn or score"
                )
                raise sheet.error(row, problem)
            legal = _legal(sheet, row, target, self._no_target)
            examples[row] = Example(given, target, weight, legal)
        return examples

"""The task `predict`: plain text, in which each symbol is the target of the one before."""

from srnlab.config.model import MAX_STEPS
from srnlab.corpora.parsing.sheets import Sheet
from srnlab.corpora.parsing.symbols import detect_split, split
from srnlab.corpora.settings import FileFormat
from srnlab.engine.corpus import Example, line_example, stream_examples
from srnlab.engine.symbols import END, MARKERS, SPACE, START, UNKNOWN
from srnlab.errors import InputError
from srnlab.wording import counted


def _texts(lines: Sheet) -> dict[int, str]:
    """Give the rows that are not empty. A line of prose is taken as it is, without unquoting."""
    read = lines.cell if lines.unit == "line" else lines.text
    return {row: text for row in lines.rows if (text := str(read(row, "input")))}


class Texts:
    """Reads texts in the way that the training text calls for."""

    def __init__(self, training: Sheet, how: FileFormat) -> None:
        texts = _texts(training)
        given = how.symbols if isinstance(how.symbols, str) else None
        if given is None and "input" in training.listed:
            given = "words"
        self._way = given or detect_split({row: [texts[row]] for row in texts}, training.error)
        self._is_stream = how.carry_state
        self._counts_blanks = not (how.carry_state or how.one_step_a_row)
        has_spaces = any(len(text.split(None, 1)) > 1 for text in texts.values())
        # In a stream of letters, a line break parts two words as a space does.
        self._breaks_are_spaces = self._is_stream and self._way == "characters" and has_spaces
        if has_spaces or not texts:
            return
        if given is None and training.unit != "line":
            raise InputError(
                f"{training.path}: no {training.unit} has a second word. If each is one step of a "
                "sequence, and an empty row ends a sequence, set `one_step_a_row: true`. If each "
                "is a sequence of letters, set `symbols: characters`."
            )
        if self._way == "words" and not self._is_stream:
            raise InputError(
                f"{training.path}: no line has a second word, and each line is a whole sequence. "
                "To read the words as one stream, set `carry_state: true`."
            )

    def _symbols(self, lines: Sheet, row: int, text: str) -> list[str]:
        symbols = split(text, self._way)
        if self._is_stream:
            allowed = {UNKNOWN, START, END}
        else:  # a text may come with the markers that are added here
            allowed = {UNKNOWN}
            if symbols[:1] == [START]:
                del symbols[0]
            if symbols[-1:] == [END]:
                del symbols[-1]
        if markers := sorted(set(MARKERS).intersection(symbols) - allowed):
            problem = f"{markers[0]} is a marker that srnlab adds itself. Leave it out."
            raise lines.error(row, problem)
        if self._breaks_are_spaces:
            symbols.append(SPACE)
        return symbols

    def examples(self, lines: Sheet) -> dict[int, Example]:
        texts = _texts(lines)
        if not texts:
            raise InputError(f"{lines.path}: every input is empty")
        first, last = min(texts), max(texts)
        empty = len(lines.rows) - len(texts) + sum(first < row < last for row in lines.blank_rows)
        if empty and self._counts_blanks:
            lines.notes.append(f"left out {counted(empty, f'empty {lines.unit}')}.")
        sequences, steps = [], 0
        for row, text in texts.items():
            sequences.append(self._symbols(lines, row, text))
            steps += len(sequences[-1])
            if steps > MAX_STEPS:
                raise lines.error(row, f"this passes the limit of {MAX_STEPS:,} symbols in all")
        if not self._is_stream:
            return dict(zip(texts, map(line_example, sequences), strict=True))
        if steps < 2:
            raise lines.error(first, "a stream needs at least two symbols")
        return dict(zip(texts, stream_examples(sequences), strict=True))

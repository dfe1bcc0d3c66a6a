"""The task `predict`: plain text, in which each symbol is the target of the one before."""

import re

from srnlab.config.model import MAX_STEPS
from srnlab.engine.corpus import (
    END,
    MARKERS,
    SPACE,
    START,
    UNKNOWN,
    Example,
    line_example,
    stream_examples,
)
from srnlab.errors import InputError
from srnlab.kinds.corpora.reading.sheets import TABLE_SUFFIXES, Sheet
from srnlab.kinds.corpora.reading.symbols import detect_split, split
from srnlab.kinds.corpora.settings import FileFormat
from srnlab.wording import counted

_HEADER = re.compile(r'"?input"?\s*[,;\t]\s*"?(target|label)\b', re.IGNORECASE)


def check_plain_text(lines: Sheet) -> None:
    """Refuse or warn of a table that is about to be read as if it were prose."""
    first = min(lines.rows)
    if _HEADER.match(str(lines.cell(first, "input"))):
        raise lines.error(
            first,
            "this is the header of a table, and `task: predict` reads plain text. A table goes "
            "with `task: aligned`, `classify` or `transduce`. To predict the text of one column, "
            "set `columns: {input: input}`.",
        )
    suffix = lines.path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        mend = "name its text column with `columns: {input: NAME}`"
        if suffix.startswith(".json"):
            mend = """take the text out with a `pattern`, like '.*"NAME": "(?P<input>[^"]*)".*'"""
        lines.notes.append(
            f"it is read as plain text, so any column names, keys and numbers become symbols. If "
            f"it is a table, {mend}."
        )


def _texts(lines: Sheet) -> dict[int, str]:
    """Give the rows that are not empty. A line of prose is taken as it is, without unquoting."""
    read = lines.cell if lines.unit == "line" else lines.text
    return {row: text for row in lines.rows if (text := str(read(row, "input")))}


class Texts:
    """Reads texts in the way that the training text calls for."""

    def __init__(self, training: Sheet, how: FileFormat) -> None:
        given = how.symbols if isinstance(how.symbols, str) else None
        texts = {row: [text] for row, text in _texts(training).items()}
        self._counts_blanks = not (how.carry_state or how.one_step_a_row)
        self._way, self._is_stream = given or detect_split(texts, training.error), how.carry_state
        has_spaces = any(len(text.split(None, 1)) > 1 for [text] in texts.values())
        # In a stream of letters, a line break parts two words as a space does.
        self._break = [SPACE] * (self._is_stream and self._way == "characters" and has_spaces)
        if self._way == "words" and not has_spaces and not self._is_stream:
            raise InputError(
                f"{training.path}: no line has a second word, and each line is a whole sequence. "
                "To read the words as one stream, set `carry_state: true`."
            )

    def _symbols(self, lines: Sheet, row: int, text: str) -> list[str]:
        symbols = split(text, self._way)
        own = (START, END) if self._is_stream else ()
        if not self._is_stream:  # a text may come with the markers that are added here
            symbols = symbols[symbols[0] == START : len(symbols) - (symbols[-1] == END)]
        for marker in set(MARKERS).intersection(symbols) - {UNKNOWN, *own}:
            raise lines.error(row, f"{marker} is a marker that srnlab adds itself. Leave it out.")
        return symbols + self._break

    def examples(self, lines: Sheet) -> dict[int, Example]:
        texts, sequences, count = _texts(lines), [], 0
        if not texts:
            raise InputError(f"{lines.path}: every input is empty")
        blanks = sum(min(texts) < row < max(texts) for row in lines.blank_rows)
        if (empty := blanks + len(lines.rows) - len(texts)) and self._counts_blanks:
            lines.notes.append(f"left out {counted(empty, f'empty {lines.unit}')}.")
        for row, text in texts.items():
            sequences.append(self._symbols(lines, row, text))
            if (count := count + len(sequences[-1])) > MAX_STEPS:
                raise lines.error(row, f"this passes the limit of {MAX_STEPS:,} symbols in all")
        if self._is_stream and count < 2:
            raise lines.error(min(lines.rows), "a stream needs at least two symbols")
        examples = stream_examples(sequences) if self._is_stream else map(line_example, sequences)
        return dict(zip(texts, examples, strict=True))

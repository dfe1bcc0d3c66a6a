"""The task `predict`: plain text, in which each symbol is the target of the one before."""

import re
from dataclasses import dataclass
from pathlib import Path

from srnlab.config.model import MAX_STEPS
from srnlab.config.text import decode, read_bytes
from srnlab.engine.corpus import (
    END,
    MARKERS,
    SPACE,
    START,
    UNKNOWN,
    Example,
    line_example,
    stream_examples,
    tidy,
)
from srnlab.errors import InputError
from srnlab.kinds.corpora.reading.rows import MAX_BYTES, OLD_EXCEL, ZIP_FILE
from srnlab.kinds.corpora.reading.sheets import MAX_ROWS
from srnlab.kinds.corpora.reading.symbols import detect_split, split
from srnlab.kinds.corpora.settings import FileFormat

_HEADER = re.compile(r'"?input"?\s*[,;\t]\s*"?(target|label)\b', re.IGNORECASE)


@dataclass(frozen=True)
class Lines:
    """The lines of a text file that are not blank, by their numbers."""

    path: Path
    rows: dict[int, str]

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, line {row}: {problem}")


def read_lines(path: Path, how: FileFormat) -> Lines:
    content = read_bytes(path, MAX_BYTES)
    if content.startswith((ZIP_FILE, OLD_EXCEL)):
        raise InputError(f"{path}: `task: predict` reads plain text. Save this file as UTF-8 text.")
    written = re.split(
        r"\r\n|\r|\n", tidy(decode(content, path, how.encoding)), maxsplit=2 * MAX_ROWS
    )
    lines = Lines(path, {n: text for n, line in enumerate(written, 1) if (text := line.strip())})
    if not lines.rows:
        raise InputError(f"{path}: the file is empty. Write one sequence on each line.")
    if len(lines.rows) > MAX_ROWS or len(written) > 2 * MAX_ROWS:
        raise InputError(f"{path}: the text is over the limit of {MAX_ROWS:,} lines")
    first = min(lines.rows)
    if _HEADER.match(lines.rows[first]):
        raise lines.error(
            first,
            "this is the header of a table, and `task: predict` reads plain text. A table goes "
            "with `task: aligned`, `classify` or `transduce`.",
        )
    return lines


class Texts:
    """Reads texts in the way that the training text calls for."""

    def __init__(self, training: Lines, how: FileFormat) -> None:
        given = how.symbols if isinstance(how.symbols, str) else None
        texts = {row: [text] for row, text in training.rows.items()}
        self._way, self._is_stream = given or detect_split(texts, training.error), how.carry_state
        has_spaces = any(len(text.split(None, 1)) > 1 for text in training.rows.values())
        # In a stream of letters, a line break parts two words as a space does.
        self._break = [SPACE] * (self._is_stream and self._way == "characters" and has_spaces)
        if self._way == "words" and not has_spaces and not self._is_stream:
            raise InputError(
                f"{training.path}: no line has a second word, and each line is a whole sequence. "
                "To read the words as one stream, set `carry_state: true`."
            )

    def _symbols(self, lines: Lines, row: int) -> list[str]:
        symbols = split(lines.rows[row], self._way)
        own = (START, END) if self._is_stream else ()
        if not self._is_stream:  # a text may come with the markers that are added here
            symbols = symbols[symbols[0] == START : len(symbols) - (symbols[-1] == END)]
        for marker in set(MARKERS).intersection(symbols) - {UNKNOWN, *own}:
            raise lines.error(row, f"{marker} is a marker that srnlab adds itself. Leave it out.")
        return symbols + self._break

    def examples(self, lines: Lines) -> dict[int, Example]:
        sequences, count = [], 0
        for row in lines.rows:
            sequences.append(self._symbols(lines, row))
            if (count := count + len(sequences[-1])) > MAX_STEPS:
                raise lines.error(row, f"this passes the limit of {MAX_STEPS:,} symbols in all")
        if self._is_stream and count < 2:
            raise lines.error(min(lines.rows), "a stream needs at least two symbols")
        examples = stream_examples(sequences) if self._is_stream else map(line_example, sequences)
        return dict(zip(lines.rows, examples, strict=True))

"""Choosing the reader for a user's file of examples, and refusing what none would read rightly."""

import re

from srnlab.corpora.parsing.lines import read_lines
from srnlab.corpora.parsing.returned import Parsable, Returned
from srnlab.corpora.parsing.rows import CALL_EXAMPLE, JSON_LINES, OR_CALL
from srnlab.corpora.parsing.sheets import HEADER_WITHIN, Sheet
from srnlab.corpora.parsing.step_rows import joined_steps
from srnlab.corpora.parsing.tables import TABLE_SUFFIXES, read_table_of_examples
from srnlab.corpora.parsing.treebanks import read_treebank
from srnlab.corpora.settings import FileFormat
from srnlab.errors import InputError

TREEBANK = ".conllu"
_NOT_READ = {
    ".cha": "a CHAT transcript",
    ".json": "JSON, and not JSON Lines (.jsonl)",
    ".xml": "XML",
    ".html": "a web page",
    ".textgrid": "a Praat TextGrid",
}
_HEADER = re.compile(r'"?input"?\s*[,;\t]\s*"?(target|label)\b', re.IGNORECASE)
_NAME_THE_COLUMN = "Name the column that has the text, like `columns: {input: NAME}`."


def _not_read(path: Parsable, what: str) -> InputError:
    return InputError(
        f"{path}: this seems to be {what}, which srnlab does not read. Convert it to a table, or "
        f"to plain text with one sequence a line. {OR_CALL}"
    )


def _state_their_lengths(lines: list[str]) -> bool:
    """Recognise the files of grammar competitions, in which a length stands before the symbols.

    A label may come first, and the first line may be a header that counts the others.
    """
    rows = [line.split() for line in lines[1:]]
    is_varied = len({len(row) for row in rows}) > 2
    is_counted = len(rows) > 1 and lines[0].split()[0] == str(len(rows))
    return (is_varied or is_counted) and any(
        all(row[place : place + 1] == [str(len(row) - place - 1)] for row in rows)
        for place in (0, 1)
    )


def _read_prose(path: Parsable, how: FileFormat) -> Sheet:
    """Read plain text, unless names, numbers or codes of some format would become symbols."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(f"{path}: this is a table. {_NAME_THE_COLUMN}")
    lines = read_lines(path, how)
    texts = [str(lines.cell(row, "input")) for row in lines.rows]
    first = texts[:HEADER_WITHIN]
    if first[0] in ("@UTF8", "@Begin"):
        raise _not_read(path, _NOT_READ[".cha"])
    if first[0].startswith('{"'):
        raise InputError(
            f"{path}: this seems to be JSON. If it is JSON Lines, name it .jsonl. {OR_CALL}"
        )
    if _HEADER.match(first[0]) or 2 * sum("\t" in line for line in first) > len(first):
        raise InputError(f"{path}: this seems to be a table, and no plain text. {_NAME_THE_COLUMN}")
    if texts[0][0].isdigit() and not isinstance(path, Returned) and _state_their_lengths(texts):
        raise InputError(
            f"{path}: every line begins with its own length, which would become a symbol. Read the "
            f"file with a function that leaves out the lengths and any header: {CALL_EXAMPLE}. If "
            "the numbers are symbols, set `pattern: (?P<input>.*)`."
        )
    return lines


def _refuse_remarks(sheet: Sheet, comment: str, is_whole_word: bool) -> None:
    """Only whole lines are skipped, so a remark after an example would become its symbols."""
    mark = re.compile(rf"\s{re.escape(comment)}" + (r"\s" if is_whole_word else ""))
    for row, cells in sheet.rows.items():
        for column, cell in cells.items():
            if mark.search(str(cell).strip()):
                raise sheet.error(
                    row,
                    f"the {column} has {comment!r} inside, which may begin a remark. `comment` "
                    "skips whole lines only. Delete the remark, or leave `comment` out.",
                )


def open_examples(path: Parsable, how: FileFormat) -> Sheet:
    """Give a file's examples as cells of text, one example a row."""
    suffix = path.suffix.lower()
    if how.pattern and suffix in (TREEBANK, *JSON_LINES):
        raise InputError(f"{path}: a {suffix} file takes no `pattern`. Choose with `columns`.")
    if suffix == TREEBANK:
        return read_treebank(path, how)
    if how.pattern:
        sheet = read_lines(path, how)
    elif suffix in _NOT_READ:
        raise _not_read(path, _NOT_READ[suffix])
    elif how.task == "predict" and not how.columns:
        sheet = _read_prose(path, how)
    else:
        sheet = read_table_of_examples(path, how)
    if how.comment:
        _refuse_remarks(sheet, how.comment, is_whole_word=not how.pattern)
    return joined_steps(sheet, how.carry_state) if how.one_step_a_row else sheet

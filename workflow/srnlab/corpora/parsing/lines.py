"""A plain text file as numbered lines, whole or taken apart by a pattern."""

import re

from srnlab.corpora.parsing.returned import Parsable
from srnlab.corpora.parsing.rows import OLD_EXCEL, OR_CALL, ZIP_FILE, content_of, text_of
from srnlab.corpora.parsing.sheets import MAX_ROWS, Sheet
from srnlab.corpora.parsing.tables import role_of
from srnlab.corpora.settings import FileFormat
from srnlab.engine.symbols import tidy
from srnlab.errors import InputError


def _groups(sheet: Sheet, number: int, line: str, pattern: re.Pattern[str]) -> dict[str, object]:
    match = pattern.fullmatch(line.strip()) or pattern.fullmatch(line)
    if not match:
        problem = f"{line!r:.60} does not match `pattern`."
        if pattern.search(line):
            problem += " It must match all of the line."
        raise sheet.error(number, problem)
    return {role_of(name): text for name, text in match.groupdict("").items()}


def read_lines(path: Parsable, how: FileFormat) -> Sheet:
    """Give each line as the cells that `pattern` names, or else as the one cell `input`."""
    content = content_of(path)
    if content.startswith((ZIP_FILE, OLD_EXCEL)):
        raise InputError(f"{path}: this is no plain text. Save it as UTF-8 text. {OR_CALL}")
    text = tidy(text_of(content, path, how.encoding))
    written = re.split(r"\r\n|\r|\n", text, maxsplit=2 * MAX_ROWS)
    sheet = Sheet(path, {}, None, unit="line")
    pattern = re.compile(how.pattern) if how.pattern else None
    for number, line in enumerate(written, 1):
        if not line.strip():
            sheet.blank_rows.append(number)
        elif not (how.comment and line.lstrip().startswith(how.comment)):
            sheet.rows[number] = (
                _groups(sheet, number, line, pattern) if pattern else {"input": line}
            )
    if not sheet.rows:
        raise InputError(f"{path}: the file is empty. Write one sequence on each line.")
    if len(sheet.rows) > MAX_ROWS or len(written) > 2 * MAX_ROWS:
        raise InputError(f"{path}: the text is over the limit of {MAX_ROWS:,} lines")
    return sheet

"""A CoNLL-U file, as a table of its sentences."""

import io
from typing import Any

import conllu
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS

from srnlab.corpora.parsing.returned import Parsable
from srnlab.corpora.parsing.rows import content_of, text_of
from srnlab.corpora.parsing.sheets import Sheet
from srnlab.corpora.parsing.tables import role_of
from srnlab.corpora.settings import FileFormat
from srnlab.engine.symbols import SPACE, tidy
from srnlab.errors import InputError, unknown
from srnlab.wording import counted

_EMPTY = "_"
_MAY_BE_NONE = ("form", "feats", "deps", "misc")  # here that sign is a value, and not a gap
# The library would make numbers and mappings of some fields, and symbols are text.
_AS_TEXT: Any = dict.fromkeys(DEFAULT_FIELDS[1:], lambda cells, place: cells[place].strip())


def _fields(path: Parsable, how: FileFormat) -> dict[str, str]:
    """Say which field is the input and which the target: by default, words and their classes."""
    if not how.columns:
        return {"input": "form"} if how.task == "predict" else {"input": "form", "target": "upos"}
    given = how.columns
    pairs = given.items() if isinstance(given, dict) else zip(given, DEFAULT_FIELDS, strict=False)
    fields = {role_of(role): name.lower() for role, name in pairs if role and name}
    for role, name in fields.items():
        if role not in ("input", "target"):
            raise InputError(f"{path}: CoNLL-U has no column for `{role}`. Leave it out.")
        if name not in DEFAULT_FIELDS:
            raise InputError(f"{path}: {unknown('field', name, DEFAULT_FIELDS)}")
    return fields


def _leave_out_missing_targets(sheet: Sheet, how: FileFormat) -> None:
    untagged = 0
    for number, cells in list(sheet.rows.items()):
        targets = str(cells["target"]).split()
        if set(targets) == {_EMPTY}:
            del sheet.rows[number]
            untagged += 1
        elif _EMPTY in targets:
            if how.no_target is None:
                raise sheet.error(
                    number,
                    f"a word has no target. Fill it in, or set `task: aligned` and "
                    f"`no_target: {_EMPTY}`.",
                )
            cells["target"] = " ".join(how.no_target if t == _EMPTY else t for t in targets)
    if untagged:
        sheet.notes.append(f"left out {counted(untagged, 'sentence')} without any target.")


def read_treebank(path: Parsable, how: FileFormat) -> Sheet:
    if how.task == "classify":
        raise InputError(f"{path}: CoNLL-U tags each word, and no sentence. Set `task: aligned`.")
    fields = _fields(path, how)
    text = tidy(text_of(content_of(path), path, how.encoding))
    sheet, number = Sheet(path, {}, None, unit="sentence"), 0
    try:
        for sentence in conllu.parse_incr(io.StringIO(text, None), field_parsers=_AS_TEXT):
            # A contraction's own line, like `2-3`, and an elided word, like `3.1`, are no steps.
            words = [token for token in sentence if not isinstance(token["id"], tuple)]
            number += bool(words)
            for role, name in fields.items() if words else ():
                symbols = [SPACE.join(str(word.get(name) or "").split()) for word in words]
                if not all(symbols):
                    raise sheet.error(number, f"a word lacks its field {name}")
                sheet.rows.setdefault(number, {})[role] = " ".join(symbols)
    except ParseException as error:
        raise sheet.error(number + 1, f"this is no CoNLL-U. {error}") from None
    for role, name in fields.items():
        if all(set(str(cells[role]).split()) == {_EMPTY} for cells in sheet.rows.values()):
            raise InputError(f"{path}: no word has the field {name}. Choose another in `columns`.")
    if fields.get("target", "form") not in _MAY_BE_NONE:
        _leave_out_missing_targets(sheet, how)
    return sheet

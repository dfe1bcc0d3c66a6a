"""What a user's function returns, in the place of a file."""

import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from srnlab.config.calls import Call, name_of
from srnlab.corpora.parsing.cells import Unusable, words_of
from srnlab.corpora.user_code.calling import function_of
from srnlab.corpora.user_code.mistakes import CodeError
from srnlab.corpora.user_code.processes import end_user_processes, in_user_process
from srnlab.jobs.files import Files

MAX_BYTES = 20_000_000
_WANTED = "It must return lines of text, or a DataFrame."


@dataclass(frozen=True)
class Returned:
    """The `content` of a text file, or a table's rows under their header. Readers take either."""

    name: str
    place: str  # of the function in its file
    content: bytes | list[list[object]]

    @property
    def suffix(self) -> str:
        return "" if isinstance(self.content, bytes) else ".csv"

    def __str__(self) -> str:
        return f"{self.place}: in what it returned"


Parsable = Path | Returned


def _too_large(place: str) -> CodeError:
    return CodeError(f"{place} gave more than the limit of {MAX_BYTES // 10**6} MB")


def _text(lines: Iterable[object], place: str) -> bytes:
    content = bytearray("".encode("utf-8-sig"))  # the mark overrules the entry's `encoding`
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise CodeError(f"{place} gave {line!r:.60} as line {number}. {_WANTED}")
        content += line[: MAX_BYTES + 1].rstrip("\r\n").encode() + b"\n"
        if len(content) > MAX_BYTES:
            raise _too_large(place)
    return bytes(content)


def _cell(value: Any) -> object:
    """A whole number or a truth value may be a symbol, and so becomes text."""
    if value is None:
        return Unusable("a cell that is read is NaN or None. Fill it in, or drop the row.")
    if isinstance(value, str):
        return str.__str__(value)  # without any class of the user's
    if hasattr(value, "dtype") and hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, list | tuple):
        return words_of(
            [item.item() if hasattr(item, "ndim") and not item.ndim else item for item in value]
        )
    if isinstance(value, float):
        return float(value)
    if isinstance(value, int):
        return str(value)
    return Unusable(
        f"a cell holds a {type(value).__name__}. Give a text, a number, or a list of words."
    )


def _rows(table: Any, place: str) -> list[list[object]]:
    """List a DataFrame's header and rows. An index counts if it has a name."""
    if table.size > MAX_BYTES:
        raise _too_large(place)
    if any(table.index.names):
        table = table.reset_index()
    rows: list[list[object]] = [[str(name) for name in table]]
    size = 0
    for values in table.astype(object).where(table.notna(), None).to_numpy():
        rows.append([])
        for value in values:
            size += (
                len(value) if isinstance(value, str | list | tuple) else getattr(value, "size", 1)
            )
            if size > MAX_BYTES:
                raise _too_large(place)
            rows[-1].append(_cell(value))
    return rows


def _call(call: Call) -> Returned:
    """This runs in the user's process, and gives only what can be read without the user's code."""
    with function_of(call) as function:
        result, place = function(), function.place
        if hasattr(result, "columns") and hasattr(result, "notna"):  # spares importing pandas
            return Returned(name_of(call), place, _rows(result, place))
        if isinstance(result, str | os.PathLike):
            raise CodeError(
                f"{place} returned the single text {str(result)!r:.60}. {_WANTED} Split a text "
                "with `.splitlines()`, and name a file in the config itself, like `file: NAME`."
            )
        if isinstance(result, Set | Mapping | bytes) or not isinstance(result, Iterable):
            raise CodeError(f"{place} returned {type(result).__name__}. {_WANTED}")
        return Returned(name_of(call), place, _text(result, place))


@cache
def returned_by(call: Call) -> Returned:
    return in_user_process(_call, call)


def forget_what_was_returned() -> None:
    returned_by.cache_clear()
    end_user_processes()


def parsable(file: str | Path | Call) -> Parsable:
    return returned_by(file) if isinstance(file, Call) else Path(file)


def confirm(files: Files, source: Parsable, is_as_planned: bool) -> None:
    """Stop a job unless it has read what the run was planned with."""
    if isinstance(source, Path):
        files.confirm(source, is_as_planned)
    elif not is_as_planned:
        raise CodeError(
            f"{source.place} returned something else than when the run was planned. Unless you "
            "have just edited it, it lacks a seed: draw from `random.Random(seed)`, and sort sets."
        )

"""What a user's function returns, in the place of a file."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from srnlab.config.calls import Call
from srnlab.corpora.user_code.calling import CodeError, function_of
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


Readable = Path | Returned


def _text(lines: Iterable[object], place: str) -> bytes:
    content = bytearray("".encode("utf-8-sig"))  # the mark overrules the entry's `encoding`
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise CodeError(f"{place} gave {line!r:.60} as line {number}. {_WANTED}")
        content += line.rstrip("\r\n").encode() + b"\n"
        if len(content) > MAX_BYTES:
            raise CodeError(f"{place} gave more than the limit of {MAX_BYTES // 10**6} MB")
    return bytes(content)


def _rows(table: Any) -> list[list[object]]:
    """List a DataFrame's rows, with None for what is missing. An index counts if it has a name."""
    if any(table.index.names):
        table = table.reset_index()
    return [list(table), *table.astype(object).where(table.notna(), None).to_numpy().tolist()]


@cache  # until the config is loaded again
def returned_by(call: Call) -> Returned:
    with function_of(call) as function:
        result, place = function(), function.place
        if hasattr(result, "columns") and hasattr(result, "notna"):  # spares importing pandas
            return Returned(call.name, place, _rows(result))
        if isinstance(result, Set | Mapping | bytes) or not isinstance(result, Iterable):
            raise CodeError(f"{place} returned {type(result).__name__}. {_WANTED}")
        lines = [result] if isinstance(result, str) else result
        return Returned(call.name, place, _text(lines, place))


def readable(file: str | Path | Call) -> Readable:
    return returned_by(file) if isinstance(file, Call) else Path(file)


def confirm(files: Files, source: Readable, is_as_planned: bool) -> None:
    """Stop a job unless it has read what the run was planned with."""
    if isinstance(source, Path):
        files.confirm(source, is_as_planned)
    elif not is_as_planned:
        raise CodeError(
            f"{source.place} returned something else than when the run was planned. Unless you "
            "have just edited it, it lacks a seed: draw from `random.Random(seed)`, and sort sets."
        )

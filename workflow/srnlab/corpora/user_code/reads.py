"""Noting which of the user's files some code reads, to tell later whether any has changed."""

import ast
import os
import re
import sys
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any

from srnlab.corpora.user_code.importing import is_users
from srnlab.files import digest, sha256
from srnlab.paths import PACKAGE

Reads = dict[str, str]  # the hash of each file, by its path

_OF_THE_SYSTEM = [Path("/proc"), Path("/sys"), Path("/dev")]
_FILE_NAME = re.compile(r"[^\n\0*]{1,200}\.[a-zA-Z]\w*")


def content_hash(name: str) -> str:
    """Hash a file, or a folder's list of names. One that is missing may yet appear."""
    path = Path(name)
    if os.path.isdir(path):  # which, unlike `Path`, takes a name that is too long
        return digest(sorted(set(os.listdir(path)) - {"__pycache__"}))
    return sha256(path) if os.path.isfile(path) and os.access(path, os.R_OK) else ""


def _is_a_search(frame: FrameType) -> bool:
    """Tell whether Python lists a folder to find a module, or srnlab to find a study."""
    callers = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
    between = takewhile(lambda file: not is_users(file), callers)
    return any("importlib" in file or Path(file).is_relative_to(PACKAGE) for file in between)


def _files_named_in(module: Path, arguments: Iterable[object]) -> Iterator[Path]:
    """Give each text that could be a file's name, as a path from here and from the module."""
    values = list(arguments)
    with suppress(OSError, SyntaxError):  # if it was only opened, and is no module
        nodes = ast.walk(ast.parse(module.read_bytes()))
        values += [node.value for node in nodes if isinstance(node, ast.Constant)]
    for text in values:
        if isinstance(text, str) and _FILE_NAME.fullmatch(text):
            yield from (Path(text), module.parent / text)


@contextmanager
def noting_reads(ignored: Collection[Path], arguments: Collection[object] = ()) -> Iterator[Reads]:
    """Note the modules and files that Python opens, and the folders that it lists.

    Python sees neither what a library reads in C, nor a test of whether a file exists. So the
    files that those modules or the `arguments` name count too.
    Paths within the working folder are relative, so that a copy of it looks at its own files.
    """
    reads: Reads = {}
    written, is_over = set(), False
    folder, skipped = Path.cwd(), [*_OF_THE_SYSTEM, *(path.absolute() for path in ignored)]

    def name_of(path: Path) -> str:
        path = path.absolute()
        return str(path.relative_to(folder) if path.is_relative_to(folder) else path)

    def note(path: Path) -> None:
        name, path = name_of(path), path.absolute()
        if name in reads or name in written or any(map(path.is_relative_to, skipped)):
            return
        if is_users(str(path)):
            reads[name] = ""  # since hashing it comes here again
            reads[name] = content_hash(str(path))

    def watch(event: str, details: tuple[Any, ...]) -> None:
        if is_over or event not in ("open", "sqlite3.connect", "os.listdir", "os.scandir"):
            return
        if not isinstance(details[0], str | bytes | os.PathLike):
            return
        if event.startswith("os.") and _is_a_search(sys._getframe(1)):
            return
        path = Path(os.fsdecode(details[0]))
        if event == "open" and details[2] & (os.O_WRONLY | os.O_CREAT):
            written.add(name_of(path))  # what the code makes itself is none of its inputs
            reads.pop(name_of(path), None)
        note(path)

    sys.addaudithook(watch)  # which cannot be taken off again
    try:
        yield reads
    finally:
        is_over = True
    for module in [Path(name) for name in reads if name.endswith(".py")]:
        for path in _files_named_in(module, arguments):
            note(path)

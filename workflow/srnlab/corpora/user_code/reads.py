"""Noting which of the user's files some code reads, to tell later whether any has changed."""

import os
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any

from srnlab.corpora.user_code.importing import is_users
from srnlab.files import digest, sha256
from srnlab.paths import PACKAGE

Reads = dict[str, str]  # the hash of each file, by its path

_OF_THE_SYSTEM = [Path("/proc"), Path("/sys"), Path("/dev")]


def content_hash(name: str) -> str:
    """Hash a file, or a folder's list of names. One that is missing may yet appear."""
    path = Path(name)
    if path.is_dir():
        return digest(sorted(set(os.listdir(path)) - {"__pycache__"}))
    return sha256(path) if path.is_file() and os.access(path, os.R_OK) else ""


def _is_a_search(frame: FrameType) -> bool:
    """Tell whether Python lists a folder to find a module, or srnlab to find a study."""
    callers = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
    between = takewhile(lambda file: not is_users(file), callers)
    return any("importlib" in file or Path(file).is_relative_to(PACKAGE) for file in between)


@contextmanager
def noting_reads(ignored: Collection[Path]) -> Iterator[Reads]:
    """Note the modules and files that Python opens, and the folders that it lists.

    Paths within the working folder are relative, so that a copy of it looks at its own files.
    """
    reads: Reads = {}
    written, is_over = set(), False
    folder, skipped = Path.cwd(), [*_OF_THE_SYSTEM, *(path.absolute() for path in ignored)]

    def note(event: str, details: tuple[Any, ...]) -> None:
        if is_over or event not in ("open", "sqlite3.connect", "os.listdir", "os.scandir"):
            return
        if not isinstance(details[0], str | bytes | os.PathLike):
            return
        if event.startswith("os.") and _is_a_search(sys._getframe(1)):
            return
        path = Path(os.fsdecode(details[0])).absolute()
        name = str(path.relative_to(folder) if path.is_relative_to(folder) else path)
        if event == "open" and details[2] & (os.O_WRONLY | os.O_CREAT):
            written.add(name)  # what the code makes itself is none of its inputs
            reads.pop(name, None)
        if name in reads or name in written or any(map(path.is_relative_to, skipped)):
            return
        if is_users(str(path)):
            reads[name] = ""  # since hashing it comes here again
            reads[name] = content_hash(str(path))

    sys.addaudithook(note)  # which cannot be taken off again
    try:
        yield reads
    finally:
        is_over = True

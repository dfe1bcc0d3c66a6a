"""Which source files a step runs, found by following its imports."""

import hashlib
import re
from functools import cache
from pathlib import Path

from srnlab.paths import PACKAGE
from srnlab.store.files import digest

# The package imports itself only in this form. A test holds it to that, against the parser.
_IMPORT = re.compile(r"^ *from (srnlab[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def source_of(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _text(module: str) -> str:
    return source_of(module).read_text("utf-8")  # also evens out line endings


@cache
def imports_of(module: str) -> frozenset[str]:
    candidates = set()
    for parent, names in _IMPORT.findall(_text(module)):
        candidates |= {parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))}
    return frozenset(name for name in candidates if name.islower() and source_of(name).is_file())


@cache
def code_hash(module: str) -> str:
    """A hash of the module and of all in srnlab that it imports, however indirectly."""
    found, waiting = set(), {module}
    while waiting:
        found |= waiting
        waiting = {other for name in waiting for other in imports_of(name)} - found
    return digest({name: hashlib.sha256(_text(name).encode()).hexdigest() for name in found})[:16]

"""Writing a file whole or not at all, and hashing it."""

import glob
import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from srnlab.errors import InputError


class UnreadableError(InputError):
    """A file that is there, but not in the format that the workflow writes."""


def as_path(name: str, given: Any) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{name} must be a file name or a Path, not {given!r}")
    return Path(given)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(value: object) -> str:
    """Give the SHA-256 of any value that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary name that becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # What a killed job left. Should that job still run, it now fails and changes nothing.
    for leftover in path.parent.glob(f".partial-{'?' * 8}-{glob.escape(path.name)}"):
        leftover.unlink(missing_ok=True)
    partial = path.with_name(f".partial-{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield partial
        with partial.open("rb") as file:
            os.fsync(file.fileno())  # a full disk may only show here
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    with replacing(path) as partial:
        partial.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def read_json(path: Path) -> Any:
    with explaining_faults(path):
        return json.loads(path.read_text("utf-8"))


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    """Turn a failure to read a cached file into advice."""
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path} is not there. Build it with: srnlab run --cores 8") from None
    except Exception as error:  # each format's reader has exceptions of its own
        raise UnreadableError(
            f"{path} cannot be read ({error}). Delete it and run the workflow again to rebuild it."
        ) from error

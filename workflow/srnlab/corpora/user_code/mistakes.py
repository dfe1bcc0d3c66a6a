"""Telling a mistake in a user's code by the config's entry and the line of the user's file."""

import argparse
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from srnlab.corpora.user_code.importing import is_users
from srnlab.errors import InputError


class CodeError(InputError):
    """A mistake in a user's Python file. Its `__cause__` is any exception that showed it."""


class NotFiniteError(CodeError):
    """A measure gave NaN, an infinity or no points, which may be for want of training."""


@contextmanager
def blaming_key(key: str) -> Iterator[None]:
    """Name a key of the config before the message of a mistake."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


@contextmanager
def blaming(study: str, key: str = "") -> Iterator[None]:
    """Name the entry under `corpora`, and any key in it, before the message of a mistake."""
    entry, _, cell = study.partition("/cells/")
    place = f"corpora.{entry}.{key}" if key else f"corpora.{entry}"
    with blaming_key(f"{place} (cell {cell})" if cell else place):
        yield


def line_of(file: str, number: int | None) -> str:
    path = Path(file)
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return f"{shown}, line {number}"


def _way_out(error: BaseException, frames: traceback.StackSummary) -> str:
    if isinstance(error, ImportError) and "relative import" in str(error):
        return (
            ". The file runs as a script does, so import its neighbours without a dot, like "
            "`import helpers`."
        )
    if isinstance(error, SystemExit) and any(f.filename == argparse.__file__ for f in frames):
        return (
            ". srnlab imports the file without a command line. Put the code that reads one under "
            '`if __name__ == "__main__":`, and give the function its arguments in the config.'
        )
    return ""


def explain(error: BaseException, file: str) -> str:
    """Give the named file's last line that ran, any deeper one of the user's, and the error."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [(frame.filename, frame.lineno) for frame in frames if is_users(frame.filename)]
    problem = str(error)
    if isinstance(error, SyntaxError) and error.filename and is_users(error.filename):
        lines.append((error.filename, error.lineno))
        problem = error.msg
    in_named_file = [line for line in lines if Path(line[0]) == Path(file).resolve()]
    shown = dict.fromkeys(in_named_file[-1:] + lines[-1:])
    places = ", then ".join(line_of(*line) for line in shown)
    return f"{places or file}: {type(error).__name__}: {problem}{_way_out(error, frames)}"

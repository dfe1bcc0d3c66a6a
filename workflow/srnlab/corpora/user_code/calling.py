"""Calling a user's function. Whatever goes wrong is told by the line of the user's file."""

import inspect
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from srnlab.config.calls import Call
from srnlab.corpora.user_code.arguments import arguments_for
from srnlab.corpora.user_code.importing import imported, is_users
from srnlab.errors import InputError, unknown


class CodeError(InputError):
    """A mistake in a user's Python file. Its `__cause__` is any exception that showed it."""


@contextmanager
def blaming(study: str, key: str = "") -> Iterator[None]:
    """Name the config's entry, and any key in it, before the message of a mistake."""
    try:
        yield
    except InputError as error:
        entry, _, cell = study.partition("/cells/")
        place = f"corpora.{entry}.{key}" if key else f"corpora.{entry}"
        if cell:
            place += f" (cell {cell})"
        raise InputError(f"{place}: {error}") from None


def _shown(file: str) -> Path:
    path = Path(file)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _explained(error: BaseException, call: Call) -> str:
    """Give the last line of the named file that ran, and any deeper one of the user's."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [(frame.filename, frame.lineno) for frame in frames if is_users(frame.filename)]
    problem = str(error)
    if isinstance(error, SyntaxError) and error.filename and is_users(error.filename):
        lines.append((error.filename, error.lineno))
        problem = error.msg
    in_named_file = [line for line in lines if Path(line[0]) == Path(call.file).resolve()]
    shown = dict.fromkeys(in_named_file[-1:] + lines[-1:])
    places = ", then ".join(f"{_shown(file)}, line {number}" for file, number in shown)
    return f"{places or call.file}: {type(error).__name__}: {problem}"


class UserFunction:
    """A function that a config names, with its arguments checked and converted."""

    def __init__(self, module: ModuleType, call: Call, leading: Sequence[str]) -> None:
        function = getattr(module, call.function, None)
        if not callable(function):
            defined = [
                name
                for name, each in inspect.getmembers(module, inspect.isfunction)
                if each.__module__ == module.__name__
            ]
            raise CodeError(f"{call.file}: {unknown('function', call.function, defined)}")
        self._function, self.place = function, f"{call.file}: {call.function}"
        if code := getattr(inspect.unwrap(function), "__code__", None):
            self.place = f"{_shown(code.co_filename)}, line {code.co_firstlineno}: {call.function}"
        try:
            self._arguments = arguments_for(function, call.arguments, leading)
        except InputError as error:
            raise CodeError(f"{self.place}: {error}") from None

    def __call__(self, *leading: Any) -> Any:
        return self._function(*leading, **self._arguments)


@contextmanager
def function_of(call: Call, leading: Sequence[str] = ()) -> Iterator[UserFunction]:
    """Load a function afresh. `leading` names the arguments that it will be called with."""
    if not Path(call.file).is_file():
        raise CodeError(f"{call.file}: there is no such file beside the config, or here")
    try:
        with imported(Path(call.file)) as module:
            yield UserFunction(module, call, leading)
    except CodeError:
        raise
    except (Exception, SystemExit) as error:
        raise CodeError(_explained(error, call)) from error

"""Loading a function that a config names. All of this runs in the user's process."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from srnlab.config.calls import Call, Definition, name_of
from srnlab.corpora.user_code.arguments import arguments_for
from srnlab.corpora.user_code.importing import import_afresh
from srnlab.corpora.user_code.mistakes import CodeError, explain, line_of
from srnlab.errors import InputError, unknown


class UserFunction:
    """A function that a config names, with its arguments checked and converted."""

    def __init__(self, module: ModuleType, call: Call, leading: Sequence[str]) -> None:
        function = getattr(module, call.function, None)
        if not callable(function):
            defined = [
                name
                for name, member in inspect.getmembers(module, inspect.isfunction)
                if member.__module__ == module.__name__
            ]
            raise CodeError(f"{call.file}: {unknown('function', call.function, defined)}")
        self._function = function
        self.place = f"{call.file}: {call.function}"
        self.docstring = ""
        if code := getattr(inspect.unwrap(function), "__code__", None):
            self.place = f"{line_of(code.co_filename, code.co_firstlineno)}: {call.function}"
            self.docstring = inspect.getdoc(function) or ""
        try:
            self._arguments = arguments_for(function, call.arguments, leading)
        except InputError as error:
            raise CodeError(f"{self.place}: {error}") from None

    def __call__(self, *leading: Any) -> Any:
        return self._function(*leading, **self._arguments)


@contextmanager
def function_of(call: Call, leading: Sequence[str] = ()) -> Iterator[UserFunction]:
    """Load a function afresh. `leading` names the arguments that it will be called with."""
    try:
        with chdir(Path.cwd()):  # which undoes any change of folder
            yield UserFunction(import_afresh(Path(call.file).resolve()), call, leading)
    except CodeError:
        raise
    except (Exception, SystemExit) as error:
        raise CodeError(explain(error, call.file)) from error


def definition_of(call: Call, leading: Sequence[str] = ()) -> Definition:
    """Load a function, to check it and to read its docstring."""
    with function_of(call, leading) as function:
        sentence = " ".join(function.docstring.partition("\n\n")[0].split())
    if sentence and sentence[-1] not in ".?!":
        sentence += "."
    return Definition(name_of(call), sentence)

"""A function of the user's, as a config names it: `{call: "elman.py:xor", bits: 3000}`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import PlainSerializer, PlainValidator

_FORM = 'name a Python file and a function in it, like "mine.py:sentences"'


@dataclass(frozen=True)
class Call:
    """A function in a Python file, and its arguments as they were written."""

    file: str
    function: str
    arguments: dict[str, Any] = field(hash=False)

    @classmethod
    def read(cls, given: Any) -> Self:
        """Take `file.py:function`, or a mapping that has this under `call`."""
        if isinstance(given, cls):
            return given
        arguments = dict(given) if isinstance(given, Mapping) else {"call": given}
        if "call" not in arguments:
            raise ValueError(f"the key `call` is needed. It must {_FORM}")
        target = arguments.pop("call")
        file, _, function = str(target).rpartition(":")
        if not (file.endswith(".py") and function.isidentifier()):
            raise ValueError(f"{_FORM}, not {target!r}")
        return cls(file, function, arguments)

    def written(self) -> dict[str, Any]:
        return {"call": f"{self.file}:{self.function}", **self.arguments}

    @property
    def name(self) -> str:
        """How results show it: without its folder, like `elman.py:xor(bits=3000)`."""
        name = f"{Path(self.file).name}:{self.function}"
        if not self.arguments:
            return name
        arguments = ", ".join(f"{key}={value}" for key, value in self.arguments.items())
        return f"{name}({arguments})"


def name_of(file: str | Call) -> str:
    return file.name if isinstance(file, Call) else Path(file).name


def path_of(file: str | Call) -> str:
    return file.file if isinstance(file, Call) else file


def _data_file(given: Any) -> str | Call:
    if isinstance(given, Mapping | Call):
        return Call.read(given)
    if not isinstance(given, str | os.PathLike):
        raise ValueError(f"expected a file's name or a call, not {given!r:.60}")
    name = os.fspath(given)
    if name.rpartition(":")[0].endswith(".py"):
        raise ValueError(f'to call a function, write {{call: "{name}"}}')
    return name


def _written(file: str | Call) -> Any:
    return file.written() if isinstance(file, Call) else file


Function = Annotated[Call, PlainValidator(Call.read), PlainSerializer(_written)]
DataFile = Annotated[str | Call, PlainValidator(_data_file), PlainSerializer(_written)]

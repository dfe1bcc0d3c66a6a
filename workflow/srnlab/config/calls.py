"""A function of the user's, as a config names it: `{call: "elman.py:xor", bits: 3000}`."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import PlainSerializer, PlainValidator

_FORM = 'name a Python file and a function in it, like "mine.py:sentences"'
_EXPONENT = re.compile(r"[-+]?[\d.]+[eE][-+]?\d+")  # a number that most YAML readers leave as text


def is_call(value: object) -> bool:
    return isinstance(value, Mapping) and ".py:" in str(value.get("call"))


def with_quotes(text: str) -> str:
    """Write an argument that is to stay text, whatever it looks like."""
    return json.dumps(text, ensure_ascii=False)


def is_quoted(argument: object) -> bool:
    return isinstance(argument, str) and argument.startswith('"')


def unquoted(argument: Any) -> Any:
    if isinstance(argument, list):
        return [unquoted(item) for item in argument]
    if isinstance(argument, dict):
        return {unquoted(key): unquoted(item) for key, item in argument.items()}
    return json.loads(argument) if is_quoted(argument) else argument


def _quoted_throughout(argument: Any) -> Any:
    if isinstance(argument, list | tuple):
        return [_quoted_throughout(item) for item in argument]
    if isinstance(argument, Mapping):
        return {_quoted_throughout(k): _quoted_throughout(item) for k, item in argument.items()}
    if isinstance(argument, str) and not _EXPONENT.fullmatch(argument):
        return with_quotes(argument)
    return argument


def with_calls_quoted(config: Any) -> Any:
    """In a config that comes from Python, every text among a call's arguments is meant as text."""
    if isinstance(config, list):
        return [with_calls_quoted(item) for item in config]
    if is_call(config):
        return {key: _quoted_throughout(item) for key, item in config.items()} | {
            "call": config["call"]
        }
    if isinstance(config, Mapping):
        return {key: with_calls_quoted(item) for key, item in config.items()}
    return config


@dataclass(frozen=True)
class Call:
    """A function in a Python file, and its arguments as they were written, with any quotes."""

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
        """The call without its folder, like `elman.py:xor(bits=3000)`."""
        name = f"{Path(self.file).name}:{self.function}"
        if not self.arguments:
            return name
        arguments = ", ".join(f"{key}={value}" for key, value in self.arguments.items())
        return f"{name}({arguments})"


class Definition(NamedTuple):
    """How results name a function, and the first paragraph of its docstring, which may be empty."""

    name: str
    sentence: str


def name_of(file: str | Call) -> str:
    """Say how results show a file or a call: without its folder, and without quotes."""
    if isinstance(file, Call):
        return replace(file, arguments=unquoted(file.arguments)).name
    return Path(file).name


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

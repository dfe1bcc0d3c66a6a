"""Turning the text of a config into the arguments that a user's function declares."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from srnlab.errors import InputError, unknown

# Digits after a leading 0, like 0011, are a string of symbols.
_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]*)")
_DECIMAL = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_VAGUE = (inspect.Parameter.empty, Any, object, list, tuple, dict)


def _as_yaml(value: Any) -> Any:
    """Read numbers, `true` and `false`, also within lists and mappings."""
    if isinstance(value, list):
        return [_as_yaml(each) for each in value]
    if isinstance(value, dict):
        return {_as_yaml(key): _as_yaml(each) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    if _WHOLE.fullmatch(value):
        return int(value)
    if _DECIMAL.fullmatch(value):
        return float(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def _type_of(parameter: inspect.Parameter, function: Callable[..., Any]) -> Any:
    """Resolve one annotation alone, since others may name what only a type checker imports."""
    if not isinstance(parameter.annotation, str):
        return parameter.annotation
    try:
        return eval(parameter.annotation, getattr(inspect.unwrap(function), "__globals__", {}))
    except NameError as error:
        raise InputError(f"the type of {parameter.name}: {error}") from None


def _converted(name: str, value: Any, annotation: Any) -> Any:
    if annotation in _VAGUE:
        return _as_yaml(value)
    try:
        adapter = TypeAdapter(annotation)
        with suppress(ValidationError):
            return adapter.validate_python(value)
        return adapter.validate_python(_as_yaml(value))  # like 1e4 for a whole number
    except ValidationError as error:
        problem = error.errors()[0]["msg"].replace("Input", "it", 1)
        raise InputError(f"the argument {name}: {problem}, not {value!r:.60}") from None
    except PydanticUserError:
        raise InputError(f"a config cannot give the argument {name} as {annotation}") from None


def arguments_for(
    function: Callable[..., Any], written: Mapping[str, Any], leading: Sequence[str] = ()
) -> dict[str, Any]:
    """Check and convert a call's arguments. `leading` names those that srnlab itself gives."""
    signature = inspect.signature(function)
    parameters = signature.parameters
    catch_all = next((p for p in parameters.values() if p.kind is p.VAR_KEYWORD), None)
    arguments = {}
    for name, value in written.items():
        parameter = parameters.get(name, catch_all)
        if parameter is None:
            raise InputError(unknown("argument", name, list(parameters)[len(leading) :]))
        arguments[name] = _converted(name, value, _type_of(parameter, function))
    try:
        signature.bind(*leading, **arguments)
    except TypeError as error:
        given = ", ".join([*leading, *arguments])
        raise InputError(f"it cannot be called with ({given}): {error}") from None
    return arguments

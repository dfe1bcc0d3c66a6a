"""Turning the text of a config into the arguments that a user's function declares.

An argument arrives as it was written, so text that was quoted still has its quotes.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from srnlab.config.calls import is_quoted, unquoted
from srnlab.config.strict_yaml import TRUTH_WORDS
from srnlab.errors import InputError, unknown

# Digits after a leading 0, like 0011, are a string of symbols.
_DIGITS_AFTER_0 = re.compile(r"0[0-9]+")
_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]*)")
_DECIMAL = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_TRUTHS = {"true": True, "false": False}
_VAGUE = (Any, object, list, tuple, dict)


def _as_yaml(value: Any, truths: Mapping[str, bool] = TRUTH_WORDS) -> Any:
    """Read numbers and truth values. In keys, or among words like `[in, on]`, `on` is a word."""
    if isinstance(value, list):
        if any(_DIGITS_AFTER_0.fullmatch(str(item)) for item in value):
            return unquoted(value)  # like [00, 01, 10, 11]
        are_truths = all(str(item).lower() in TRUTH_WORDS for item in value)
        return [_as_yaml(item, TRUTH_WORDS if are_truths else _TRUTHS) for item in value]
    if isinstance(value, dict):
        return {_as_yaml(key, _TRUTHS): _as_yaml(item) for key, item in value.items()}
    if not isinstance(value, str) or is_quoted(value):
        return unquoted(value)
    if _WHOLE.fullmatch(value):
        return int(value)
    if _DECIMAL.fullmatch(value):
        return float(value)
    return truths.get(value.lower(), value)


def _type_like(default: Any) -> Any:
    """Give the type that a default value stands for. A whole number allows a fraction too."""
    if isinstance(default, list | tuple) and {type(item) for item in default} == {str}:
        return list[str]
    if isinstance(default, Path):
        return Path
    return {bool: bool, int: int | float, float: float, str: str}.get(type(default), Any)


def _type_of(parameter: inspect.Parameter, function: Callable[..., Any], value: Any) -> Any:
    """Resolve one annotation alone, since others may name what only a type checker imports."""
    if parameter.annotation is parameter.empty:
        is_as_meant = value is None or (
            is_quoted(value) and not isinstance(parameter.default, Path)
        )
        return Any if is_as_meant else _type_like(parameter.default)
    if not isinstance(parameter.annotation, str):
        return parameter.annotation
    try:
        return eval(parameter.annotation, getattr(inspect.unwrap(function), "__globals__", {}))
    except NameError as error:
        raise InputError(f"the type of {parameter.name}: {error}") from None


def _converted(name: str, value: Any, wanted: Any) -> Any:
    if wanted in _VAGUE:
        return _as_yaml(value)
    try:
        adapter = TypeAdapter(wanted)
        with suppress(ValidationError):
            return adapter.validate_python(_as_yaml(value), strict=True)
        with suppress(ValidationError):
            return adapter.validate_python(unquoted(value))  # like 1.10 for a text
        return adapter.validate_python(_as_yaml(value))  # like 1e4 for a whole number
    except ValidationError as error:
        problem = error.errors()[0]["msg"].replace("Input", "it", 1)
        raise InputError(f"the argument {name}: {problem}, not {unquoted(value)!r:.60}") from None
    except PydanticUserError:
        raise InputError(f"a config cannot give the argument {name} as {wanted}") from None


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
        try:
            arguments[name] = _converted(name, value, _type_of(parameter, function, value))
        except InputError as error:
            if parameter.annotation is not parameter.empty:
                raise
            raise InputError(
                f"{error}. Its default, {parameter.default!r:.60}, tells its type. To give "
                "another, annotate the argument, or put text in quotes."
            ) from None
    try:
        signature.bind(*leading, **arguments)
    except TypeError as error:
        given = ", ".join([*leading, *arguments])
        problem = f"it cannot be called with ({given}): {error}"
        if "network" in parameters and not leading:
            problem += ". Only a measure is given a network. Get one with `srnlab.load`."
        raise InputError(problem) from None
    return arguments

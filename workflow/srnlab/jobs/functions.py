"""Calling a function that a rule names, with arguments that have travelled as JSON."""

import inspect
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, get_type_hints

from pydantic import TypeAdapter


def function_named(name: str) -> Callable[..., Any]:
    """Find `module:function`. A module alone stands for its function `run`."""
    module, _, function = name.partition(":")
    return getattr(import_module(module), function or "run")


def typed_arguments(
    function: Callable[..., Any], given: Mapping[str, Any], offered: Mapping[str, Any]
) -> dict[str, Any]:
    """Convert what is `given`, and what it takes of the `offered`, to a function's own types."""
    wanted, types = inspect.signature(function).parameters, get_type_hints(function)
    values = {name: value for name, value in offered.items() if name in wanted} | dict(given)
    return {name: TypeAdapter(types[name]).validate_python(each) for name, each in values.items()}

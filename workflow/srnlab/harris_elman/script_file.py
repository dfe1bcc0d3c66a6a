"""A script file as it is written: its keys, variables and constraints."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from srnlab.config.model import Settings
from srnlab.errors import InputError, unknown

MAX_COMBINATIONS = 500_000  # tried while applying the constraints

Value = Mapping[str, str]  # by field; a plain value has the one field ""
Binding = Mapping[str, Value]  # by variable


def _lines(value: Any) -> Any:
    return value.splitlines() if isinstance(value, str) else value or []


Lines = Annotated[list[str], BeforeValidator(_lines)]


class ScriptFile(Settings):
    skeleton: Annotated[Lines, Field(min_length=1)]
    variables: dict[str, Any] = Field(default_factory=dict)
    constraints: Lines = Field(default_factory=list)
    groups: dict[str, list[str]] = Field(default_factory=dict)
    classes: dict[str, list[str]] | None = None
    left_out: list[str] = Field(default_factory=list)
    activations: dict[str, str] | None = None
    trajectories: Annotated[list[dict[str, str]], Field(min_length=2, max_length=2)] | None = None


class Reference(NamedTuple):
    """A name in a skeleton or constraint: `variable.field`, or a variable's whole value."""

    variable: str
    field: str

    def __str__(self) -> str:
        return f"{self.variable}.{self.field}" if self.field else self.variable

    def value_in(self, binding: Binding) -> str | Value:
        return binding[self.variable].get(self.field, binding[self.variable])


def _values(name: str, given: Any) -> list[Value]:
    if not isinstance(given, list) or not given:
        raise InputError(f"variables.{name}: expected a list of values, or another variable's name")
    values: list[Value] = []
    for number, entry in enumerate(given, 1):
        value = entry if isinstance(entry, dict) else {"": entry}
        place = f"variables.{name}, value {number}"
        if not value or not all(isinstance(text, str) and text.strip() for text in value.values()):
            raise InputError(f"{place}: every field needs one or more words")
        values.append({field: " ".join(text.split()) for field, text in value.items()})
        if set(value) != set(values[0]):
            raise InputError(f"{place}: its fields differ from value 1's ({', '.join(values[0])})")
    return values


def read_variables(given: Mapping[str, Any]) -> dict[str, list[Value]]:
    variables = {n: _values(n, v) for n, v in given.items() if not isinstance(v, str)}
    for name, other in given.items():
        if not re.fullmatch(r"[\w-]+", name):
            raise InputError(f"variables: {name!r} must be made of letters, digits, '_' and '-'")
        if isinstance(other, str) and other not in variables:
            raise InputError(f"variables.{name}: {unknown('variable', other, variables)}")
    return {name: variables[v if isinstance(v, str) else name] for name, v in given.items()}


def reference(text: str, variables: Mapping[str, Sequence[Value]], place: str) -> Reference:
    variable, _, field = text.strip().partition(".")
    if variable not in variables:
        raise InputError(f"{place}: {unknown('variable', variable, variables)}")
    fields = [name for name in variables[variable][0] if name]
    if field and field not in fields:
        raise InputError(f"{place}: {unknown(f'field of {variable}', field, fields)}")
    return Reference(variable, field)


class Constraint(NamedTuple):
    place: str
    left: Reference
    equal: bool
    right: Reference | str

    @property
    def variables(self) -> set[str]:
        return {side.variable for side in (self.left, self.right) if isinstance(side, Reference)}

    def holds(self, binding: Binding) -> bool:
        right = self.right if isinstance(self.right, str) else self.right.value_in(binding)
        return (self.left.value_in(binding) == right) == self.equal


def read_constraint(number: int, text: str, variables: Mapping[str, Sequence[Value]]) -> Constraint:
    place = f"constraint {number} ({text})"
    parts = re.fullmatch(r"([^=!]+)(==|!=)([^=!]+)", text)
    if not parts:
        raise InputError(f"{place}: write it as `a.field == b.field` or `a.field != b.field`")
    left, other = reference(parts[1], variables, place), parts[3].strip()
    is_value = any(other == value.get(left.field) for value in variables[left.variable])
    right = other if is_value and other not in variables else reference(other, variables, place)
    return Constraint(place, left, parts[2] == "==", right)


def bindings(
    variables: Mapping[str, Sequence[Value]], constraints: Sequence[Constraint]
) -> list[Binding]:
    """List every choice of values that meets the constraints, applying each early."""
    chosen: list[Binding] = [{}]
    for name, values in variables.items():
        if len(chosen) * len(values) > MAX_COMBINATIONS:
            raise InputError(
                f"variables.{name}: the script expands past the limit of "
                f"{MAX_COMBINATIONS:,} combinations"
            )
        chosen = [{**binding, name: value} for binding in chosen for value in values]
        for constraint in constraints:
            if name in constraint.variables and constraint.variables <= set(chosen[0]):
                chosen = [binding for binding in chosen if constraint.holds(binding)]
                if not chosen:
                    raise InputError(
                        f"{constraint.place}: no choice of values meets the constraints"
                    )
    return chosen

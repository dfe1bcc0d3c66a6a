"""The base of all settings models, the kinds of value that they share, and their errors."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from srnlab.errors import InputError, unknown

MAX_STEPS = 10_000_000  # symbols in one corpus

_WORDS_FOR_OFF = ("no", "none", "off", "false")

M = TypeVar("M", bound=BaseModel)


class Settings(BaseModel):
    """A checked, immutable set of settings, which refuses keys that it does not know."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields))
        return given

    def changed(self, changes: Mapping[str, Any], place: str) -> Self:
        """Give these settings with some changed. A fault is reported under the key `place`."""
        return checked(type(self), {**self.model_dump(), **changes}, place)

    def only(self, model: type[M]) -> M:
        """Give just the part of these settings that a narrower model has."""
        return model.model_construct(**{key: getattr(self, key) for key in model.model_fields})


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {value}")
    if isinstance(value, str) and re.fullmatch(r"[-+]?[\d.]*,[\d,.]+", value):
        raise ValueError(f"{value!r} has a comma. Write numbers like 0.01 or 600000")
    return value


def _whole_number(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d+\.\d{3}", value):
        raise ValueError(f"{value!r} is ambiguous. Write whole numbers without separators")
    if isinstance(value, str) and re.fullmatch(r"\d+(\.\d*)?[eE]\+?\d{1,2}", value):
        return float(value)
    return _number(value)


def _as_list(value: Any) -> Any:
    """Read `papers=a` and `papers=a,b` on the command line as lists."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",")]
    return [] if value is None else value


def without_nulls(given: Any) -> Any:
    """Leave out the measures, claims or figures that a later config has set to null."""
    if isinstance(given, Mapping):
        return {name: value for name, value in given.items() if value is not None}
    return {} if given is None else given


def _file_name(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_whole_number)]
Listed = BeforeValidator(_as_list)

Seeds = Annotated[Whole, Field(ge=1, le=100_000)]
HiddenUnits = Annotated[Whole, Field(ge=1, le=2_000)]
LearningRate = Annotated[Number, Field(gt=0, le=1e6)]
WeightRange = Annotated[Number, Field(ge=0, le=1e3)]
Clip = Annotated[Number, Field(gt=0, le=1e6)] | None
File = Annotated[str, BeforeValidator(_file_name)]
Activation = Literal["tanh", "logistic"]


def _report_name(name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", name := name.removesuffix(".html")):
        raise ValueError(f"{name!r} is not a safe file name. Use letters, digits, '-' and '_'")
    return name


class General(Settings):
    """The settings at the top of the config, which belong to no kind of study."""

    seeds: Seeds
    block_size: Annotated[Whole, Field(ge=1, le=1_000)]
    papers: Annotated[list[str], Listed]
    report: Annotated[str, AfterValidator(_report_name)]
    figure_titles: bool
    depends_on: Annotated[list[File], Listed] | None


def checked(model: type[M], given: Any, place: str, origin: str = "") -> M:
    """Validate, and report each problem under its dotted key, which starts with `place`."""
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            key = ".".join(str(part) for part in (place, *problem["loc"]) if part != "")
            if problem["type"] == "value_error":
                message = str(problem["ctx"]["error"])
            elif problem["type"] == "missing":
                message = "this key is needed"
            elif problem["type"] in ("model_type", "dict_type"):
                message = f"expected keys and values, not {problem['input']!r:.60}"
            else:
                message = (
                    f"{problem['msg'].replace('Input', 'it', 1)}, not {problem['input']!r:.60}"
                )
            if "number" in message and str(problem["input"]).lower() in _WORDS_FOR_OFF:
                message += ". Write null for a setting that is off"
            problems.append(": ".join(part for part in (origin, key, message) if part))
        raise InputError("\n".join(problems[:10])) from None

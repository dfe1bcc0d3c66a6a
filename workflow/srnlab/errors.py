"""What users are told of their mistakes, and the checks of single arguments."""

import difflib
import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

_MOST_LISTED = 45


class InputError(ValueError):
    """A bad setting, file or argument. The command line shows it without a traceback."""


class TrainingWarning(RuntimeWarning):
    """Training went wrong: the network diverged, or ended far worse than it once was."""


class UnknownSymbolWarning(UserWarning):
    """A text has symbols that the model does not know, which were all scored as one."""


def listing(names: Iterable[object]) -> str:
    shown = [str(name) for name in names]
    if len(shown) > _MOST_LISTED:
        shown = [*shown[: _MOST_LISTED - 1], "…", shown[-1]]
    return ", ".join(shown) or "none"


def suggestion(name: object, known: Iterable[str]) -> str:
    """Give a sentence that suggests the nearest name, if any is near."""
    folded = {each.casefold(): each for each in known}
    near = difflib.get_close_matches(name.casefold(), folded, n=1) if isinstance(name, str) else []
    return f" Did you mean {folded[near[0]]!r}?" if near else ""


def unknown(kind: str, name: object, known: Iterable[object]) -> str:
    """Say that `name` does not exist, suggest the nearest name and list what does."""
    names = [str(item) for item in known]
    return f"unknown {kind} {name!r}.{suggestion(name, names)} Available: {listing(names)}"


def one_of(kind: str, name: Any, known: Iterable[str]) -> str:
    if not isinstance(name, str) or name not in known:
        raise InputError(unknown(kind, name, known))
    return name


def whole_number(name: str, value: Any, least: int = 0, most: float = math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number from {least} up, not {value!r}")
    if int(value) > most:
        raise InputError(f"{name} must be at most {most:,}, not {int(value):,}")
    return int(value)


def whole_numbers(name: str, values: Any, least: int = 0) -> list[int]:
    """Check one whole number or several, and give them in order without repeats."""
    listed = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return sorted({whole_number(f"each of {name}", value, least) for value in listed})


def amount(name: str, value: Any) -> float:
    """Check a number that must be finite and not negative."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"{name} must be a number, finite and not negative, not {value!r}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, Iterable) and value in (True, False):
        return bool(value)
    raise InputError(f"{name} must be True or False, not {value!r}")

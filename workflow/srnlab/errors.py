"""The one exception for mistakes that a user can mend, and the wording of look-ups."""

import difflib
from collections.abc import Iterable

_MOST_LISTED = 45


class InputError(ValueError):
    """A bad setting, file or argument. The command line shows it without a traceback."""


def listing(names: Iterable[object]) -> str:
    shown = [str(name) for name in names]
    if len(shown) > _MOST_LISTED:
        shown = [*shown[: _MOST_LISTED - 1], "…", shown[-1]]
    return ", ".join(shown) or "none"


def unknown(kind: str, name: object, known: Iterable[object]) -> str:
    """Say that `name` does not exist, suggest the nearest name and list what does."""
    names = [str(item) for item in known]
    folded = {each.casefold(): each for each in names}
    near = difflib.get_close_matches(name.casefold(), folded, n=1) if isinstance(name, str) else []
    hint = f" Did you mean {folded[near[0]]!r}?" if near else ""
    return f"unknown {kind} {name!r}.{hint} Available: {listing(names)}"

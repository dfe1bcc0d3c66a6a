"""Readings, the named ways to fill in a paper's settings: their names, `like:` and sources."""

import difflib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from srnlab.config.model import M, checked
from srnlab.errors import InputError, unknown

STATED, AUTHORS_CODE, ASSUMED, FITTED = "stated", "author's code", "assumed", "fitted"
CONFIG = "config"  # the user's own choice

Source = tuple[str, str]  # one of the kinds above, and a note
_SAFE_NAME = re.compile(r"[^\W_](?:[\w-]|\.(?=\d)){0,59}")


# Both papers train a simple network by plain gradient descent, and state no more than that.
PLAIN_TRAINING: dict[str, Source] = dict.fromkeys(
    ["architecture", "optimizer", "momentum", "batch_size", "feedback", "stages"], (STATED, "")
)


@dataclass(frozen=True)
class Sourced(Generic[M]):
    """Settings, together with the source of each value."""

    settings: M
    sources: Mapping[str, Source]

    @property
    def fitted(self) -> list[str]:
        """The settings that were chosen to bring the results nearer to the paper's."""
        return [name for name, (kind, _) in self.sources.items() if kind == FITTED]


def check_names(names: Collection[str], place: str, reserved: Collection[str] = ()) -> None:
    """Refuse names that cannot be folders, also where the file system ignores case."""
    taken: dict[str, str] = {}
    for name in names:
        if not _SAFE_NAME.fullmatch(name):
            raise InputError(
                f"{place}: {name!r} is not a safe folder name. Use up to 60 letters, digits, "
                "'-' and '_', starting with a letter or digit."
            )
        if name.lower() in reserved:
            raise InputError(f"{place}: {name!r} is a folder of the pipeline's own. Rename it.")
        if taken.setdefault(name.lower(), name) != name:
            raise InputError(f"{place}: {taken[name.lower()]!r} and {name!r} differ only in case")


def resolve_readings(
    model: type[M],
    given: Mapping[str, Mapping[str, Any] | None],
    shipped: Mapping[str, Mapping[str, Any]],
    sources: Mapping[str, Mapping[str, Source]],
    place: str,
) -> dict[str, Sourced[M]]:
    """Work out the settings of every reading.

    One that is null keeps its shipped values, so that `like:` can still name it.
    """
    entries = {**shipped, **{name: entry for name, entry in given.items() if entry is not None}}
    for name in set(given) - set(entries):
        # Null may also drop a reading of an earlier config file, so only a near miss is refused.
        if difflib.get_close_matches(name, shipped, cutoff=0.85):
            raise InputError(f"{place}: {unknown('reading', name, shipped)}")
    readings = {}
    for name in entries:
        chain = [name]
        while (parent := entries[chain[-1]].get("like")) is not None:
            if not isinstance(parent, str) or parent not in entries:
                raise InputError(f"{place}.{chain[-1]}.like: {unknown('reading', parent, entries)}")
            if parent in chain:
                raise InputError(f"{place}: `like` makes a cycle: {' → '.join([*chain, parent])}")
            chain.append(parent)
        values = {key: value for link in chain[::-1] for key, value in entries[link].items()}
        values.pop("like", None)
        root = chain[-1]
        required = {key for key, field in model.model_fields.items() if field.is_required()}
        if root not in shipped and set(values) < required:
            raise InputError(
                f"{place}.{root}: a new reading needs every setting, or `like:` with one of "
                f"{', '.join(shipped)} to take the rest from"
            )
        settings = checked(model, values, f"{place}.{name}")
        original = checked(model, shipped[root], place) if root in shipped else None
        readings[name] = Sourced(
            settings,
            {
                key: sources[root][key]
                if original is not None and value == getattr(original, key)
                else (CONFIG, "")
                for key, value in settings
            },
        )
    return readings

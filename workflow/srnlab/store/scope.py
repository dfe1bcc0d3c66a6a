"""What the Python API may read of a run's own cache, while a measure or a drawing function runs.

Only the job's inputs are sure to be this run's. Any other file could be left from an earlier one.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from srnlab.files import read_json

_VARIABLE = "SRNLAB_READABLE"  # a variable, so that the user's own worker processes have it too


class Scope(NamedTuple):
    """A run's cache, and the file that lists what may be read of it. Before training, none does."""

    data: str
    listing: str | None = None


class BeforeTrainingError(Exception):
    """A measure that is tried on an untrained network has asked for more than that network."""


@contextmanager
def reading_only(scope: Scope) -> Iterator[None]:
    os.environ[_VARIABLE] = json.dumps(scope)
    try:
        yield
    finally:
        del os.environ[_VARIABLE]


def _current() -> Scope | None:
    return Scope(*json.loads(os.environ[_VARIABLE])) if _VARIABLE in os.environ else None


def own_cache() -> Path:
    scope = _current()
    return Path(scope.data if scope else "data")


def end_any_trial() -> None:
    """Keep a measure from training while a run is being planned."""
    scope = _current()
    if scope and scope.listing is None:
        raise BeforeTrainingError


@cache
def _listed(listing: str) -> frozenset[str]:
    return frozenset(name.removeprefix("data/") for name in read_json(Path(listing)))


def readable_in(data: Path) -> frozenset[str] | None:
    """Give the paths under a cache that may be read, or None if all may be."""
    scope = _current()
    if scope is None or data.resolve() != Path(scope.data).resolve():
        return None
    if scope.listing is None:
        raise BeforeTrainingError
    return _listed(scope.listing)

"""The one list of the kinds of study. All shared code loops over it."""

from functools import cache
from importlib.metadata import entry_points

from srnlab.corpora.kind import Corpora
from srnlab.kinds.harris_elman.kind import HarrisElman
from srnlab.kinds.kind import Kind
from srnlab.kinds.kirov_frank.kind import KirovFrank

_SHIPPED: list[type[Kind]] = [KirovFrank, HarrisElman, Corpora]


@cache
def kinds() -> dict[str, type[Kind]]:
    """Give each kind by its name. Another package adds one by the entry point `srnlab.kinds`."""
    added = [entry.load() for entry in entry_points(group="srnlab.kinds")]
    return {kind.name: kind for kind in [*_SHIPPED, *added]}


def kind_of(study: str) -> type[Kind]:
    """Find a cached study's kind. One whose package is not installed gets what all kinds share."""
    return kinds().get(study.partition("/")[0], Kind)

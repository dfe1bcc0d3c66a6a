"""The one list of the kinds of study. All shared code loops over it."""

from functools import cache
from importlib.metadata import entry_points

from srnlab.studies.corpora.kind import Corpora
from srnlab.studies.harris_elman.kind import HarrisElman
from srnlab.studies.kind import Kind
from srnlab.studies.kirov_frank.kind import KirovFrank

_SHIPPED: list[type[Kind]] = [KirovFrank, HarrisElman, Corpora]


@cache
def kinds() -> dict[str, type[Kind]]:
    """Give each kind by its name. Another package adds one by the entry point `srnlab.studies`."""
    added = [entry.load() for entry in entry_points(group="srnlab.studies")]
    return {kind.name: kind for kind in [*_SHIPPED, *added]}

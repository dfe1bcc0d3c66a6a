"""The cells of tables that hold more than text: JSON Lines, and functions' DataFrames."""

from dataclasses import dataclass

from srnlab.engine.symbols import SPACE


@dataclass(frozen=True)
class Unusable:
    """A cell that has no value. That matters only if its column is used."""

    problem: str


class Words(str):
    """A cell that was a list, and so holds words however few they are."""


def words_of(listed: object) -> Words | Unusable:
    """Make words of a list, as which tokens and their tags are often kept."""
    if isinstance(listed, list) and all(isinstance(item, str | int) for item in listed):
        return Words(" ".join(SPACE.join(str(item).split()) or SPACE for item in listed))
    return Unusable(f"{listed!r:.60} is neither a text nor a list of words or whole numbers")

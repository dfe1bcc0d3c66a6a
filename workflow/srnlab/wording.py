"""Small pieces of English for sentences that are made from tables."""

from collections.abc import Iterable


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Write a list as `a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, like `1 network` or `1,200 networks`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def is_tiny(number: float) -> bool:
    """Tell whether three decimals would hide a number that is more than a rounding error."""
    return 1e-12 < abs(number) < 0.001


def quoted(name: str) -> str:
    return f"“{name}”"

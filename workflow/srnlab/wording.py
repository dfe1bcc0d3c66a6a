"""Small pieces of English for sentences that are made from tables."""

from collections.abc import Iterable


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Write a list as `a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, like `1 network` or `1,200 networks`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(name: str) -> str:
    return f"“{name}”"


def span(values: Iterable[float], form: str = ".2f") -> str:
    """Write the range of some numbers, like `0.91 to 0.96`."""
    known = [value for value in values if value == value] or [float("nan")]
    low, high = (format(end(known), form).replace("-", "−") for end in (min, max))
    return low if low == high else f"{low} to {high}"

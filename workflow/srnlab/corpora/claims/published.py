"""What a paper printed, as a claim's `published` gives it: a rounded number, or a count."""

import math
import re
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

_LEAST_DECIMALS = 2


class RoundedNumber(NamedTuple):
    """A number that stands for all those from `low` to `high`."""

    value: float
    low: float
    high: float


class Count(NamedTuple):
    """So many networks out of a `total`."""

    shown: int
    total: int

    def __str__(self) -> str:
        return f"{self.shown} of {self.total}"

    @property
    def networks_needed(self) -> int:
        """About so many make our interval half as wide as the paper's, so that it can fit in."""
        return 4 * self.total


def read_published(text: str) -> RoundedNumber | Count:
    """Read a number with its decimals as they were typed, or a count. Raise ValueError otherwise.

    >>> read_published("0.830"), str(read_published("8 of 50"))
    (RoundedNumber(value=0.83, low=0.8295, high=0.8305), '8 of 50')
    """
    if found := re.fullmatch(r"\s*(\d{1,9})\s+(?:out\s+)?of\s+(\d{1,9})\s*", text):
        count = Count(int(found[1]), int(found[2]))
        if count.shown > count.total or not count.total:
            raise ValueError(f"{count} is no possible count of networks")
        return count
    try:
        number = Decimal(text)
    except InvalidOperation:
        number = Decimal("nan")
    if not number.is_finite() or math.isinf(number):
        raise ValueError(f"expected a number like 0.83, or a count like 8 of 50, not {text!r:.60}")
    last_place = min(int(number.as_tuple().exponent), -_LEAST_DECIMALS)
    half = Decimal(f"0.5e{last_place}")
    return RoundedNumber(float(number), float(number - half), float(number + half))

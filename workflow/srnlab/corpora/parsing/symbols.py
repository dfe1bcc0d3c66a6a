"""Splitting a user's text into symbols, and the limits on how many there may be."""

import re
import sys
from collections.abc import Callable, Mapping

from srnlab.corpora.settings import Split
from srnlab.engine.symbols import SPACE
from srnlab.errors import InputError

MAX_LENGTH = 1_000  # symbols in one sequence that is learned from as a whole
MAX_TEXT_SYMBOLS, MAX_TABLE_SYMBOLS = 10_000, 2_000  # different ones

Complaint = Callable[[int, str], InputError]  # makes the error about a row or line


def split(text: str, way: Split) -> list[str]:
    if way == "characters":
        return list(re.sub(r"\s", SPACE, text))
    return list(map(sys.intern, text.split()))  # a word that recurs is then stored once


def detect_split(texts: Mapping[int, list[str]], error: Complaint) -> Split:
    """Take words if a row's texts have a space inside, unless more rows speak against it."""
    spaced = [row for row, cells in texts.items() if any(len(t.split(None, 1)) > 1 for t in cells)]
    if not spaced:
        return "characters"
    unspaced = [texts[row] for row in texts.keys() - set(spaced)]
    single_words = sum(any(len(text) > 1 for text in cells) for cells in unspaced)
    if single_words > len(spaced):
        raise error(
            spaced[0],
            f"the space here would make all symbols words, and {single_words} of the {len(texts)} "
            "sequences would have only one. Set `symbols: characters` or `symbols: words`.",
        )
    return "words"

"""Symbols: the markers that srnlab adds, and how text is split into symbols and numbered."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from srnlab.errors import InputError, unknown

SPACE = "␣"  # stands for a space that is itself a symbol
# The symbols that srnlab adds to a user's own. `CUE` asks for an output, and `BLANK` is no target.
MARKERS = START, END, UNKNOWN, CUE, BLANK = "<s>", "</s>", "<unk>", "<go>", "<none>"
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\x1a]")


def tidy(text: str) -> str:
    """Give each accented letter one spelling, and drop what an editor adds unseen."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def has_words(alphabet: Iterable[str]) -> bool:
    return any(len(symbol) > 1 and symbol not in MARKERS for symbol in alphabet)


def split_symbols(text: str | Iterable[str], alphabet: Sequence[str]) -> list[str]:
    """Read text as words, or as characters when the alphabet has nothing longer but markers."""
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise InputError(f"a sequence must be text or a list of symbols, not {text!r}")
    if not isinstance(text, str):
        return [str(symbol) for symbol in text]
    if has_words(alphabet):
        return text.split()
    markers = [f" ?{marker} ?" for marker in MARKERS if marker in alphabet]
    found = re.findall("|".join([*markers, r"[\S ]"]), text)
    return [each.strip() or SPACE for each in found if each != " " or SPACE in alphabet]


def join_symbols(symbols: Sequence[str]) -> str:
    return ("" if all(len(symbol) == 1 for symbol in symbols) else " ").join(symbols)


def unit_numbers(symbols: Iterable[str], alphabet: Sequence[str], kind: str) -> np.ndarray:
    numbers = {symbol: number for number, symbol in enumerate(alphabet)}
    try:
        return np.fromiter(map(numbers.__getitem__, symbols), np.int64)
    except KeyError as error:
        raise InputError(unknown(f"{kind} symbol", error.args[0], alphabet)) from None

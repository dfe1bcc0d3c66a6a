"""Labels in any script. A character that no installed font has is shown by its code point."""

from functools import cache

import matplotlib as mpl
import pandas as pd
from matplotlib import font_manager


def _has(font_file: str, character: str) -> bool:
    try:
        return bool(font_manager.get_font(font_file).get_char_index(ord(character)))
    except (OSError, RuntimeError):  # a font that has been removed, or has bitmaps only
        return False


@cache
def _family_for(character: str) -> str | None:
    fonts = sorted(
        font_manager.fontManager.ttflist, key=lambda f: (f.name != "DejaVu Sans", f.name)
    )
    # The last-resort font has one box for all the characters of a script.
    usable = (f for f in fonts if f.style == "normal" and not f.name.startswith("Last Resort"))
    return next((f.name for f in usable if f.weight == 400 and _has(f.fname, character)), None)


def _shown(character: str) -> str:
    if character.isascii():
        return character
    if (family := _family_for(character)) is None:
        return f"[U+{ord(character):04X}]"
    if family not in mpl.rcParams["font.family"]:
        mpl.rcParams["font.family"] = [*mpl.rcParams["font.family"], family]
    return character


def legible(text: str) -> str:
    """Add the fonts that a text needs to the current style, and spell out what none has."""
    return text if text.isascii() else "".join(map(_shown, text))


def legible_table(frame: pd.DataFrame) -> pd.DataFrame:
    changes = {
        name: {text: legible(text) for text in column.dropna().unique() if not text.isascii()}
        for name, column in frame.items()
        if isinstance(column.dtype, pd.StringDtype)
    }
    needed = {name: own for name, own in changes.items() if own}
    return frame.replace(needed) if needed else frame

"""The figures' fonts, for labels in any script.

A character that no installed font has is shown by its code point.
"""

import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from fontTools import subset
from matplotlib import font_manager

from srnlab.files import digest

_USUAL = "".join(map(chr, range(32, 127))) + "·×±½¹²³⁻ⁿ₂−–—…‘’“”←→≤≥␣§"
_FACES = {"": ("normal", 400), "-Bold": ("normal", 700), "-Oblique": ("oblique", 400)}


def _cut_down(name: str, folder: Path) -> Path:
    """Give one of matplotlib's fonts with only the usual characters, and keep it for other jobs."""
    path = folder / f"{digest([mpl.__version__, _USUAL])[:16]}-{name}"
    if not path.exists():
        options = subset.Options(notdef_outline=True, legacy_kern=True, glyph_names=True)
        options.drop_tables += ["GPOS", "GSUB", "GDEF", "MATH", "FFTM"]
        font = subset.load_font(Path(mpl.get_data_path(), "fonts", "ttf", name), options)
        cutter = subset.Subsetter(options)
        cutter.populate(text=_USUAL)
        cutter.subset(font)
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / uuid.uuid4().hex
        font.save(partial)
        partial.replace(path)
    return path


@cache
def cut_down_family(folder: Path) -> str:
    """Register DejaVu Sans with only the usual characters, and give the name of that family.

    Every PDF embeds the part of its fonts that it uses. Taking that from the whole font, for each
    figure anew, would be a quarter of the time that drawing takes.
    """
    family = "srnlab Sans"
    for face, (slant, weight) in _FACES.items():
        file = str(_cut_down(f"DejaVuSans{face}.ttf", folder).absolute())
        entry = font_manager.FontEntry(file, name=family, style=slant, weight=weight)
        font_manager.fontManager.ttflist.append(entry)
    return family


def _has(font_file: str, character: str) -> bool:
    try:
        return bool(font_manager.get_font(font_file).get_char_index(ord(character)))
    except (OSError, RuntimeError):  # a font that has been removed, or has bitmaps only
        return False


@cache
def _add_new_fonts() -> None:
    """Matplotlib lists the installed fonts once for good, so it misses any that came later."""
    known = {font.fname for font in font_manager.fontManager.ttflist}
    for file in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError):  # a damaged font, or one that has bitmaps only
            font_manager.fontManager.addfont(file)


@cache
def _family_for(character: str) -> str | None:
    _add_new_fonts()
    fonts = sorted(
        font_manager.fontManager.ttflist, key=lambda f: (f.name != "DejaVu Sans", f.name)
    )
    # The last-resort font has one box for all the characters of a script.
    usable = (f for f in fonts if f.style == "normal" and not f.name.startswith("Last Resort"))
    return next((f.name for f in usable if f.weight == 400 and _has(f.fname, character)), None)


def _shown(character: str) -> str:
    if character in _USUAL or character.isascii():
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
    needed = {name: texts for name, texts in changes.items() if texts}
    return frame.replace(needed) if needed else frame

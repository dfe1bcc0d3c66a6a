"""The report's figures: each with an address, its readings together, and packed small."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
from PIL import Image

from srnlab.store.code import source_of
from srnlab.store.manifest import Reading
from srnlab.store.results import Results

_ROUGH_COLOURS = 44  # enough for smooth text and lines
_EXACT_AREA = 1_200  # pixels. A colour that covers more is a cell of a map, and stands for a value.
_THREADS = 2


class Picture(NamedTuple):
    """One row of a `captions.csv`. `file` is the PNG, and `tables` are those that it draws."""

    file: str
    title: str
    caption: str
    note: str
    tables: str
    code: str  # the module that draws it
    title_pixels: int
    note_pixels: int
    is_blank: bool  # there was nothing to draw, and it only says why
    reading: Reading | None = None


class Packed(NamedTuple):
    """A picture as the text of a `data:` address, with its size in pixels."""

    address: str
    width: int
    height: int


@dataclass
class Entry:
    """One figure under all its readings. `name` is its path without the reading and suffix."""

    name: str
    pictures: list[Picture] = field(default_factory=list)
    is_placed: bool = False

    @property
    def anchor(self) -> str:
        return "figure." + self.name.replace("/", ".")

    @property
    def title(self) -> str:
        return self.pictures[0].title

    @property
    def label(self) -> str:
        """The paper's own number for it, like `Figure 3`, or else its title."""
        number, dot, _ = self.title.partition(". ")
        return number if dot and number[-1].isdigit() else self.title


def with_few_colours(image: Image.Image) -> Image.Image:
    """Round an RGBA picture's colours, which makes it far smaller, but not those of large areas."""
    rough = image.quantize(_ROUGH_COLOURS, Image.Quantize.FASTOCTREE)
    numbers, palette = np.array(rough), list(rough.getpalette("RGBA") or ())
    pixels = np.asarray(image).view(np.uint32)[..., 0]
    by_area = sorted(image.getcolors(pixels.size) or (), reverse=True)[: 256 - len(palette) // 4]
    for colour in (np.array(colour, np.uint8) for area, colour in by_area if area > _EXACT_AREA):
        numbers[pixels == colour.view(np.uint32)] = len(palette) // 4
        palette += colour.tolist()
    result = Image.fromarray(numbers)
    result.putpalette(palette, "RGBA")
    return result


def _packed(path: Path, picture: Picture) -> Packed:
    """Leave out the picture's title and note, which the page gives as text."""
    with Image.open(path) as image:
        inside = image.crop(
            (0, picture.title_pixels, image.width, image.height - picture.note_pixels)
        )
    with_few_colours(inside).save(
        buffer := io.BytesIO(), "WEBP", lossless=True, method=1, quality=25
    )
    text = base64.b64encode(buffer.getvalue()).decode()
    return Packed(f"data:image/webp;base64,{text}", *inside.size)


def _order(entry: Entry) -> tuple[int, str]:
    """Put numbered tables and figures first, and leave the rest in the order of drawing."""
    file = PurePosixPath(entry.name).name
    return (0, file) if file.startswith("table") else (1, file) if file[:3] == "fig" else (2, "")


class Gallery:
    """Every figure of a build. The page shows each once: in the article, or else in the list."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self.entries: dict[str, Entry] = {}
        for captions in results.tables_named("captions").values():
            for row in captions.itertuples(index=False):
                self._add(Picture(*row))
        pictures = [picture for entry in self.entries.values() for picture in entry.pictures]
        paths = [results.path(picture.file) for picture in pictures]
        with ThreadPoolExecutor(_THREADS) as pool:
            packed = pool.map(_packed, paths, pictures)
        self.packed = dict(zip((picture.file for picture in pictures), packed, strict=True))

    def _add(self, picture: Picture) -> None:
        if picture.is_blank and picture.file.startswith("figures/corpora/"):
            return
        name = picture.file.removeprefix("figures/").removesuffix(".png")
        for reading in self._results.manifest.studies:
            if name.startswith(f"{reading.folder}/") and reading.kind != "corpora":
                name = reading.kind + name.removeprefix(reading.folder)
                picture = picture._replace(reading=reading)
                break
        self.entries.setdefault(name, Entry(name)).pictures.append(picture)

    def under(self, folder: str, start: str = "") -> list[Entry]:
        return sorted(
            (e for n, e in self.entries.items() if n.startswith(f"{folder}/{start}")), key=_order
        )

    def place(self, name: str) -> Entry | None:
        """Give a figure for showing, unless the build lacks it or the page has it already."""
        entry = self.entries.get(name)
        if entry is None or entry.is_placed:
            return None
        entry.is_placed = True
        return entry

    def sources(self) -> dict[str, str]:
        """Give the text of each module that draws a figure, so that it travels with the page."""
        modules = sorted({each.code for entry in self.entries.values() for each in entry.pictures})
        return {name: Path(str(source_of(name))).read_text("utf-8") for name in modules}

"""Making pictures small enough to travel inside a page."""

import base64
import io
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

_ROUGH_COLOURS = 44  # enough for smooth text and lines
_EXACT_AREA = 1_200  # pixels. A colour that covers more is a cell of a map, and stands for a value.
_MOST_COLOURS = 2**16  # that are counted. A drawing has far fewer, and a higher limit is slower.
_THREADS = 2


class Packed(NamedTuple):
    """A picture as the text of a `data:` address, with its size in pixels."""

    address: str
    width: int
    height: int


def with_few_colours(image: Image.Image) -> Image.Image:
    """Round an RGBA picture's colours, which makes it far smaller, but not those of large areas."""
    rough = image.quantize(_ROUGH_COLOURS, Image.Quantize.FASTOCTREE)
    numbers, palette = np.array(rough), list(rough.getpalette("RGBA") or ())
    pixels = np.asarray(image).view(np.uint32)[..., 0]
    by_area = sorted(image.getcolors(_MOST_COLOURS) or (), reverse=True)[: 256 - len(palette) // 4]
    for colour in (np.array(colour, np.uint8) for area, colour in by_area if area > _EXACT_AREA):
        numbers[pixels == colour.view(np.uint32)] = len(palette) // 4
        palette += colour.tolist()
    result = Image.fromarray(numbers)
    result.putpalette(palette, "RGBA")
    return result


def _pack(path: Path) -> Packed:
    buffer = io.BytesIO()
    with Image.open(path) as image:
        with_few_colours(image).save(buffer, "PNG")
    text = base64.b64encode(buffer.getvalue()).decode()
    return Packed(f"data:image/png;base64,{text}", *image.size)


def pack_all(paths: Mapping[str, Path]) -> dict[str, Packed]:
    with ThreadPoolExecutor(_THREADS) as pool:
        return dict(zip(paths, pool.map(_pack, paths.values()), strict=True))

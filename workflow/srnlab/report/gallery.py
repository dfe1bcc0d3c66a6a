"""The report's figures, each with an address and with its readings together."""

from dataclasses import dataclass, field
from typing import NamedTuple

from srnlab.store.manifest import Reading
from srnlab.store.results import Results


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


class Gallery:
    """Every figure of a build. The page shows each once: in its chapter, or else in the list."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self.entries: dict[str, Entry] = {}
        for captions in results.tables_named("captions").values():
            for row in captions.itertuples(index=False):
                self._add(Picture(*row))

    @property
    def files(self) -> list[str]:
        return [picture.file for entry in self.entries.values() for picture in entry.pictures]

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
        prefix = f"{folder}/{start}"
        return [entry for name, entry in self.entries.items() if name.startswith(prefix)]

    def place(self, name: str) -> Entry | None:
        """Give a figure for showing, unless the build lacks it or the page has it already."""
        entry = self.entries.get(name)
        if entry is None or entry.is_placed:
            return None
        entry.is_placed = True
        return entry

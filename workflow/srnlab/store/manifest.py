"""The format of `data/manifest.json`, which says what was built, from what and with what."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from srnlab.errors import InputError
from srnlab.files import read_json
from srnlab.store.checksums import REBUILD

FORMAT_VERSION = 1


class Reading(BaseModel):
    """A reading, with each setting as its name, value, source and a note."""

    paper: str  # the file format's word for the kind of study
    name: str
    settings: list[tuple[str, Any, str, str]]
    notes: list[str] = []  # warnings about how its files were read

    @property
    def kind(self) -> str:
        return self.paper

    @property
    def folder(self) -> str:
        return f"{self.kind}/{self.name}"

    @property
    def values(self) -> dict[str, Any]:
        return {key: value for key, value, _, _ in self.settings}

    @property
    def fitted(self) -> list[str]:
        return [key for key, _, source, _ in self.settings if source == "fitted"]


class FileRecord(BaseModel):
    bytes: int
    sha256: str


class FigureRecord(BaseModel):
    """One figure of a user's article. `name` is its path under `figures/`, without a suffix."""

    name: str
    says: str
    claims: list[tuple[str, str]]  # each as its entry and its name
    measure: str | None  # as `entry/measure`, if the figure is that curve


class ArticleRecord(BaseModel):
    title: str
    reference: str
    summary: str
    figures: list[FigureRecord]


class Manifest(BaseModel):
    """`extras` are the optional targets in the report, and `rules` says which rule reads which.

    `arguments` give `srnlab run` the same config. A module has none, since its parent gives that.
    `sources` has the hashes of the user's own files, by their paths from the folder above `data/`.
    """

    format_version: int
    commit: str | None
    versions: dict[str, str | None]
    seeds: int
    studies: list[Reading]
    extras: list[str]
    rules: list[tuple[str, list[str]]]
    files: dict[str, FileRecord]
    arguments: list[str] | None = None
    sources: dict[str, str] = {}
    article: ArticleRecord | None = None


def read_manifest(path: Path) -> Manifest:
    content = read_json(path)
    version = content.get("format_version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path} has format {version}. Upgrade srnlab to open it.")
    try:
        return Manifest.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the whole"
        raise InputError(f"{path} is not a manifest ({place}: {first['msg']}). {REBUILD}") from None

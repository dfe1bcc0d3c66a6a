"""Refusing a user's file that the workflow would overwrite, or that Snakemake cannot name."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from srnlab.config.loading import Config
from srnlab.errors import InputError
from srnlab.pipeline.internals import Snakemake, path_variable_in

_BOOKKEEPING = ("checksums", "receipts")  # folders of the cache that no rule declares


def nearby(path: Path) -> str:
    """Shorten a path that lies in the working folder, which may later be moved."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _files_in(settings: Any, keys: Collection[str]) -> Iterator[str]:
    if isinstance(settings, dict):
        if isinstance(settings.get("call"), str):
            yield settings["call"].rpartition(":")[0]
            return
        for key, value in settings.items():
            if key in keys and isinstance(value, str):
                yield value
            else:
                yield from _files_in(value, keys)
    elif isinstance(settings, list):
        for value in settings:
            yield from _files_in(value, keys)


def files_named_by(config: Config) -> set[str]:
    """List the users' files that any study reads, in any cell or stage, and any drawing's."""
    drawings = config.article.drawings.values() if config.article else ()
    return {call.file for call in drawings} | {
        file
        for kind in config.kinds.values()
        for study in kind.known.values()
        for file in _files_in(study.settings.model_dump(exclude={"grid"}), kind.file_keys)
    }


def _names_of(file: Path, data: Path) -> set[Path]:
    """List the names by which rules could reach a file, also through links to their folders."""
    places = {Path(os.path.abspath(file)), file.resolve(), file.parent.resolve() / file.name}
    folders = [Path(), data, data.parent / "figures", *data.glob("*"), *data.glob("*/*")]
    return {
        folder / place.relative_to(folder.resolve())
        for folder in folders
        for place in places
        if place.is_relative_to(folder.resolve())
    }


def check_user_file(file: Path, snakemake: Snakemake) -> None:
    shown = nearby(file.absolute())
    if variable := path_variable_in(shown):
        raise InputError(
            f"{shown}: Snakemake takes {variable} in a path for a variable. Rename it without < >."
        )
    for name in _names_of(file, snakemake.data):
        is_bookkeeping = any(name.is_relative_to(snakemake.data / each) for each in _BOOKKEEPING)
        if is_bookkeeping or snakemake.is_written(name.as_posix(), by_srnlab=True):
            raise InputError(
                f"{shown} is an input, and also a name that srnlab writes its results to. Move "
                "the file out of data/ and figures/, and give its new place in the config."
            )

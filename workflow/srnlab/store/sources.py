"""Hashing the files and folders of a user's that a build depends on."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from srnlab.files import digest, sha256

_BOOKKEEPING = {"__pycache__", ".git", ".snakemake", ".ipynb_checkpoints", ".DS_Store"}


def _files_under(top: Path, is_entered: Callable[[Path], bool]) -> Iterator[Path]:
    """Follow links too, but not round a loop."""
    waiting = [(top, {top.resolve()})]
    while waiting:
        folder, above = waiting.pop()
        for path in folder.iterdir():
            if path.name in _BOOKKEEPING:
                continue
            if path.is_file():
                yield path
            elif path.is_dir() and is_entered(path) and path.resolve() not in above:
                waiting.append((path, {*above, path.resolve()}))


def content_hash(path: Path) -> str:
    """Hash a file, or all the files in a folder with their names."""
    if not path.is_dir():
        return sha256(path)
    files = _files_under(path, lambda folder: True)
    return digest({file.relative_to(path).as_posix(): sha256(file) for file in files})


def _may_be_package(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))
    return folder.name.isidentifier() and not is_environment and os.access(folder, os.R_OK)


def python_files_hash(folder: Path) -> str:
    """Hash the modules that a script in this folder could import from it."""
    files = (file for file in _files_under(folder, _may_be_package) if file.suffix == ".py")
    return digest({file.relative_to(folder).as_posix(): sha256(file) for file in files})

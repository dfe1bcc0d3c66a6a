"""Making sure, before any job starts, that the run replaces no file that srnlab did not write."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from srnlab.errors import InputError, listing
from srnlab.files import read_json
from srnlab.pipeline.internals import PlannedJob
from srnlab.store.checksums import Checksum, Checksums
from srnlab.store.manifest import read_manifest


def _listed_hashes(data: Path) -> Iterator[tuple[str, str]]:
    """Give the files that the manifest lists, and the receipts of the first release."""
    with suppress(InputError):
        files = read_manifest(data / "manifest.json").files
        yield "data/manifest.json", Checksum.of(data / "manifest.json").sha256
        yield from ((name, file.sha256) for name, file in files.items())
    for receipt in data.glob("receipts/*/**/*.json"):
        with suppress(InputError, LookupError, TypeError, AttributeError):
            yield from (
                (name, file["sha256"]) for name, file in read_json(receipt)["files"].items()
            )


def _record_listed_files(checksums: Checksums) -> None:
    """Give such files checksums, since the next manifest may not list them."""
    for name, listed in _listed_hashes(checksums.data):
        path = checksums.path_of(name)
        if checksums.get(name) is None and path.is_file():
            checksum = Checksum.of(path)
            if checksum.sha256 == listed:
                checksums.record(name, checksum)


def _is_another_page(path: Path) -> bool:
    """A report is told by its content, since it outlives a cache that is deleted."""
    return path.suffix == ".html" and path.is_file() and b"srnlab" not in path.read_bytes()


def refuse_to_overwrite(jobs: Iterable[PlannedJob], data: Path, folders: Iterable[Path]) -> None:
    """Refuse outputs within some `folders` that are there, but not as srnlab wrote them."""
    checksums, folders = Checksums.beside(data), list(folders)
    _record_listed_files(checksums)
    foreign = []
    for job in jobs:
        for path in map(Path, job.outputs if job.is_srnlabs else ()):
            if os.path.lexists(path) and any(map(path.is_relative_to, folders)):
                name = checksums.name_of(path)
                if checksums.get(name) is None or (job.description and checksums.damage(name)):
                    foreign.append(path)
            elif _is_another_page(path):
                foreign.append(path)
    if foreign:
        raise InputError(
            f"this run would replace {listing(sorted(foreign))}, which srnlab did not write, or "
            "which has been changed since. If it is yours, move it to another folder, and give "
            "its new place wherever you name it. If it is a leftover, delete it."
        )

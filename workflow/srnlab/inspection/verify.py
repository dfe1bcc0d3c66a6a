"""Checking a cache against its checksums and manifest, and its networks against ours."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from srnlab.config.loading import default_config
from srnlab.errors import InputError, listing
from srnlab.paths import PUBLISHED
from srnlab.store.cache import CachedStudy, cached_studies
from srnlab.store.checksums import REBUILD, Checksum, Checksums
from srnlab.store.last_run import project_of
from srnlab.store.manifest import Manifest, read_manifest
from srnlab.store.sources import content_hash

WEIGHT_HASHES = PUBLISHED / "weight-hashes.csv"


@dataclass
class Verification:
    """What was found: the files and networks that are right, harmless `notes`, and `problems`."""

    files: int = 0
    sources: int = 0  # of the user's own
    networks: int = 0
    is_complete: bool = True  # whether every file is of the build that wrote the manifest
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def committed_hashes() -> dict[tuple[str, int], str]:
    with WEIGHT_HASHES.open(encoding="utf-8", newline="") as file:
        return {(row["study"], int(row["seed"])): row["sha256"] for row in csv.DictReader(file)}


def _comparable_networks(study: CachedStudy) -> Iterator[tuple[int, str, str]]:
    """Give the seed, hash and committed hash of each network that has the default settings."""
    committed = {seed: h for (name, seed), h in committed_hashes().items() if name == study.name}
    one_seed_a_file = {study.rows[seed]["file"]: seed for seed in committed if seed in study.rows}
    for seed in one_seed_a_file.values():
        block = study.block(seed)
        if default_config().kind_of(study.name).is_default(study.name, block):
            for each in block.outcomes:
                if each.seed in committed:
                    yield each.seed, each.network.weight_hash(), committed[each.seed]


def _check_against_manifest(manifest: Manifest, checksums: Checksums, result: Verification) -> None:
    rebuilt = 0
    for name, listed in manifest.files.items():
        path, written = checksums.path_of(name), checksums.get(name)
        if not path.is_file():
            result.problems.append(f"{path} is missing. Run the workflow again to rebuild it.")
        elif written and written.sha256 != listed.sha256:
            rebuilt += 1
        elif written or Checksum.of(path).sha256 == listed.sha256:
            result.files += 1
        else:
            result.problems.append(f"{path} differs from the manifest. {REBUILD}")
    if rebuilt:
        result.is_complete = False
        result.notes.append(
            f"{rebuilt} more are whole, but from a later run that stopped before the manifest. "
            "Run the workflow without a file target to finish that build."
        )


def _check_sources(manifest: Manifest, project: Path, result: Verification) -> None:
    absent = []
    for name, listed in manifest.sources.items():
        path = project / name
        if not path.exists():
            absent.append(name)
        elif content_hash(path) == listed:
            result.sources += 1
        else:
            result.problems.append(
                f"{path} has changed since the build. Undo the change, or run the workflow again."
            )
    if absent:
        result.notes.append(f"The build used {listing(absent)}, which is not here to be checked.")


def verify(data: Path) -> Verification:
    project, result = project_of(data), Verification()
    checksums = Checksums(data, project or data.parent)
    for name in checksums.names():
        if not name.startswith("docs/") and checksums.damage(name):
            result.problems.append(
                f"{checksums.path_of(name)} differs from its checksum. {REBUILD}"
            )
    try:
        manifest = read_manifest(data / "manifest.json")
        if not project:
            result.notes.append("The figures were not checked: no working folder has this cache.")
            manifest.files = {n: f for n, f in manifest.files.items() if n.startswith("data/")}
        _check_against_manifest(manifest, checksums, result)
        _check_sources(manifest, project or data.parent, result)
        for study in cached_studies(data).values():
            for seed, found, committed in _comparable_networks(study):
                result.networks += 1
                if found != committed:
                    result.problems.append(f"{study.name}, seed {seed}: not the committed weights.")
    except InputError as error:
        result.problems.append(str(error))
    return result


def _differing(ours: Mapping[str, object], theirs: Mapping[str, object], other: Path) -> list[str]:
    lines = []
    for name in sorted(ours.keys() | theirs.keys()):
        if name not in theirs:
            lines.append(f"{name} is only in this build.")
        elif name not in ours:
            lines.append(f"{name} is only in {other}.")
        elif ours[name] != theirs[name]:
            lines.append(f"{name} differs.")
    return lines


def compare_builds(data: Path, other: Path) -> Verification:
    """Compare two builds by their manifests. `other` is a cache, or the folder that holds one."""
    folders = [folder for folder in (other, other / "data") if (folder / "manifest.json").is_file()]
    if not folders:
        raise InputError(f"{other} has no manifest.json. Name the folder data of a finished build.")
    if folders[0].samefile(data):
        raise InputError(f"{other} is this build itself. Name another's folder data.")
    ours, theirs = (read_manifest(folder / "manifest.json") for folder in (data, folders[0]))
    result = Verification(
        files=len(ours.files), problems=_differing(ours.files, theirs.files, other)
    )
    for line in _differing(ours.sources, theirs.sources, other):
        result.notes.append(f"Of the files that went in, {line}")
    for package, version in ours.versions.items():
        if version != (their_version := theirs.versions.get(package)):
            result.notes.append(
                f"This build used {package} {version}, and the other {their_version}."
            )
    return result

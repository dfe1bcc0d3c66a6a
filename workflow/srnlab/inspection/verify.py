"""Checking a cache against its manifest, and its networks against the committed hashes."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from srnlab.build import described
from srnlab.cache import cached_studies
from srnlab.config import load_config
from srnlab.errors import InputError
from srnlab.jobs.receipts import located, read_receipt
from srnlab.paths import PUBLISHED
from srnlab.store.files import file_record, read_json

WEIGHT_HASHES = PUBLISHED / "weight-hashes.csv"


@dataclass
class Verification:
    files: int = 0
    networks: int = 0
    problems: list[str] = field(default_factory=list)


def committed_hashes() -> dict[tuple[str, int], str]:
    with WEIGHT_HASHES.open(encoding="utf-8", newline="") as file:
        return {(row["study"], int(row["seed"])): row["sha256"] for row in csv.DictReader(file)}


def _cached_hashes(data: Path, folders: set[str]) -> Iterator[tuple[tuple[str, int], str]]:
    """From the arrays themselves, for the seeds that have a committed hash."""
    seeds = {seed for _, seed in committed_hashes()}
    for name, study in cached_studies(data).items():
        if study.folder.relative_to(data).as_posix() in folders:
            one_seed_a_file = {study.rows[seed]["file"]: seed for seed in seeds & set(study.rows)}
            for block in map(study.block, one_seed_a_file.values()):
                yield from (
                    ((name, each.seed), each.network.weight_hash()) for each in block.outcomes
                )


def verify(data: Path) -> Verification:
    manifest = read_json(data / "manifest.json")
    report = read_receipt("report", data)  # it is built after the manifest
    files = manifest["files"] | (report["files"] if report else {})
    result = Verification(files=len(files))
    for name, record in files.items():
        path = located(name, data)
        if not path.is_file():
            result.problems.append(f"{path} is missing. Run the workflow again to rebuild it.")
        elif file_record(path) != record:
            result.problems.append(f"{path} differs from the manifest. Delete it and run again.")
    shipped, committed = described(load_config()), committed_hashes()
    unchanged = {f"{s['paper']}/{s['name']}" for s in manifest["studies"] if s in shipped}
    try:
        for key, found in _cached_hashes(data, unchanged):
            if key in committed:
                result.networks += 1
                if found != committed[key]:
                    result.problems.append(f"{key[0]}, seed {key[1]}: not the committed weights.")
    except InputError as error:
        result.problems.append(str(error))
    return result

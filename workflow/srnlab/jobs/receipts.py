"""A finished job's record of its fingerprint and of the files that it wrote.

It is removed before a job starts and written after the last output is in place. So outputs
count as current only if one whole run with today's fingerprint made them.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from srnlab.jobs.plan import Job
from srnlab.store.files import file_record, sha256, write_json

Receipt = Mapping[str, Any]
LAST_RUN = "receipts/last-run.json"  # in `data`: the config files and values of the last run


def receipt_path(key: str, data: Path = Path("data")) -> Path:
    return data / "receipts" / f"{key}.json"


def write_receipt(key: str, fingerprint: str, outputs: Iterable[Path]) -> None:
    files = {path.as_posix(): file_record(path) for path in outputs}
    write_json(receipt_path(key), {"fingerprint": fingerprint, "files": files})


def read_receipt(key: str, data: Path = Path("data")) -> Receipt | None:
    try:
        return json.loads(receipt_path(key, data).read_text("utf-8"))
    except (OSError, ValueError):
        return None  # the job simply runs again


def current_receipt(job: Job, data: Path = Path("data")) -> Receipt | None:
    receipt = read_receipt(job.key, data)
    return receipt if receipt and receipt["fingerprint"] == job.fingerprint else None


def located(name: str, data: Path) -> Path:
    """Where a recorded file is, given the folder that the run knew as `data`."""
    top, _, rest = name.partition("/")
    return data / rest if top == "data" else data.parent / name


def is_built(job: Job, data: Path = Path("data")) -> bool:
    receipt = current_receipt(job, data)
    return receipt is not None and all(located(name, data).exists() for name in receipt["files"])


def damaged_files(job: Job, data: Path = Path("data")) -> list[str]:
    """Current outputs that have changed since. Only those touched since are hashed."""
    receipt = current_receipt(job, data)
    if receipt is None:
        return []
    written = receipt_path(job.key, data).stat().st_mtime
    damaged = []
    for name, record in receipt["files"].items():
        path = located(name, data)
        if not path.exists():
            continue
        now = path.stat()
        if now.st_size != record["bytes"]:
            damaged.append(f"{path} has {now.st_size} bytes, and had {record['bytes']} when built")
        elif now.st_mtime > written and sha256(path) != record["sha256"]:
            damaged.append(f"{path} has changed since it was built")
    return damaged

"""The note that each run leaves in `data/`: its config, and the folder in which it ran."""

import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from srnlab.errors import InputError
from srnlab.files import explaining_faults, read_json, write_json

LAST_RUN = "receipts/last-run.json"


RUN_TOKEN = "SRNLAB_RUN"  # the environment variable by which a job knows its run's token


@dataclass(frozen=True)
class LastRun:
    """What the last run that started a job was told, and whether it left every result current.

    `token` is unique to that run, and `project` leads from the cache to the working folder. The
    note's file is given the time `date`, so that a copy or a `touch` of the cache can be noticed.
    """

    files: list[str] = field(default_factory=list)
    overrides: list[str] = field(default_factory=list)
    project: str = ".."
    token: str = ""
    date: float = 0
    all_current: bool = False
    has_failed: bool = False

    @classmethod
    def read(cls, data: Path) -> "LastRun":
        if not (data / LAST_RUN).exists():
            return cls()
        with explaining_faults(data / LAST_RUN):
            return cls(**read_json(data / LAST_RUN))

    def write(self, data: Path) -> None:
        write_json(data / LAST_RUN, asdict(self))
        os.utime(data / LAST_RUN, (self.date, self.date))


def require_current_run(data: Path) -> None:
    """Stop a job whose run another has replaced. One that was started by hand has no run."""
    token = os.environ.get(RUN_TOKEN)
    if token and token != LastRun.read(data).token:
        raise InputError("a later run has taken this folder over, so this job writes nothing.")


def project_of(data: Path) -> Path | None:
    """Find the working folder whose `data` is this cache, which may be a link's real place."""
    for folder in (Path(), data.parent, data.resolve() / LastRun.read(data).project):
        has_run = any((folder / name).is_dir() for name in (".snakemake", "figures"))
        if has_run and (folder / "data").is_dir() and (folder / "data").samefile(data):
            return folder
    return None

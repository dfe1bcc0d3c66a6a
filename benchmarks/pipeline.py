"""Time the real workflow on two cores, from an empty cache and with nothing compiled."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from srnlab.paths import SNAKEFILE

_AUTHOR = ["papers=kirov_frank", "kirov_frank={readings: {printed: null}}"]
_COLUMNS = (
    "Run",
    "Seconds",
    "Jobs",
    "CPU seconds in jobs",
    "Of those, training",
    "Of those, drawing",
    "Largest job (MB)",
    "Largest training job (MB)",
    "`data/` (MB)",
)


class Usage(NamedTuple):
    trains: bool
    draws: bool
    seconds: float
    megabytes: float


def _usage(log: Path) -> Usage:
    """Each job ends its log with what it used."""
    [found] = re.findall(r"Done in ([\d.]+) s of CPU time and (\d+) MB", log.read_text("utf-8"))
    rule = log.stem if log.parent.name == "logs" else log.parent.name
    return Usage(rule.endswith("train"), rule.endswith("figures"), *map(float, found))


def measure(label: str, folder: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE), "--cores", "2"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    start = time.perf_counter()
    run = subprocess.run(
        [*command, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    seconds = time.perf_counter() - start
    if run.returncode:
        raise SystemExit(run.stderr[-3000:])
    logs = list(folder.glob("data/logs/**/*.log"))
    jobs = list(map(_usage, logs))
    for log in logs:
        log.unlink()  # so that the next run in this folder counts only its own
    training = [job for job in jobs if job.trains]
    drawing = [job for job in jobs if job.draws]
    numbers = (
        len(jobs),
        *(sum(job.seconds for job in group) for group in (jobs, training, drawing)),
        *(max((job.megabytes for job in group), default=0) for group in (jobs, training)),
        sum(path.stat().st_size for path in folder.glob("data/**/*") if path.is_file()) / 1e6,
    )
    print(f"| {label} | {seconds:.1f} | {' | '.join(f'{n:.0f}' for n in numbers)} |", flush=True)


def main() -> None:
    print(f"\n| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|")
    with tempfile.TemporaryDirectory() as temporary:
        published, default, hundred, thousand = folders = [Path(temporary, name) for name in "abcd"]
        for folder in folders:
            folder.mkdir()
        measure("`replication`", published, "replication")
        measure("The default build", default)
        measure("The same, with nothing to do", default)
        for target in ("stability", "predictions", "sweep", "forgetting"):
            measure(f"Then `{target}`", default, target)
        for seeds, folder in ((100, hundred), (1000, thousand)):
            config = ["--config", f"seeds={seeds}", *_AUTHOR]
            label = f"`author`, {seeds:,} seeds × 3 tasks, to the verdicts"
            measure(label, folder, "data/claims.csv", *config)
        measure("Then on to the controls and the report", thousand, *config)

"""What is in a cache, and whether it is the result of today's code and config."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

from srnlab.build import plan_build
from srnlab.cache import cached_studies
from srnlab.config import Config, load_config
from srnlab.jobs.plan import Job, with_upstream
from srnlab.jobs.receipts import LAST_RUN, damaged_files, is_built, read_receipt
from srnlab.store.files import read_json

UP_TO_DATE, NOT_BUILT = "up to date", "not built"


def _config(data: Path, files: Sequence[Path], overrides: Sequence[str]) -> Config:
    """The given config, or else the last run's, whose files are read again."""
    if files or overrides or not (data / LAST_RUN).exists():
        return load_config(files, overrides)
    last = read_json(data / LAST_RUN)
    with chdir(data.parent):
        return load_config(last["files"], last["overrides"])


def _state(jobs: Iterable[Job], data: Path) -> dict[str, str]:
    jobs = list(jobs)
    if damaged := [problem for job in jobs for problem in damaged_files(job, data)]:
        return {"state": "damaged", "to_do": f"delete and run again: {'; '.join(damaged)}"}
    waiting = [job for job in jobs if not is_built(job, data)]
    if not waiting:
        return {"state": UP_TO_DATE, "to_do": ""}
    if not read_receipt(jobs[-1].key, data) and len(waiting) == len(jobs):
        return {"state": NOT_BUILT, "to_do": "everything"}
    stages = dict.fromkeys(job.step.rpartition(".")[2] for job in waiting)
    return {"state": "out of date", "to_do": ", ".join(stages)}


def status(
    data: Path, files: Sequence[Path] = (), overrides: Sequence[str] = ()
) -> list[dict[str, Any]]:
    build, cached = plan_build(_config(data, files, overrides), data=data), cached_studies(data)

    def row(name: str, state: dict[str, str]) -> dict[str, Any]:
        counts = (
            Counter(r["status"] for r in cached.pop(name).rows.values()) if name in cached else {}
        )
        networks = ", ".join(f"{count} {status}" for status, count in counts.items())
        return {"study": name, "networks": networks, **state}

    rows = []
    for study in build.config.studies:
        own = [
            job for job in with_upstream(study.final_jobs).values() if "shape" not in job.wildcards
        ]
        state = _state(own, data)
        rows += [row(name, state) for name in study.blocks]
    rows += [row(name, {"state": "not in the config", "to_do": ""}) for name in list(cached)]
    for target, jobs in build.targets.items():
        if target == "all":
            rows.append(row("report", _state(with_upstream(jobs).values(), data)))
        elif target != "results":
            own = list(with_upstream(job for job in jobs if job.rule != "report").values())
            state = _state(own if read_receipt(jobs[0].key, data) else jobs[:1], data)
            rows.append(row(f"{target} (optional)", state))
    return rows

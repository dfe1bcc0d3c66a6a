"""Record what was built, from what and with what. `srnlab verify` checks a cache against this."""

import json
import platform
import subprocess
from importlib.metadata import PackageNotFoundError, distribution, version

from srnlab.jobs.workspace import Workspace
from srnlab.paths import ROOT
from srnlab.store.files import file_record

FORMAT_VERSION = 1
_PACKAGES = (
    *("srnlab", "snakemake", "numpy", "numba", "llvmlite", "pandas", "pyarrow"),
    *("scipy", "statsmodels", "matplotlib", "seaborn"),
)


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _commit() -> str | None:
    """Of the checkout, or of the repository that pip installed from. A wheel has none."""
    try:
        if (ROOT / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.check_output(command, cwd=ROOT, text=True).strip()
        origin = json.loads(distribution("srnlab").read_text("direct_url.json") or "{}")
    except (OSError, subprocess.CalledProcessError, PackageNotFoundError):
        return None
    return origin.get("vcs_info", {}).get("commit_id")


def run(job: Workspace) -> None:
    manifest = {
        "format_version": FORMAT_VERSION,
        "commit": _commit(),
        "versions": {"python": platform.python_version()} | {p: _version(p) for p in _PACKAGES},
        **job.settings,
        "files": {path.as_posix(): file_record(path) for path in sorted(job.inputs)},
    }
    job.output().write_text(json.dumps(manifest, indent=1, ensure_ascii=False) + "\n", "utf-8")

"""Record what was built, from what and with what. `srnlab verify` checks a cache against this."""

import json
import platform
import subprocess
from importlib.metadata import PackageNotFoundError, distribution, version

from srnlab.files import sha256
from srnlab.jobs.files import Files
from srnlab.paths import ROOT
from srnlab.store.manifest import FORMAT_VERSION, ArticleRecord, FileRecord, Manifest, Reading
from srnlab.version import VERSION

_PACKAGES = (
    *("snakemake", "numpy", "numba", "llvmlite", "pandas", "pyarrow"),
    *("scipy", "statsmodels", "matplotlib", "seaborn"),
)


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _commit() -> str | None:
    """Give the commit of the checkout, or of the repository that pip installed from, if any."""
    try:
        if (ROOT / ".git").exists():
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.check_output(command, cwd=ROOT, text=True).strip()
        origin = json.loads(distribution("srnlab").read_text("direct_url.json") or "{}")
    except (OSError, subprocess.CalledProcessError, PackageNotFoundError):
        return None
    return origin.get("vcs_info", {}).get("commit_id")


def run(
    files: Files,
    seeds: int,
    studies: list[Reading],
    extras: list[str],
    rules: list[tuple[str, list[str]]],
    arguments: list[str] | None,
    users_files: dict[str, str],
    article: ArticleRecord | None,
) -> None:
    versions: dict[str, str | None] = {"srnlab": VERSION, "python": platform.python_version()}
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        commit=_commit(),
        versions=versions | {package: _version(package) for package in _PACKAGES},
        seeds=seeds,
        studies=studies,
        extras=extras,
        rules=rules,
        arguments=arguments,
        sources=users_files,
        article=article,
        files={
            files.checksums.name_of(path): FileRecord(
                bytes=path.stat().st_size, sha256=sha256(path)
            )
            for path in sorted(files.inputs("results"))
        },
    )
    files.output("manifest").write_text(manifest.model_dump_json(indent=1) + "\n", "utf-8")

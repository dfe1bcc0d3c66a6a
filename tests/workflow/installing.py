"""What the tests of installations share."""

import os
import shutil
import sys

from tests.project import ROOT, Project, execute

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
# Root may write anywhere, unless it gives up the right to.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def source_tree(folder):
    Project.checkout(folder, pictures="full")
    shutil.copytree(ROOT / "envs", folder / "envs")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def commit_all(folder):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Test"]):
        execute(["git", *command], folder)

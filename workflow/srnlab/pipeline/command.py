"""The command line that starts Snakemake on the shipped workflow, from any folder."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from srnlab.paths import PROFILES, SNAKEFILE

# With this variable set, a plan does not count users' functions as due because they run each time.
AS_THE_LAST_RUN = "SRNLAB_AS_THE_LAST_RUN"
# A plan writes each job's recipe and description into the file that this variable names.
PLAN_FILE = "SRNLAB_PLAN_FILE"
_FILE = "configfile="  # how a `--config` value names a file


def config_files(files: Sequence[str], overrides: Sequence[object]) -> list[str]:
    named = [value for value in overrides if isinstance(value, str) and value.startswith(_FILE)]
    return [*files, *(value.removeprefix(_FILE) for value in named)]


def run_arguments(files: Sequence[str], overrides: Sequence[str]) -> list[str]:
    """Give the arguments with which `srnlab run`, in the same folder, gets the same config."""
    leading = [os.path.relpath(file) for file in files]
    others: list[str] = []
    for value in overrides:
        if not value.startswith(_FILE):
            others.append(value)
        elif others:  # it must keep its place, since a later value overrides an earlier one
            others.append(_FILE + os.path.relpath(value.removeprefix(_FILE)))
        else:
            leading.append(os.path.relpath(value.removeprefix(_FILE)))
    arguments = ["--configfile", *leading] if leading else []
    return [*arguments, "--config", *others] if others else arguments


def snakemake_command(options: Sequence[str], rest: Sequence[str] = ()) -> list[str]:
    """Put `options` first, since they may end in a list. `rest` may begin with targets."""
    # Left to search, Snakemake takes any folder called `default` for the workflow's profile.
    profile = next(p for p in (Path("profiles/default"), PROFILES / "default") if p.is_dir())
    shipped = ["--workflow-profile", str(profile.absolute()), "--snakefile", str(SNAKEFILE)]
    return [sys.executable, "-P", "-m", "snakemake", *options, *shipped, *rest]

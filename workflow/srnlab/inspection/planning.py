"""Asking Snakemake about a run that does not take place."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from srnlab.errors import InputError
from srnlab.pipeline.command import snakemake_command
from srnlab.store.last_run import LastRun


def config_values(data: Path, files: Sequence[Path], overrides: Sequence[str]) -> list[str]:
    """Give a config as the values of `--config`: the one that is given, or else the last run's."""
    if files or overrides:
        return [*(f"configfile={file.absolute()}" for file in files), *overrides]
    last = LastRun.read(data)
    return [*(f"configfile={file}" for file in last.files), *last.overrides]


def ask_snakemake(config: Sequence[str], words: Sequence[str], variables: Mapping[str, str]) -> str:
    """Give what Snakemake prints in the working folder. `words` may begin with targets."""
    options = ["--config", *config] if config else []
    command = snakemake_command([*options, "--nolock"], words)
    run = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    if run.returncode:
        raise InputError(f"Snakemake could not plan the run:\n{(run.stdout + run.stderr).strip()}")
    return run.stdout

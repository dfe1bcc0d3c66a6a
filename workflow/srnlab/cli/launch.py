"""Starting Snakemake on the workflow that ships with srnlab."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from srnlab.config.loading import argument_layer
from srnlab.paths import PROFILES
from srnlab.pipeline.command import snakemake_command

_RUNS_NO_JOBS = {"-n", "--dry-run", "--dryrun", "--dag", "--rulegraph", "--unlock", "--report"}


def _profile(name: str) -> str:
    """Find a profile such as `profiles/slurm` among the shipped ones, if the user has none."""
    shipped = PROFILES / Path(name).name
    return str(shipped) if shipped.is_dir() and not Path(name).exists() else name


def translated(arguments: Sequence[str]) -> list[str]:
    """Turn the arguments of `srnlab run` into Snakemake's.

    Config files bypass Snakemake's reader, which fails on UTF-16 and hides line numbers.
    """
    parser = argparse.ArgumentParser("srnlab run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--profile", action="append", default=[])
    parser.add_argument("--directory", "-d")
    known, rest = parser.parse_known_args(arguments)
    for argument in known.config:
        if not argument.startswith("configfile="):
            argument_layer(argument)  # Snakemake's message for a dotted key gives no mend
    files = [os.path.abspath(file) if known.directory else file for file in known.configfile]
    config = [*(f"configfile={file}" for file in files), *known.config]
    options = ["--config", *config] if config else []
    for profile in known.profile:
        options += ["--profile", _profile(profile)]
    if known.directory:
        options += ["--directory", known.directory]
    if sys.stderr.isatty() and not {"--logger", *_RUNS_NO_JOBS}.intersection(rest):
        options += ["--logger", "srnlab", "--quiet", "host", "reason"]
    return snakemake_command(options, rest)


def launch(arguments: Sequence[str]) -> NoReturn:
    command = translated(arguments)
    if "XDG_CACHE_HOME" not in os.environ and not os.access(Path.home(), os.W_OK):
        os.environ["XDG_CACHE_HOME"] = os.path.abspath(".snakemake/cache")
        os.environ.setdefault("MPLCONFIGDIR", os.path.abspath(".snakemake/cache/matplotlib"))
    os.execv(command[0], command)

"""Starting Snakemake on the workflow that ships with srnlab."""

import argparse
import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from srnlab.paths import PROFILES, SNAKEFILE

_DONE = re.compile(r"(\d+) of (\d+) steps \(.*\) done")
_ROUTINE = re.compile(r"\[\w{3} \w{3} .*\]$|Finished jobid|Select jobs|Execute \d+ jobs|\s*$")
_RUNS_NO_JOBS = {"-n", "--dry-run", "--dryrun", "--dag", "--rulegraph", "--unlock", "--report"}


def snakemake_command(arguments: Sequence[str]) -> list[str]:
    """Config files bypass Snakemake's reader, which fails on UTF-16 and hides line numbers."""
    from srnlab.config import load_config

    parser = argparse.ArgumentParser("srnlab run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--profile")
    parser.add_argument("--directory", "-d")
    own, rest = parser.parse_known_args(arguments)
    files = [os.path.abspath(file) if own.directory else file for file in own.configfile]
    config = [*(f"configfile={file}" for file in files), *own.config]
    if config and not own.directory:
        load_config(overrides=config)
    options = ["--config", *config] if config else []
    if own.profile:
        shipped = PROFILES / Path(own.profile).name
        use_shipped = not Path(own.profile).exists() and shipped.is_dir()
        options += ["--profile", str(shipped) if use_shipped else own.profile]
    if own.directory:
        options += ["--directory", own.directory]
    return [sys.executable, "-P", "-m", "snakemake", *options, "--snakefile", str(SNAKEFILE), *rest]


def _with_progress_bar(command: list[str]) -> int:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    quiet = [*command[:4], "--quiet", "rules", "host", *command[4:]]
    with (
        subprocess.Popen(quiet, stderr=subprocess.PIPE, text=True, errors="replace") as process,
        Progress(*columns, console=console, transient=True) as bar,
    ):
        # Ctrl-C reaches Snakemake too, which needs time to clean up.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        task = bar.add_task("Jobs", total=None)
        for line in process.stderr or ():
            if done := _DONE.match(line):
                bar.update(task, completed=int(done[1]), total=int(done[2]))
            elif not _ROUTINE.match(line):
                console.print(line.rstrip("\n"), markup=False, highlight=False, soft_wrap=True)
    return process.returncode


def launch(arguments: Sequence[str]) -> int:
    command = snakemake_command(arguments)
    if "XDG_CACHE_HOME" not in os.environ and not os.access(Path.home(), os.W_OK):
        os.environ["XDG_CACHE_HOME"] = os.path.abspath(".snakemake/cache")
        os.environ.setdefault("MPLCONFIGDIR", os.path.abspath(".snakemake/cache/matplotlib"))
    if sys.stderr.isatty() and not _RUNS_NO_JOBS.intersection(arguments):
        return _with_progress_bar(command)
    os.execv(command[0], command)

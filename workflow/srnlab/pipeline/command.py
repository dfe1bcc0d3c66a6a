"""The command line that starts Snakemake on the shipped workflow, from any folder."""

import sys
from collections.abc import Sequence
from pathlib import Path

from srnlab.paths import PROFILES, SNAKEFILE

# With this variable set, a plan does not count users' functions as due because they run each time.
AS_THE_LAST_RUN = "SRNLAB_AS_THE_LAST_RUN"


def snakemake_command(options: Sequence[str], rest: Sequence[str] = ()) -> list[str]:
    """Put `options` first, since they may end in a list. `rest` may begin with targets."""
    # Left to search, Snakemake takes any folder called `default` for the workflow's profile.
    profile = next(p for p in (Path("profiles/default"), PROFILES / "default") if p.is_dir())
    shipped = ["--workflow-profile", str(profile.absolute()), "--snakefile", str(SNAKEFILE)]
    return [sys.executable, "-P", "-m", "snakemake", *options, *shipped, *rest]

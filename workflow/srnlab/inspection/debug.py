"""Running one job in this process and with today's code, so that a debugger can stop in it."""

import os
import sys
import tempfile
from bdb import BdbQuit
from collections.abc import Sequence
from pathlib import Path

from srnlab.corpora.user_code.processes import end_user_processes
from srnlab.errors import InputError, listing
from srnlab.inspection.planning import ask_snakemake
from srnlab.jobs.description import DEBUGGING, Job, Recipe
from srnlab.jobs.running import call_function
from srnlab.pipeline.command import PLAN_FILE


def _job_of(file: Path, config: Sequence[str]) -> tuple[Recipe, Job]:
    with tempfile.NamedTemporaryFile("r", encoding="utf-8", newline="\n") as plan:
        words = [str(file), "--force", "--dry-run", "--printshellcmds", "--quiet", "host", "reason"]
        ask_snakemake(config, words, {PLAN_FILE: plan.name})
        for line in plan:
            recipe, description = line.split("\t")
            job = Job.model_validate_json(description)
            if file in job.output_paths.values():
                return Recipe.model_validate_json(recipe), job
    raise InputError(f"no job writes {file}. Name one output, like data/claims.csv.")


def debug(file: Path, config: Sequence[str]) -> Path:
    """Run the job that makes a file, and give the temporary folder that has its outputs."""
    file = Path(os.path.relpath(file))
    recipe, job = _job_of(file, config)
    inputs = [path for name, paths in job.inputs.items() if name != "records" for path in paths]
    if missing := [path for path in inputs if not os.path.exists(path)]:
        raise InputError(
            f"the job reads {listing(missing[:3])}, which is not built yet. Run the workflow with "
            f"the same config and the target {file} first. It does no harm if that last job fails."
        )
    folder = Path(tempfile.mkdtemp(prefix="srnlab-debug-"))
    outputs = {name: folder / path for name, path in job.output_paths.items()}
    for path in outputs.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    print(f"Running {recipe.function} on the inputs that are in the cache.", file=sys.stderr)
    os.environ[DEBUGGING] = "1"
    try:
        call_function(recipe, job, outputs)
    except BdbQuit:
        raise InputError("you left the debugger, so the job did not finish.") from None
    end_user_processes()
    return folder

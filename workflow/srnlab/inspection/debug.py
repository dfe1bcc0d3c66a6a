"""Running one job in this process and with today's code, so that a debugger can stop in it."""

import os
import re
import sys
import tempfile
from bdb import BdbQuit
from collections.abc import Sequence
from pathlib import Path

from srnlab.config.loading import load_config
from srnlab.corpora.user_code.processes import end_user_processes
from srnlab.errors import InputError, suggestion
from srnlab.inspection.planning import ask_snakemake
from srnlab.jobs.description import DEBUGGING, Job, Recipe
from srnlab.jobs.running import call_function
from srnlab.pipeline.command import PLAN_FILE
from srnlab.store.checksums import Checksums

_OUTPUT_FOLDERS = ("data", "figures", "docs")


def _no_job_writes(file: Path) -> InputError:
    nearest = suggestion(file.as_posix(), Checksums.beside(Path("data")).names())
    return InputError(
        f"no job writes {file}.{nearest} In the folder of the build, name one output, like "
        "data/claims.csv."
    )


def _explain_failed_plan(file: Path, config: Sequence[str], error: InputError) -> InputError:
    """A function that makes a corpus runs while the config is read, so it may have failed there."""
    if "MissingRuleException" in str(error):
        return _no_job_writes(file)
    if not_asked_for := re.search("The config does not ask for this file.*", str(error)):
        return InputError(not_asked_for[0])
    os.environ[DEBUGGING] = "1"
    load_config(overrides=config)
    return error


def _job_of(file: Path, config: Sequence[str]) -> tuple[Recipe, Job]:
    if not any(map(file.is_relative_to, _OUTPUT_FOLDERS)):
        raise _no_job_writes(file)
    with tempfile.NamedTemporaryFile("r", encoding="utf-8", newline="\n") as plan:
        words = [str(file), "--force", "--dry-run", "--printshellcmds", "--quiet", "host", "reason"]
        try:
            ask_snakemake(config, words, {PLAN_FILE: plan.name})
        except InputError as error:
            raise _explain_failed_plan(file, config, error) from None
        for line in plan:
            recipe, description = line.split("\t")
            job = Job.model_validate_json(description)
            if file in job.output_paths.values():
                return Recipe.model_validate_json(recipe), job
    raise _no_job_writes(file)


def debug(file: Path, config: Sequence[str]) -> Path:
    """Run the job that makes a file, and give the temporary folder that has its outputs."""
    file = Path(os.path.relpath(file))
    recipe, job = _job_of(file, config)
    inputs = [path for name, paths in job.inputs.items() if name != "records" for path in paths]
    if missing := [path for path in inputs if not os.path.exists(path)]:
        raise InputError(
            f"the job's input {missing[0]} is not built yet. Run the workflow with the same config "
            f"and the target {file} first. It does no harm if that last job fails."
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

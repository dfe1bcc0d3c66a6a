"""Running one job: its function, with its files, its settings and its outputs' checksums."""

import gc
import os
import resource
import signal
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from srnlab.errors import InputError
from srnlab.files import replacing
from srnlab.jobs.description import Job, Recipe
from srnlab.jobs.files import Files
from srnlab.jobs.functions import function_named, typed_arguments
from srnlab.store.checksums import Checksums
from srnlab.store.code import hash_modules
from srnlab.store.last_run import require_current_run
from srnlab.store.leftovers import remove_leftovers

SNAKEMAKE_PID = "SRNLAB_SNAKEMAKE_PID"  # names the Snakemake on this node that started the job
_WATCHING_INTERVAL = 0.1  # seconds


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _end_with(pid: int) -> None:
    """End this job when a process does. A killed Snakemake cannot end its jobs itself."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCHING_INTERVAL)
    os.kill(os.getpid(), signal.SIGTERM)


def _run(recipe: Recipe, job: Job) -> None:
    if hash_modules(job.modules) != job.text_hash:
        raise InputError("the source code changed during the run. Start the run again.")
    run = function_named(recipe.function)
    arguments = typed_arguments(run, recipe.settings | job.settings, job.wildcards)
    inputs = {name: list(map(Path, paths)) for name, paths in job.inputs.items()}
    outputs = {name: Path(path) for name, [path] in job.outputs.items()}
    cache = job.folder / job.data
    checksums = Checksums(job.data, job.data.parent, records_in=cache)
    require_current_run(cache)
    with ExitStack() as stack:
        partial = {name: stack.enter_context(replacing(path)) for name, path in outputs.items()}
        files = Files(inputs, outputs, partial, checksums)
        run(files, **arguments)
        if unwritten := [name for name, path in partial.items() if not path.exists()]:
            raise InputError(f"{recipe.function} did not write its output {unwritten[0]!r}")
        require_current_run(cache)
        for path in outputs.values():  # so that a crash leaves no new file with an old checksum
            checksums.forget(checksums.name_of(path))
    sources = files.sources()
    for path in outputs.values():
        checksums.record(checksums.name_of(path), sources)
    remove_leftovers(Checksums.beside(cache), job.removes)
    loaded = {name for name in sys.modules if name.partition(".")[0] == "srnlab"}
    if unhashed := sorted(loaded - set(job.modules)):
        print(f"Loaded, but not in the code's hash: {', '.join(unhashed)}.")
    if unread := [name for name in files.unread() if name != "records"]:
        print(f"Listed, but not opened: {', '.join(unread)}.")
    print(f"Done in {time.process_time():.2f} s of CPU time and {_peak_megabytes():.0f} MB.")


def run_job(recipe: str, job: str) -> int:
    """Run a job from the two JSON texts that `Calls` wrote, and give its exit status."""
    # A scheduler's polite kill should clear the temporary files too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Most objects come from imports and live to the end. Searching them for cycles, and freeing
    # them one by one at exit, would take a fifth of a short job's time.
    gc.set_threshold(100_000)
    try:
        if pid := os.environ.get(SNAKEMAKE_PID):
            threading.Thread(target=_end_with, args=[int(pid)], daemon=True).start()
        _run(Recipe.model_validate_json(recipe), Job.model_validate_json(job))
    except SystemExit as ending:
        print(f"Error: the job's code called sys.exit({ending.code!r})", file=sys.stderr)
        return 1
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Error: the job was interrupted or terminated.", file=sys.stderr)
        return 1
    gc.freeze()
    return 0

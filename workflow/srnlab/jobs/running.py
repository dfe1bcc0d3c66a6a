"""Running one job: its function, with its files, its settings and its outputs' checksums."""

import gc
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from srnlab.errors import InputError
from srnlab.files import replacing
from srnlab.jobs.description import Job, Recipe
from srnlab.jobs.files import Files
from srnlab.jobs.functions import function_named, typed_arguments
from srnlab.store.checksums import Checksum, Checksums
from srnlab.store.code import hash_modules
from srnlab.store.last_run import require_current_run
from srnlab.store.leftovers import PRESENCE_MARK, remove_leftovers

SNAKEMAKE_PID = "SRNLAB_SNAKEMAKE_PID"  # names the Snakemake on this node that started the job
_WATCHING_INTERVAL = 0.1  # seconds


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    processes = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)  # a user's code runs in a child
    return sum(resource.getrusage(who).ru_maxrss for who in processes) * unit / 1e6


def _end_with(pid: int) -> None:
    """End this job when a process does. A killed Snakemake cannot end its jobs itself."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCHING_INTERVAL)
    os.kill(os.getpid(), signal.SIGTERM)


def call_function(recipe: Recipe, job: Job, written_as: Mapping[str, Path]) -> Files:
    """Call a job's function, and have it write each output under the name in `written_as`."""
    run = function_named(recipe.function)
    arguments = typed_arguments(run, recipe.settings | job.settings, job.wildcards)
    inputs = {name: list(map(Path, paths)) for name, paths in job.inputs.items()}
    checksums = Checksums(job.data, job.data.parent, records_in=job.folder / job.data)
    files = Files(inputs, job.output_paths, written_as, checksums)
    run(files, **arguments)
    if unwritten := [name for name, path in written_as.items() if not path.exists()]:
        raise InputError(f"{recipe.function} did not write its output {unwritten[0]!r}")
    return files


def _record_outputs(files: Files, cache: Path) -> None:
    """Each record comes before its file, so that a crash leaves no file of ours without one."""
    checksums, sources = files.checksums, files.sources()
    for output, path in files.final_outputs.items():
        name, checksum = checksums.name_of(path), Checksum.of(files.output(output), sources)
        earlier = checksums.get(name)
        if name.startswith("data/") and earlier and earlier.sha256 != checksum.sha256:
            remove_leftovers(Checksums.beside(cache), [PRESENCE_MARK])
        checksums.record(name, checksum)


def _run(recipe: Recipe, job: Job) -> None:
    if hash_modules(job.modules) != job.text_hash:
        raise InputError("the source code changed during the run. Start the run again.")
    cache = job.folder / job.data
    require_current_run(cache)
    with ExitStack() as stack:
        partial = {
            name: stack.enter_context(replacing(path)) for name, path in job.output_paths.items()
        }
        files = call_function(recipe, job, partial)
        require_current_run(cache)
        _record_outputs(files, cache)
    remove_leftovers(Checksums.beside(cache), job.removes)
    loaded = {name for name in sys.modules if name.partition(".")[0] == "srnlab"}
    if unhashed := sorted(loaded - set(job.modules)):
        print(f"Loaded, but not in the code's hash: {', '.join(unhashed)}.")
    if unread := [name for name in files.unread() if name != "records"]:
        print(f"Listed, but not opened: {', '.join(unread)}.")
    print(f"Done in {sum(os.times()[:4]):.2f} s of CPU time and {_peak_megabytes():.0f} MB.")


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

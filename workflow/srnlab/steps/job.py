"""Running one job: a step's `run`, with its files, its settings and its outputs' checksums."""

import gc
import inspect
import json
import resource
import signal
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from srnlab.errors import InputError
from srnlab.steps.files import Files
from srnlab.store.checksums import Checksums
from srnlab.store.code import hash_modules
from srnlab.store.files import replacing


def _typed_arguments(
    run: Callable[..., None], settings: Mapping[str, Any], wildcards: Mapping[str, str]
) -> dict[str, Any]:
    """Give `run` its settings, and the wildcards it asks for, as the types that it declares."""
    wanted, types = inspect.signature(run).parameters, get_type_hints(run)
    given = {name: text for name, text in wildcards.items() if name in wanted} | dict(settings)
    return {name: TypeAdapter(types[name]).validate_python(value) for name, value in given.items()}


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _run(step: Mapping[str, Any], job: Mapping[str, Any]) -> None:
    if hash_modules(job["modules"]) != step["code"]:
        raise InputError("the source code changed during the run. Start the run again.")
    run = import_module(step["module"]).run
    arguments = _typed_arguments(run, step["settings"] | job["settings"], job["wildcards"])
    inputs = {name: list(map(Path, paths)) for name, paths in job["inputs"].items()}
    outputs = {name: Path(path) for name, [path] in job["outputs"].items()}
    checksums = Checksums.beside(Path(job["data"]))
    with ExitStack() as stack:
        partial = {name: stack.enter_context(replacing(path)) for name, path in outputs.items()}
        files = Files(inputs, outputs, partial, checksums)
        run(files, **arguments)
        for path in outputs.values():  # so that a crash leaves no new file with an old checksum
            checksums.forget(checksums.name_of(path))
    sources = files.sources()
    for path in outputs.values():
        checksums.record(checksums.name_of(path), sources)
    if unread := [name for name in files.unread() if name != "records"]:
        print(f"Listed, but not opened: {', '.join(unread)}.")
    print(f"Done in {time.process_time():.2f} s of CPU time and {_peak_megabytes():.0f} MB.")


def run_job(step: str, job: str) -> int:
    """Run a job from the two JSON texts that `Pipeline.step` wrote, and give its exit status."""
    # A scheduler's polite kill should clear the temporary files too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Most objects come from imports and live to the end. Searching them for cycles, and freeing
    # them one by one at exit, would take a fifth of a short job's time.
    gc.set_threshold(100_000)
    try:
        _run(json.loads(step), json.loads(job))
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Error: the job was interrupted or terminated.", file=sys.stderr)
        return 1
    gc.freeze()
    return 0

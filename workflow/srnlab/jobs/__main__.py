"""Run one job: `python -m srnlab.jobs SPEC --inputs ... --outputs ...`. The rules call this."""

import argparse
import gc
import json
import resource
import signal
import sys
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from srnlab.errors import InputError
from srnlab.jobs.code import code_hash
from srnlab.jobs.receipts import receipt_path, write_receipt
from srnlab.jobs.workspace import Workspace
from srnlab.store.files import replacing


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", type=json.loads)
    parser.add_argument("--inputs", type=Path, nargs="+", required=True)
    parser.add_argument("--outputs", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    spec, (_marker, *inputs) = arguments.spec, arguments.inputs
    if code_hash(spec["step"]) != spec["code"]:
        raise InputError("the source code changed during the run. Start the run again.")
    step = import_module(spec["step"])
    receipt_path(spec["key"]).unlink(missing_ok=True)
    with ExitStack() as stack:
        outputs = {path: stack.enter_context(replacing(path)) for path in arguments.outputs}
        step.run(Workspace(spec["settings"], spec["fingerprint"], inputs, outputs))
    write_receipt(spec["key"], spec["fingerprint"], arguments.outputs)
    print(f"Done in {time.process_time():.2f} s of CPU time and {_peak_megabytes():.0f} MB.")


if __name__ == "__main__":
    # A scheduler's polite kill should clear the temporary files too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Error: the job was terminated."))
    # Most objects come from imports and live to the end. Searching them for cycles, and freeing
    # them one by one at exit, would take a fifth of a short job's time.
    gc.set_threshold(100_000)
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Error: the job was interrupted.")
    gc.freeze()

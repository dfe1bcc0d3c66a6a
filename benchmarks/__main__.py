"""`python -m benchmarks [kernels] [gated] [pipeline]` prints Markdown tables, by default all."""

import os
import sys
from importlib import import_module

_CORES = {"kernels": 1, "gated": 1, "pipeline": 2}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(_CORES):
        sys.exit(__doc__)
    allowed = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    for part in sys.argv[1:] or _CORES:
        if allowed:  # before the import, so that the threads which JAX starts are held too
            os.sched_setaffinity(0, allowed[: _CORES[part]])
        import_module(f"benchmarks.{part}").main()

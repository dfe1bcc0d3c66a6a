"""Every rule calls `python -m srnlab.steps STEP`, with its job on standard input.

Both are JSON. The job lists the files, which can be too many for a command line.
"""

import os
import sys

from srnlab.steps import warm

if __name__ == "__main__":
    step, job = sys.argv[1], sys.stdin.buffer.read().decode()
    if address := os.environ.get(warm.ADDRESS):
        sys.exit(warm.hand_over(address, step, job))

    from srnlab.steps.job import run_job

    sys.exit(run_job(step, job))

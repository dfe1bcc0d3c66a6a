"""Every rule calls `python -m srnlab.jobs RULE RECIPE`, with its job on standard input.

The job lists the files, which can be too many for a command line.
"""

import sys

from srnlab.jobs import warm

if __name__ == "__main__":
    rule, recipe, job = sys.argv[1], sys.argv[2], sys.stdin.buffer.read().decode()
    status = warm.hand_over(rule, recipe, job)
    if status is None:
        from srnlab.jobs.running import run_job

        status = run_job(recipe, job)
    sys.exit(status)

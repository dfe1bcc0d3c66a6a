"""Every rule calls `python -m srnlab.jobs RULE`, with two lines on standard input.

Those are the recipe and the job, either of which can be too long for a command line.
"""

import sys

from srnlab.jobs import warm

if __name__ == "__main__":
    rule = sys.argv[1]
    recipe, _, job = sys.stdin.buffer.read().decode().partition("\n")
    status = warm.hand_over(rule, recipe, job)
    if status is None:
        from srnlab.jobs.running import run_job

        status = run_job(recipe, job)
    sys.exit(status)

# What all rules share. A rule names its files, and the Python function that `JOB` calls.

import sys
from pathlib import Path

if sys.platform == "win32":
    sys.exit("srnlab does not run on Windows itself. Install WSL, and run it there.")

# In a checkout, run the code beside the rules and not some other installed copy.
if Path(str(workflow.current_basedir)).parent.joinpath("srnlab").is_dir():
    sys.path.insert(0, str(Path(str(workflow.current_basedir)).parent))

from srnlab.jobs.costs import Cost, analysis_cost, pooling_cost, training_cost
from srnlab.pipeline.rules import *
from srnlab.pipeline.setup import Pipeline, stop

pipeline = Pipeline(workflow, config)
calls, targets = pipeline.calls, pipeline.targets
RECALL = pipeline.config.kirov_frank
SCRIPTS = pipeline.config.harris_elman
CORPORA = pipeline.config.corpora
COMPLETE = "Target {rule} is complete"
if pipeline.is_module:
    JOB += SHOW_ERROR


wildcard_constraints:
    reading="[^/]+",
    block=r"\d+-\d+",
    fingerprint="[0-9a-f]+",


def without_report(target):
    """List all that a target builds, once the rule files have declared it."""

    def files(wildcards):
        if not targets[target].files:
            stop(f"the target {target} cannot run: {targets.refused[target]}")
        return targets[target].files

    return files


def with_report(target):
    return lambda wildcards: [*without_report(target)(wildcards), *rules.report.output]


onstart:
    pipeline.start()


onsuccess:
    pipeline.finish()


onerror:
    pipeline.fail()

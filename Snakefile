# Replicates Kirov & Frank (2012) and Harris & Elman (1989). See README.md.
#
# The rules are in workflow/rules/. Each names the files that it reads and writes, and the Python
# module that does its work. docs/development.md explains the pattern.

import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
if sys.platform == "win32":
    sys.exit("srnlab does not run on Windows itself. Install WSL, and run it there.")

# In a checkout, run the code beside this file and not some other installed copy.
if Path(str(workflow.current_basedir), "workflow", "srnlab").is_dir():
    sys.path.insert(0, str(Path(str(workflow.current_basedir), "workflow")))

from srnlab.pipeline.rules import *
from srnlab.pipeline.setup import Pipeline

pipeline = Pipeline(workflow, config)
calls, targets = pipeline.calls, pipeline.targets
step, STEP = calls, JOB  # their earlier names, which rules in other packages may use
if pipeline.is_module:
    JOB += SHOW_ERROR


wildcard_constraints:
    reading="[^/]+",
    block=r"\d+-\d+",
    fingerprint="[0-9a-f]+",


def with_report(target):
    """List all that a target builds, and the report that shows it."""
    return lambda _: [*targets[target].files, *rules.report.output]


rule all:
    """The papers and corpora of the config, from corpus to report."""
    input:
        with_report("all"),
    message:
        "Target {rule} is complete"


for kind in pipeline.config.kinds.values():
    for rule_file in kind.rule_files:

        include: str(rule_file)


include: "workflow/rules/report.smk"


onstart:
    pipeline.start()


onsuccess:
    pipeline.finish()

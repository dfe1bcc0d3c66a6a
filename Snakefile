# Replicates Kirov & Frank (2012) and Harris & Elman (1989). See README.md.
#
# The rules name what each job writes. What it reads comes from each paper's plan.py, which also
# chains the fingerprints, so the DAG and the test for stale results cannot disagree.

import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.0")

# In a checkout, run the code beside this file and not some other installed copy.
if (Path(workflow.basedir) / "workflow" / "srnlab").is_dir():
    sys.path.insert(0, str(Path(workflow.basedir) / "workflow"))

from srnlab.report.scorecard import closing_words
from srnlab.wiring import Wiring

plan = Wiring(workflow)
needs, spec, STEP = plan.needs, plan.spec, plan.command


def drawn(folder, category, *names):
    """Each figure as PDF and as PNG, which `snakemake --report` shows."""
    pngs = [report(f"{folder}/{name}.png", category=category) for name in names]
    return pngs + [f"{folder}/{name}.pdf" for name in names]


wildcard_constraints:
    reading="[^/]+",
    name="[^/]+",
    task="[a-z]+",
    block=r"\d+-\d+",
    fingerprint="[0-9a-f]+",
    cell="[0-9a-f]+",


rule all:
    """The papers and corpora of the config, from corpus to report."""
    input:
        plan.everything_for("all"),
    message:
        "Target {rule} is complete"


rule sweep:
    """Kirov & Frank's claims over a grid of settings. Adds them to the report."""
    input:
        plan.everything_for("sweep"),
    message:
        "Target {rule} is complete"


rule forgetting:
    """Harris & Elman's margins under three ways of training. Adds them to the report."""
    input:
        plan.everything_for("forgetting"),
    message:
        "Target {rule} is complete"


rule results:
    """docs/results.md and its pictures."""
    input:
        plan.everything_for("results"),
    message:
        "Target {rule} is complete"


include: "workflow/rules/kirov_frank.smk"
include: "workflow/rules/kirov_frank_controls.smk"
include: "workflow/rules/harris_elman.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/report.smk"


onstart:
    plan.start()


onsuccess:
    print(closing_words(plan.current_outputs()), file=sys.stderr)

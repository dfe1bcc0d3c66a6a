# Replicates Kirov & Frank (2012) and Harris & Elman (1989). See README.md.
#
#   corpus → train → errors, correlations, ideal_distances → regression → figures, claims → report
#
# The targets are here. The rules that build them are in workflow/rules/: start with kirov_frank.smk.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"


rule all:
    """The papers and corpora of the config, from corpus to report."""
    input:
        with_report("all"),
    message:
        COMPLETE


rule replication:
    """The 17 published figures and tables, and each reading's verdicts."""
    input:
        without_report("replication"),
    message:
        COMPLETE


rule stability:
    """Every verdict again, on ten further sets of seeds."""
    input:
        with_report("stability"),
    message:
        COMPLETE


rule sweep:
    """Kirov & Frank's claims over a grid of settings."""
    input:
        with_report("sweep"),
    message:
        COMPLETE


rule forgetting:
    """Harris & Elman's margins under other ways of training."""
    input:
        with_report("forgetting"),
    message:
        COMPLETE


rule predictions:
    """What Kirov & Frank predict, and their networks beside people."""
    input:
        with_report("predictions"),
    message:
        COMPLETE


rule results:
    """docs/results.md and its pictures."""
    input:
        without_report("all"),
        "docs/results.md",
    message:
        COMPLETE


include: "workflow/rules/kirov_frank.smk"
include: "workflow/rules/harris_elman.smk"
include: "workflow/rules/extensions/controls.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/user_code.smk"
include: "workflow/rules/experiments.smk"
include: "workflow/rules/article.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/extensions/stability.smk"
include: "workflow/rules/extensions/sweep.smk"
include: "workflow/rules/extensions/forgetting.smk"
include: "workflow/rules/extensions/predictions.smk"

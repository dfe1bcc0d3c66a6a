# What joins the studies: the table of all verdicts, the manifest, the report and the results page.

from srnlab.pipeline.setup import stop
from srnlab.report.templates import template_files

KINDS = pipeline.config.kinds.values()
TEMPLATES = template_files()


rule claims:
    """Every reading's verdicts in one table."""
    input:
        claims=targets["all"].claims,
        records=pipeline.records,
    output:
        claims=report("data/claims.csv", category="Verdicts"),
    log:
        "data/logs/claims.log",
    localrule: True
    params:
        **calls("srnlab.report.claims"),
    shell:
        JOB


targets.add(rules.claims.output, shown=rules.claims.output)


rule stability_table:
    """How many further sets of seeds agree with each verdict."""
    input:
        claims=rules.claims.output.claims,
        readings=targets.stability,
    output:
        stability="data/stability.csv",
    log:
        "data/logs/stability.log",
    localrule: True
    params:
        **calls("srnlab.report.stability"),
    shell:
        JOB


if targets.stability:
    targets.add(
        [*targets.stability, *rules.stability_table.output],
        shown=rules.stability_table.output,
        target="stability",
    )


rule stability:
    """Every verdict again, on ten further sets of seeds. Adds the agreement to the report."""
    input:
        (
            with_report("stability")
            if targets.stability
            else lambda _: stop("the target stability needs a reading whose claims are judged")
        ),
    message:
        "Target {rule} is complete"


rule predictions_table:
    """The answer to each of the papers' predictions, with its controls."""
    input:
        answers=list(targets.answers),
    output:
        predictions="data/predictions.csv",
    log:
        "data/logs/predictions.log",
    localrule: True
    params:
        **calls("srnlab.report.predictions", papers=list(targets.answers.values())),
    shell:
        JOB


if targets.answers:
    answered = rules.predictions_table.output
    targets.add(answered, shown=answered, target="predictions")


rule predictions:
    """What the papers predict, and the networks beside people. Adds them to the report."""
    input:
        (
            with_report("predictions")
            if targets.answers
            else lambda _: stop("the target predictions needs a paper with predictions")
        ),
    message:
        "Target {rule} is complete"


rule manifest:
    """The hash of every result, with the settings, package versions and commit."""
    input:
        results=lambda _: targets.included().files,
    output:
        manifest="data/manifest.json",
    log:
        "data/logs/manifest.log",
    localrule: True
    params:
        **calls(
            "srnlab.report.manifest",
            seeds=pipeline.seeds,
            studies=[study for kind in KINDS for study in kind.described()],
            extras=lambda _: targets.extras(),
            unrecorded={"rules": lambda _: pipeline.rule_graph()},
        ),
    message:
        "Hashing every result into {output}"
    shell:
        JOB


rule report:
    """One page that shows the results, and works offline."""
    input:
        manifest=rules.manifest.output.manifest,
        shown=lambda _: targets.included().shown,
    output:
        page=pipeline.report,
        mark="data/present.svg",
    log:
        "data/logs/report.log",
    localrule: True
    params:
        **calls("srnlab.report.page", sources=TEMPLATES),
    message:
        "Writing {output.page}"
    shell:
        JOB


def page_pictures(wildcards):
    if not all(targets.pictures.values()):
        stop("the results page covers every paper, and the config leaves one out")
    return [file for files in targets.pictures.values() for file in files]


rule results_page:
    """The same results as a page of the docs."""
    input:
        manifest=rules.manifest.output.manifest,
        shown=lambda _: [file for file in targets.included().shown if file.endswith(".csv")],
        pictures=page_pictures,
    output:
        **named("docs/pictures", *(f"{name}.png" for name in targets.pictures)),
        page="docs/results.md",
    log:
        "data/logs/results_page.log",
    localrule: True
    params:
        **calls("srnlab.report.results_page", sources=TEMPLATES),
    message:
        "Writing {output}"
    shell:
        JOB


rule results:
    """docs/results.md and its pictures."""
    input:
        lambda _: targets["all"].files,
        rules.results_page.output,
    message:
        "Target {rule} is complete"

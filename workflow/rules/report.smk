# What joins the studies: the table of all verdicts, the manifest, the report and the results page.

import re

from srnlab.corpora.article.checks import article_record
from srnlab.paths import TEMPLATES
from srnlab.store.leftovers import PRESENCE_MARK

KINDS = pipeline.config.kinds.values()
TEMPLATE_FILES = sorted(TEMPLATES.rglob("*.*"))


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
        **calls("srnlab.report.joining:claims", removes=lambda _: dropped_results(CORPORA.built)),
    shell:
        JOB


targets.add(rules.claims.output, shown=rules.claims.output)


rule captions:
    """The captions of a reading's figures, each with the tables that it shows."""
    input:
        parts=lambda w: targets.captions[w.folder],
    output:
        captions="data/{folder}/captions.csv",
    log:
        "data/logs/captions/{folder}.log",
    wildcard_constraints:
        folder="|".join(map(re.escape, targets.captions)) or "(?!)",
    localrule: True
    params:
        **calls("srnlab.report.joining:captions"),
    shell:
        JOB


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
            arguments=pipeline.arguments,
            users_files=USER_CODE.sources,
            article=ARTICLE and article_record(ARTICLE, CORPORA, REPORT_NAME),
            removes=lambda _: [*dropped_results(CORPORA.built), *dropped_figures()],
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
        mark=PRESENCE_MARK,
    log:
        "data/logs/report.log",
    localrule: True
    params:
        **calls("srnlab.report.page", sources=TEMPLATE_FILES),
    message:
        "Writing {output.page}"
    shell:
        JOB


# The results page shows each published figure and that of the traces, under the last reading.
PAGE_PICTURES = {
    Path(file).name: file
    for file in [
        *targets["replication"].files,
        *expand(rules.kirov_frank_control_figures.output.traces, reading=RECALL.built),
    ]
    if file.endswith(".png")
}


def page_pictures(wildcards):
    if not (RECALL.built and SCRIPTS.built):
        stop("the results page covers every paper, and the config leaves one out")
    return list(PAGE_PICTURES.values())


rule results_page:
    """The published figures and the findings, as a page of the docs."""
    input:
        manifest=rules.manifest.output.manifest,
        shown=lambda _: [file for file in targets.included().shown if file.endswith(".csv")],
        pictures=page_pictures,
    output:
        **named("docs/pictures", "published.png", *PAGE_PICTURES),
        page="docs/results.md",
    log:
        "data/logs/results_page.log",
    localrule: True
    params:
        **calls("srnlab.report.results_page", sources=TEMPLATE_FILES),
    message:
        "Writing {output}"
    shell:
        JOB

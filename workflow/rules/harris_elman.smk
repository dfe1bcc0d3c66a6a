# Harris & Elman (1989), from the script to the verdicts, Table 1 and the published figures.

from functools import partial

from srnlab.kinds.harris_elman import catalogue as script_files
from srnlab.kinds.harris_elman import costs as script_costs
from srnlab.jobs.blocks import FURTHER_SETS

SCRIPTS = pipeline.config.kinds["harris_elman"]
TABLE_1 = script_files.TABLE_1


def script_file(wildcards):
    return pipeline.source(SCRIPTS.script_file(wildcards.reading), "harris_elman.script")


def script_pooling(wildcards):
    return script_costs.pooling(pipeline.seeds)


def script_networks(reading, blocks):
    fingerprint = SCRIPTS.fingerprint(reading)
    return files_of(
        rules.harris_elman_train, reading=reading, fingerprint=fingerprint, block=blocks
    )


def script_cost(estimate):
    return lambda w: estimate(SCRIPTS.training(w.reading), SCRIPTS.script(w.reading), w.block)


rule harris_elman_corpus:
    """Every item of the script's instances, with its slot and role."""
    input:
        script=script_file,
        records=pipeline.records,
    output:
        corpus="data/harris_elman/{reading}/corpus.csv",
    log:
        "data/logs/harris_elman_corpus/{reading}.log",
    localrule: True
    params:
        **calls(
            "srnlab.kinds.harris_elman.corpus",
            digest=lambda w: SCRIPTS.script(w.reading).corpus_digest,
        ),
    shell:
        JOB


rule harris_elman_views:
    """The script's word classes, and the instances that the figures show."""
    input:
        script=script_file,
        records=pipeline.records,
    output:
        **named("data/harris_elman/{reading}", "words.csv", "shown.csv"),
    log:
        "data/logs/harris_elman_views/{reading}.log",
    localrule: True
    params:
        **calls(
            "srnlab.kinds.harris_elman.views", digest=lambda w: SCRIPTS.script(w.reading).digest
        ),
    shell:
        JOB


rule harris_elman_train:
    """One block of seeds, trained on the stream of scripts."""
    input:
        corpus=ancient("data/harris_elman/{reading}/corpus.csv"),
    output:
        networks="data/harris_elman/{reading}/networks/{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/harris_elman_train/{reading}-{fingerprint}-{block}.log",
    resources:
        **on_cluster(script_cost(script_costs.training)),
    params:
        **calls(
            "srnlab.kinds.harris_elman.training",
            trains=True,
            settings=lambda w: SCRIPTS.training(w.reading),
            words_digest=lambda w: SCRIPTS.script(w.reading).words_digest,
            fingerprint=current_fingerprint(lambda w: SCRIPTS.fingerprint(w.reading)),
        ),
    shell:
        JOB


rule harris_elman_measure:
    """The activations, margins, clusters and trajectories of one block."""
    input:
        **outputs_of(rules.harris_elman_views, "words", "shown"),
        networks=lambda w: script_networks(w.reading, w.block),
        corpus=rules.harris_elman_corpus.output.corpus,
    output:
        measures="data/harris_elman/{reading}/blocks/measures-{block}.zip",
    log:
        "data/logs/harris_elman_measure/{reading}-{block}.log",
    resources:
        **on_cluster(script_cost(script_costs.analysis)),
    params:
        **calls("srnlab.kinds.harris_elman.measures"),
    shell:
        JOB


rule harris_elman_tables:
    """One reading's tables, for each network and with intervals."""
    input:
        blocks=lambda w: files_of(
            rules.harris_elman_measure, reading=w.reading, block=pipeline.blocks
        ),
        corpus=rules.harris_elman_corpus.output.corpus,
        shown=rules.harris_elman_views.output.shown,
        published=pipeline.source(TABLE_1),
    output:
        **script_files.REPLICATION.files(),
    log:
        "data/logs/harris_elman_tables/{reading}.log",
    resources:
        **on_cluster(script_pooling),
    params:
        **calls(
            "srnlab.kinds.harris_elman.tables",
            sources=[TABLE_1],
            seeds=pipeline.seeds,
            judged=lambda w: SCRIPTS.has_paper_script(w.reading),
        ),
    shell:
        JOB


rule harris_elman_claims:
    """The verdict on each published claim, under one reading."""
    input:
        **script_files.REPLICATION.files("claims"),
        corpus=rules.harris_elman_corpus.output.corpus,
        shown=rules.harris_elman_views.output.shown,
        published=pipeline.source(TABLE_1),
    output:
        **named("data/harris_elman/{reading}", "claims.csv", "claim_values.csv"),
    log:
        "data/logs/harris_elman_claims/{reading}.log",
    resources:
        **on_cluster(script_pooling),
    params:
        **calls(
            "srnlab.kinds.harris_elman.claims",
            sources=[TABLE_1],
            fitted=lambda w: SCRIPTS.known[w.reading].fitted,
            judged=lambda w: SCRIPTS.has_paper_script(w.reading),
        ),
    shell:
        JOB


rule harris_elman_stability:
    """The same claims, judged on further sets of seeds."""
    input:
        blocks=lambda w: files_of(
            rules.harris_elman_measure, reading=w.reading, block=pipeline.stability_blocks
        ),
        corpus=rules.harris_elman_corpus.output.corpus,
        shown=rules.harris_elman_views.output.shown,
        table1=rules.harris_elman_tables.output.table1,
        published=pipeline.source(TABLE_1),
    output:
        stability="data/harris_elman/{reading}/stability.csv",
    log:
        "data/logs/harris_elman_stability/{reading}.log",
    resources:
        **on_cluster(lambda w: script_pooling(w) * (FURTHER_SETS + 1)),
    params:
        **calls(
            "srnlab.kinds.harris_elman.stability",
            sources=[TABLE_1],
            seeds=pipeline.seeds,
            fitted=lambda w: SCRIPTS.known[w.reading].fitted,
        ),
    shell:
        JOB


def further_script_blocks(reading):
    blocks = pipeline.stability_blocks
    yield from script_networks(reading, blocks)
    yield from files_of(rules.harris_elman_measure, reading=reading, block=blocks)


rule harris_elman_figures:
    """One reading's Table 1 and figures."""
    input:
        **script_files.REPLICATION.files("figures"),
        words=rules.harris_elman_views.output.words,
    output:
        **figures_of(script_files.REPLICATION, "Harris & Elman: {reading}"),
    log:
        "data/logs/harris_elman_figures/{reading}.log",
    wildcard_constraints:
        reading="(?!forgetting/)[^/]+",
    resources:
        **on_cluster(script_pooling),
    params:
        **calls(
            "srnlab.kinds.harris_elman.figures",
            labels=lambda w: pipeline.labels(SCRIPTS.origin(w.reading)),
        ),
    shell:
        JOB


for reading in SCRIPTS.built:
    if SCRIPTS.has_paper_script(reading):
        targets.stability += files_of(rules.harris_elman_stability, reading=reading)
        targets.add_later(partial(further_script_blocks, reading), "stability")
    networks = script_networks(reading, pipeline.blocks)
    targets.add(networks, shown=networks[:1])
    targets.add(
        files_of(
            rules.harris_elman_corpus,
            rules.harris_elman_views,
            rules.harris_elman_measure,
            rules.harris_elman_tables,
            rules.harris_elman_claims,
            rules.harris_elman_figures,
            reading=reading,
            block=pipeline.blocks,
        ),
        shown=[
            *pictures_of(rules.harris_elman_figures, reading=reading),
            *reported(script_files.REPLICATION, reading=reading),
            *expand(rules.harris_elman_corpus.output.corpus, reading=reading),
            *expand(rules.harris_elman_claims.output.claim_values, reading=reading),
        ],
        claims=expand(rules.harris_elman_claims.output.claims, reading=reading),
    )

# The results page shows the last reading's table.
targets.pictures["table1_activations"] = expand(
    rules.harris_elman_figures.output.table1_activations, reading=SCRIPTS.built[-1:]
)

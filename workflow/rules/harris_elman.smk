# Harris & Elman (1989). Each stage has a module of its name in workflow/srnlab/harris_elman/.
#
#   corpus → train → activations, clusters, trajectories → tables → figures, claims

from srnlab.harris_elman import catalogue as script_files
from srnlab.harris_elman.catalogue import TABLE_1


def script_file(wildcards):
    return pipeline.source(SCRIPTS.script_file(wildcards.reading), "harris_elman.script")


def script_pooling(wildcards):
    return pooling_cost(pipeline.seeds)


def script_networks(reading, blocks):
    fingerprint = SCRIPTS.study(reading).fingerprint
    return files_of(
        rules.harris_elman_train, reading=reading, fingerprint=fingerprint, block=blocks
    )


def script_cost(estimate):
    return lambda w: estimate(SCRIPTS.study(w.reading), w.block)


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
            "srnlab.harris_elman.corpus",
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
            "srnlab.harris_elman.corpus:write_views",
            digest=lambda w: SCRIPTS.script(w.reading).digest,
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
        **on_cluster(script_cost(training_cost)),
    params:
        **calls.training(lambda w: SCRIPTS.study(w.reading)),
    shell:
        JOB


rule harris_elman_activations:
    """Table 1: what one block's networks predict in each slot."""
    input:
        networks=lambda w: script_networks(w.reading, w.block),
        corpus=rules.harris_elman_corpus.output.corpus,
        shown=rules.harris_elman_views.output.shown,
    output:
        **script_files.REPLICATION.of_stage("activations", "{block}"),
    log:
        "data/logs/harris_elman_activations/{reading}-{block}.log",
    resources:
        **on_cluster(script_cost(analysis_cost)),
    params:
        **calls("srnlab.harris_elman.activations"),
    shell:
        JOB


rule harris_elman_clusters:
    """Figure 1: how they group the words."""
    input:
        networks=lambda w: script_networks(w.reading, w.block),
        corpus=rules.harris_elman_corpus.output.corpus,
        words=rules.harris_elman_views.output.words,
    output:
        **script_files.REPLICATION.of_stage("clusters", "{block}"),
    log:
        "data/logs/harris_elman_clusters/{reading}-{block}.log",
    resources:
        **on_cluster(script_cost(analysis_cost)),
    params:
        **calls("srnlab.harris_elman.clusters"),
    shell:
        JOB


rule harris_elman_trajectories:
    """Figure 2: their paths through two versions of a sentence."""
    input:
        networks=lambda w: script_networks(w.reading, w.block),
        corpus=rules.harris_elman_corpus.output.corpus,
        shown=rules.harris_elman_views.output.shown,
    output:
        **script_files.REPLICATION.of_stage("trajectories", "{block}"),
    log:
        "data/logs/harris_elman_trajectories/{reading}-{block}.log",
    resources:
        **on_cluster(script_cost(analysis_cost)),
    params:
        **calls("srnlab.harris_elman.trajectories"),
    shell:
        JOB


def script_blocks(reading, blocks):
    stages = (
        rules.harris_elman_activations,
        rules.harris_elman_clusters,
        rules.harris_elman_trajectories,
    )
    return files_of(*stages, reading=reading, block=blocks)


rule harris_elman_tables:
    """One reading's blocks joined, and their means over networks with intervals."""
    input:
        blocks=lambda w: script_blocks(w.reading, pipeline.blocks),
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
            "srnlab.harris_elman.tables",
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
            "srnlab.harris_elman.claims",
            sources=[TABLE_1],
            fitted=lambda w: SCRIPTS.known[w.reading].fitted,
            judged=lambda w: SCRIPTS.has_paper_script(w.reading),
        ),
    shell:
        JOB


def script_labels(wildcards):
    return pipeline.labels(SCRIPTS.origin(wildcards.reading))


for figure, tables in script_files.PUBLISHED_FIGURES.items():

    rule:
        """The published table, or a published figure, under one reading."""
        name:
            f"harris_elman_{figure}"
        input:
            **named("data/harris_elman/{reading}", *(f"{name}.csv" for name in tables)),
        output:
            **drawn("figures/harris_elman/{reading}", "Harris & Elman: {reading}", figure),
            captions=f"data/harris_elman/{{reading}}/captions/{figure}.csv",
        log:
            f"data/logs/harris_elman_figures/{{reading}}-{figure}.log",
        localrule: True
        params:
            **calls("srnlab.harris_elman.figures", name=figure, labels=script_labels),
        shell:
            JOB


rule harris_elman_figures:
    """One reading's figures that the paper does not have."""
    input:
        **script_files.REPLICATION.files("figures"),
    output:
        **figures_of(script_files.REPLICATION, "Harris & Elman: {reading}", "captions/further"),
    log:
        "data/logs/harris_elman_figures/{reading}.log",
    wildcard_constraints:
        reading="(?!forgetting/)[^/]+",
    resources:
        **on_cluster(script_pooling),
    params:
        **calls("srnlab.harris_elman.further_figures", labels=script_labels),
    shell:
        JOB


for reading in SCRIPTS.built:
    corpus = files_of(rules.harris_elman_corpus, reading=reading)
    networks = script_networks(reading, pipeline.blocks)
    targets.add([*corpus, *networks], shown=[*corpus, networks[0]])
    targets.add(script_blocks(reading, pipeline.blocks))
    targets.add(
        files_of(rules.harris_elman_views, rules.harris_elman_tables, reading=reading),
        shown=reported(script_files.REPLICATION, reading=reading),
    )
    targets.add_verdicts(*files_of(rules.harris_elman_claims, reading=reading))
    drawing = [getattr(rules, f"harris_elman_{name}") for name in script_files.PUBLISHED_FIGURES]
    targets.add_figures(
        f"harris_elman/{reading}",
        published=files_of(*drawing, reading=reading),
        further=files_of(rules.harris_elman_figures, reading=reading),
    )

# Kirov & Frank (2012). Each stage has a module of its name in workflow/srnlab/kirov_frank/.
#
#   corpus → train → errors ────────┬→ tables → regression → figures, claims
#   ideal_distances → correlations ─┘

from srnlab.kirov_frank import catalogue as recall_files
from srnlab.kirov_frank.section import PAPER_SHAPE
from srnlab.kirov_frank.settings import RecallCorpus

A_RECALL_READING = "(?!(?:sweep|ideal)/)[^/]+"


wildcard_constraints:
    task="forward|backward|mixed|interleaved|extended",


def test_corpus(task):
    """Networks that recall both ways are tested on recalling twice."""
    return task if task in ("forward", "backward") else "extended"


def starts_early(wildcards):
    """One task goes first, so that its kernel compiles while others have more to do than wait."""
    return int([wildcards.reading] == RECALL.built[:1] and wildcards.task == RECALL.tasks[0])


rule kirov_frank_corpus:
    """One task's examples with their sampling weights, or the extended-recall set."""
    input:
        records=pipeline.records,
    output:
        corpus="data/kirov_frank/{reading}/corpus/{task}.csv",
    log:
        "data/logs/kirov_frank_corpus/{reading}-{task}.log",
    priority: starts_early
    localrule: True
    params:
        **calls(
            "srnlab.kirov_frank.corpus",
            settings=lambda w: RECALL.settings_of(w).only(RecallCorpus),
        ),
    shell:
        JOB


# The corpus is `ancient`, because the fingerprint in the output's name already stands for it.
# docs/development.md says what follows from that for the rules that read networks.
rule kirov_frank_train:
    """Section 4: one block of seeds, trained on one task."""
    input:
        corpus=ancient("data/kirov_frank/{reading}/corpus/{task}.csv"),
    output:
        networks=recall_files.NETWORKS,
    log:
        "data/logs/kirov_frank_train/{reading}-{task}-{fingerprint}-{block}.log",
    priority: starts_early
    resources:
        **on_cluster(lambda w: training_cost(RECALL.study_of(w), w.block)),
    params:
        **calls.training(RECALL.study_of),
    shell:
        JOB


rule kirov_frank_ideal_distances:
    """Section 3: the idealized machines' distance maps and trees."""
    input:
        records=pipeline.records,
    output:
        **named(
            "data/kirov_frank/ideal/{shape}",
            "maps.csv",
            "map_correlations.csv",
            "identity_fit.csv",
            "ideal_trees.csv",
        ),
    log:
        "data/logs/kirov_frank_ideal_distances/{shape}.log",
    localrule: True
    params:
        **calls("srnlab.kirov_frank.ideal_distances", shape=lambda w: RECALL.shape(w.shape)),
    shell:
        JOB


rule kirov_frank_errors:
    """Sections 4.1 and 4.2: one block's errors and information, by position in the string."""
    input:
        networks=lambda w: RECALL.networks(w.reading, w.task, [w.block]),
        corpus=rules.kirov_frank_corpus.output.corpus,
        test_corpus=lambda w: files_of(
            rules.kirov_frank_corpus, reading=w.reading, task=test_corpus(w.task)
        ),
    output:
        **recall_files.REPLICATION.of_stage("errors", "{task}-{block}"),
    log:
        "data/logs/kirov_frank_errors/{reading}-{task}-{block}.log",
    resources:
        **on_cluster(lambda w: analysis_cost(RECALL.study_of(w), w.block)),
    params:
        **calls(
            "srnlab.kirov_frank.errors", alphabet_size=lambda w: RECALL.shape_of(w).alphabet_size
        ),
    shell:
        JOB


rule kirov_frank_correlations:
    """Sections 4.1 and 4.2: how one block's hidden states correlate, and fit the machines."""
    input:
        networks=lambda w: RECALL.networks(w.reading, w.task, [w.block]),
        corpus=rules.kirov_frank_corpus.output.corpus,
        maps=RECALL.of_shape(rules.kirov_frank_ideal_distances.output.maps),
    output:
        **recall_files.REPLICATION.of_stage("correlations", "{task}-{block}"),
    log:
        "data/logs/kirov_frank_correlations/{reading}-{task}-{block}.log",
    resources:
        **on_cluster(lambda w: analysis_cost(RECALL.study_of(w), w.block)),
    params:
        **calls("srnlab.kirov_frank.correlations", shape=RECALL.shape_of),
    shell:
        JOB


def recall_blocks(reading, blocks):
    stages = rules.kirov_frank_errors, rules.kirov_frank_correlations
    return files_of(*stages, reading=reading, task=RECALL.tasks, block=blocks)


rule kirov_frank_tables:
    """One reading's blocks joined, and their means over networks with intervals."""
    input:
        blocks=lambda w: recall_blocks(w.reading, pipeline.blocks),
    output:
        **recall_files.REPLICATION.files(),
    log:
        "data/logs/kirov_frank_tables/{reading}.log",
    wildcard_constraints:
        reading=A_RECALL_READING,
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls("srnlab.kirov_frank.tables", seeds=pipeline.seeds),
    shell:
        JOB


rule kirov_frank_regression:
    """Section 4.2.1: does elapsed time explain the second recall?"""
    input:
        **outputs_of(rules.kirov_frank_tables, "information", "confusions"),
    output:
        **named(
            "data/kirov_frank/{reading}",
            "regression_summary.txt",
            "regression_coefficients.csv",
            "regression_predictions.csv",
            "regression_by_seed.csv",
            "regression_checks.csv",
        ),
    log:
        "data/logs/kirov_frank_regression/{reading}.log",
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls("srnlab.kirov_frank.regression", shape=RECALL.shape_of),
    shell:
        JOB


rule kirov_frank_claims:
    """The verdict on each published claim, under one reading."""
    input:
        **recall_files.REPLICATION.files("claims"),
        regression_by_seed=rules.kirov_frank_regression.output.regression_by_seed,
        published=pipeline.source(recall_files.PUBLISHED_VALUES),
    output:
        **named("data/kirov_frank/{reading}", "claims.csv", "claim_values.csv"),
    log:
        "data/logs/kirov_frank_claims/{reading}.log",
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls(
            "srnlab.kirov_frank.claims",
            sources=[recall_files.PUBLISHED_VALUES],
            fitted=lambda w: RECALL.known[w.reading].fitted,
            judged=RECALL.is_judged,
            max_epochs=lambda w: RECALL.settings_of(w).max_epochs,
        ),
    shell:
        JOB


for figure, tables in recall_files.FIGURES_OF_MACHINES.items():

    rule:
        """A published figure that needs no trained network."""
        name:
            f"kirov_frank_{figure}"
        input:
            **{
                name: expand(
                    rules.kirov_frank_ideal_distances.output[name], shape=PAPER_SHAPE.folder
                )
                for name in tables
            },
            records=pipeline.records,
        output:
            **drawn("figures/kirov_frank", "Kirov & Frank: machines", figure),
            captions=f"data/kirov_frank/ideal/captions/{figure}.csv",
        log:
            f"data/logs/kirov_frank_figures/{figure}.log",
        localrule: True
        params:
            **calls("srnlab.kirov_frank.ideal_figures", name=figure, labels=pipeline.labels()),
        shell:
            JOB


def recall_labels(wildcards):
    return pipeline.labels(RECALL.origin(wildcards.reading))


for figure, tables in recall_files.FIGURES_OF_NETWORKS.items():

    rule:
        """A published figure of one reading's networks."""
        name:
            f"kirov_frank_{figure}"
        input:
            **named("data/kirov_frank/{reading}", *(f"{name}.csv" for name in tables)),
        output:
            **drawn("figures/kirov_frank/{reading}", "Kirov & Frank: {reading}", figure),
            captions=f"data/kirov_frank/{{reading}}/captions/{figure}.csv",
        log:
            f"data/logs/kirov_frank_figures/{{reading}}-{figure}.log",
        localrule: True
        params:
            **calls(
                "srnlab.kirov_frank.figures",
                name=figure,
                labels=recall_labels,
                shape=RECALL.shape_of,
                tasks=RECALL.tasks,
            ),
        shell:
            JOB


rule kirov_frank_figures:
    """One reading's figures that the paper does not have."""
    input:
        **recall_files.REPLICATION.files("figures"),
        maps=RECALL.of_shape(rules.kirov_frank_ideal_distances.output.maps),
    output:
        **figures_of(recall_files.REPLICATION, "Kirov & Frank: {reading}", "captions/further"),
    log:
        "data/logs/kirov_frank_figures/{reading}.log",
    wildcard_constraints:
        reading=A_RECALL_READING,
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls("srnlab.kirov_frank.further_figures", labels=recall_labels, shape=RECALL.shape_of),
    shell:
        JOB


rule kirov_frank_comparison:
    """All the readings in one figure."""
    input:
        accuracy=expand(rules.kirov_frank_tables.output.accuracy_summary, reading=RECALL.built),
        errors=expand(rules.kirov_frank_tables.output.errors_summary, reading=RECALL.built),
    output:
        **drawn("figures/kirov_frank", "Kirov & Frank: readings", "readings"),
        captions="data/kirov_frank/captions.csv",
    log:
        "data/logs/kirov_frank_comparison.log",
    localrule: True
    params:
        **calls(
            "srnlab.kirov_frank.comparison",
            labels=pipeline.labels(),
            names=[f"{r} (fitted)" if RECALL.known[r].fitted else r for r in RECALL.built],
        ),
    shell:
        JOB


def recall_figures(names, reading):
    return files_of(*(getattr(rules, f"kirov_frank_{name}") for name in names), reading=reading)


if RECALL.built:
    targets.add_figures("kirov_frank/ideal", recall_figures(recall_files.FIGURES_OF_MACHINES, ""))
    targets.add(files_of(rules.kirov_frank_ideal_distances, shape=PAPER_SHAPE.folder))
if len(RECALL.built) > 1:
    targets.add(rules.kirov_frank_comparison.output)

for reading in RECALL.built:
    for task in RECALL.tasks:
        networks = RECALL.networks(reading, task, pipeline.blocks)
        corpora = files_of(
            rules.kirov_frank_corpus, reading=reading, task=[task, test_corpus(task)]
        )
        targets.add([*corpora, *networks], shown=networks[:1])
    targets.add(recall_blocks(reading, pipeline.blocks))
    targets.add(files_of(rules.kirov_frank_ideal_distances, shape=RECALL.settings(reading).folder))
    targets.add(
        files_of(rules.kirov_frank_tables, rules.kirov_frank_regression, reading=reading),
        shown=reported(recall_files.REPLICATION, reading=reading),
    )
    targets.add_verdicts(*files_of(rules.kirov_frank_claims, reading=reading))
    targets.add_figures(
        f"kirov_frank/{reading}",
        published=recall_figures(recall_files.FIGURES_OF_NETWORKS, reading),
        further=files_of(rules.kirov_frank_figures, reading=reading),
    )

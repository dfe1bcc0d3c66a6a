# Kirov & Frank (2012), from the corpora to the verdicts and the published figures.

from functools import partial

from srnlab.paths import PUBLISHED
from srnlab.kinds.kirov_frank import costs as recall_costs
from srnlab.kinds.kirov_frank.settings import PAPER_SHAPE, Shape
from srnlab.steps.blocks import FURTHER_SETS

RECALL = pipeline.config.kinds["kirov_frank"]
RECALL_VALUES = PUBLISHED / "kirov-frank-values.csv"
A_RECALL_READING = "(?!(?:sweep|ideal)/)[^/]+"


wildcard_constraints:
    task="forward|backward|mixed|interleaved|extended",


def recall_settings(wildcards):
    return RECALL.settings(wildcards.reading)


def recall_shape(wildcards):
    return recall_settings(wildcards).only(Shape)


def recall_pooling(wildcards):
    return recall_costs.pooling(recall_settings(wildcards), pipeline.seeds * len(RECALL.tasks))


def recall_networks(reading, task, blocks):
    fingerprint = RECALL.fingerprint(reading, task)
    return files_of(
        rules.kirov_frank_train, reading=reading, task=task, fingerprint=fingerprint, block=blocks
    )


def of_shape(file):
    """Pick one of the machines' tables for the reading's alphabet and length."""
    return lambda wildcards: expand(file, shape=recall_shape(wildcards).folder)


def test_corpus(task):
    """Networks that recall both ways are tested on recalling twice."""
    return task if task in ("forward", "backward") else "extended"


rule kirov_frank_corpus:
    """One task's examples with their sampling weights, or the extended-recall set."""
    input:
        records=pipeline.records,
    output:
        corpus="data/kirov_frank/{reading}/corpus/{task}.csv",
    log:
        "data/logs/kirov_frank_corpus/{reading}-{task}.log",
    localrule: True
    params:
        **step("srnlab.kinds.kirov_frank.corpus", settings=lambda w: RECALL.corpus(w.reading)),
    shell:
        STEP


# The corpus is `ancient`, because the fingerprint in the output's name already stands for it. A
# rerun of the corpus then stops here, so every rule that reads networks must list the corpus too.
rule kirov_frank_train:
    """Section 4: one block of seeds, trained on one task."""
    input:
        corpus=ancient("data/kirov_frank/{reading}/corpus/{task}.csv"),
    output:
        networks="data/kirov_frank/{reading}/networks/{task}-{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/kirov_frank_train/{reading}-{task}-{fingerprint}-{block}.log",
    resources:
        **on_cluster(lambda w: recall_costs.training(recall_settings(w), w.block)),
    params:
        **step(
            "srnlab.kinds.kirov_frank.training",
            trains=True,
            settings=recall_settings,
            tasks=lambda w: [w.task],
            fingerprint=current_fingerprint(lambda w: RECALL.fingerprint(w.reading, w.task)),
        ),
    shell:
        STEP


rule kirov_frank_ideal:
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
        "data/logs/kirov_frank_ideal/{shape}.log",
    localrule: True
    params:
        **step("srnlab.kinds.kirov_frank.replication.ideal", shape=lambda w: RECALL.shape(w.shape)),
    shell:
        STEP


rule kirov_frank_measure:
    """Sections 4.1 and 4.2: the errors, information, correlations and fits of one block."""
    input:
        networks=lambda w: recall_networks(w.reading, w.task, w.block),
        corpus=rules.kirov_frank_corpus.output.corpus,
        test_corpus=lambda w: files_of(
            rules.kirov_frank_corpus, reading=w.reading, task=test_corpus(w.task)
        ),
        maps=of_shape(rules.kirov_frank_ideal.output.maps),
    output:
        measures="data/kirov_frank/{reading}/blocks/{task}-measures-{block}.zip",
    log:
        "data/logs/kirov_frank_measure/{reading}-{task}-{block}.log",
    resources:
        **on_cluster(lambda w: recall_costs.analysis(recall_settings(w), w.block)),
    params:
        **step("srnlab.kinds.kirov_frank.replication.measures", shape=recall_shape),
    shell:
        STEP


rule kirov_frank_tables:
    """One reading's tables, for each network and with intervals."""
    input:
        blocks=lambda w: files_of(
            rules.kirov_frank_measure, reading=w.reading, task=RECALL.tasks, block=pipeline.blocks
        ),
    output:
        **named(
            "data/kirov_frank/{reading}",
            "training.csv",
            "curves.parquet",
            "accuracy.csv",
            "accuracy_summary.csv",
            "errors.csv",
            "errors_summary.csv",
            "information.csv",
            "confusions.parquet",
            "similarity.parquet",
            "similarity_summary.csv",
            "model_fit.csv",
            "depletion.csv",
        ),
    log:
        "data/logs/kirov_frank_tables/{reading}.log",
    wildcard_constraints:
        reading=A_RECALL_READING,
    resources:
        **on_cluster(recall_pooling),
    params:
        **step("srnlab.kinds.kirov_frank.replication.tables", seeds=pipeline.seeds),
    shell:
        STEP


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
        **on_cluster(recall_pooling),
    params:
        **step("srnlab.kinds.kirov_frank.replication.regression", shape=recall_shape),
    shell:
        STEP


rule kirov_frank_claims:
    """The verdict on each published claim, under one reading."""
    input:
        **outputs_of(
            rules.kirov_frank_tables, "training", "errors", "similarity", "model_fit", "depletion"
        ),
        regression_by_seed=rules.kirov_frank_regression.output.regression_by_seed,
        published=pipeline.source(RECALL_VALUES),
    output:
        **named("data/kirov_frank/{reading}", "claims.csv", "claim_values.csv"),
    log:
        "data/logs/kirov_frank_claims/{reading}.log",
    resources:
        **on_cluster(recall_pooling),
    params:
        **step(
            "srnlab.kinds.kirov_frank.replication.claims",
            sources=[RECALL_VALUES],
            fitted=lambda w: RECALL.known[w.reading].fitted,
            judged=lambda w: recall_settings(w).has_paper_corpus,
            max_epochs=lambda w: recall_settings(w).max_epochs,
        ),
    shell:
        STEP


rule kirov_frank_stability:
    """The same claims, judged on further sets of seeds."""
    input:
        blocks=lambda w: files_of(
            rules.kirov_frank_measure,
            reading=w.reading,
            task=RECALL.tasks,
            block=pipeline.stability_blocks,
        ),
        published=pipeline.source(RECALL_VALUES),
    output:
        stability="data/kirov_frank/{reading}/stability.csv",
    log:
        "data/logs/kirov_frank_stability/{reading}.log",
    resources:
        **on_cluster(lambda w: recall_pooling(w) * (FURTHER_SETS + 1)),
    params:
        **step(
            "srnlab.kinds.kirov_frank.replication.stability",
            sources=[RECALL_VALUES],
            seeds=pipeline.seeds,
            max_epochs=lambda w: recall_settings(w).max_epochs,
        ),
    shell:
        STEP


def further_recall_blocks(reading):
    blocks = pipeline.stability_blocks
    for task in RECALL.tasks:
        yield from recall_networks(reading, task, blocks)
        yield from files_of(rules.kirov_frank_measure, reading=reading, task=task, block=blocks)


rule kirov_frank_ideal_figures:
    """The figures that need no trained network, and are the same under every reading."""
    input:
        maps=expand(rules.kirov_frank_ideal.output.maps, shape=PAPER_SHAPE.folder),
        ideal_trees=expand(rules.kirov_frank_ideal.output.ideal_trees, shape=PAPER_SHAPE.folder),
    output:
        **drawn(
            "figures/kirov_frank",
            "Kirov & Frank: machines",
            "fig01_architecture",
            "fig02_fractals",
            "fig05_queue_distances",
            "fig08_stack_distances",
            "fig11_independent_distances",
            "fig12_pointer_distances",
        ),
        captions="data/kirov_frank/ideal/captions.csv",
    log:
        "data/logs/kirov_frank_ideal_figures.log",
    localrule: True
    params:
        **step("srnlab.kinds.kirov_frank.replication.ideal_figures", labels=pipeline.labels()),
    shell:
        STEP


rule kirov_frank_figures:
    """One reading's figures of trained networks."""
    input:
        **outputs_of(
            rules.kirov_frank_tables,
            "training",
            "curves",
            "accuracy_summary",
            "errors_summary",
            "similarity_summary",
        ),
        regression_predictions=rules.kirov_frank_regression.output.regression_predictions,
        maps=of_shape(rules.kirov_frank_ideal.output.maps),
    output:
        **drawn(
            "figures/kirov_frank/{reading}",
            "Kirov & Frank: {reading}",
            "fig03_forward_errors",
            "fig04_forward_similarity",
            "fig06_backward_errors",
            "fig07_backward_similarity",
            "fig09_mixed_errors",
            "fig10_mixed_similarity",
            "fig13_extended_recall",
            "fig14_regression",
            "learning_curves",
            "accuracy_by_length",
            "maps_and_machines",
        ),
        captions="data/kirov_frank/{reading}/captions.csv",
    log:
        "data/logs/kirov_frank_figures/{reading}.log",
    wildcard_constraints:
        reading=A_RECALL_READING,
    resources:
        **on_cluster(recall_pooling),
    params:
        **step(
            "srnlab.kinds.kirov_frank.replication.figures",
            labels=lambda w: pipeline.labels(RECALL.origin(w.reading)),
            shape=recall_shape,
        ),
    shell:
        STEP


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
        **step(
            "srnlab.kinds.kirov_frank.replication.comparison",
            labels=pipeline.labels(),
            names=[f"{r} (fitted)" if RECALL.known[r].fitted else r for r in RECALL.built],
        ),
    shell:
        STEP


if len(RECALL.built) > 1:
    targets.add(rules.kirov_frank_comparison.output, pictures_of(rules.kirov_frank_comparison))

for reading in RECALL.built:
    if RECALL.settings(reading).has_paper_corpus:
        targets.stability += files_of(rules.kirov_frank_stability, reading=reading)
        targets.add_later(partial(further_recall_blocks, reading), "stability")
    for task in RECALL.tasks:
        networks = recall_networks(reading, task, pipeline.blocks)
        targets.add(networks, shown=networks[:1])
        targets.add(
            files_of(rules.kirov_frank_corpus, reading=reading, task=[task, test_corpus(task)])
        )
    targets.add(
        files_of(
            rules.kirov_frank_ideal,
            rules.kirov_frank_measure,
            rules.kirov_frank_tables,
            rules.kirov_frank_regression,
            rules.kirov_frank_claims,
            rules.kirov_frank_ideal_figures,
            rules.kirov_frank_figures,
            reading=reading,
            task=RECALL.tasks,
            block=pipeline.blocks,
            shape=[PAPER_SHAPE.folder, RECALL.settings(reading).folder],
        ),
        shown=[
            *pictures_of(
                rules.kirov_frank_ideal_figures, rules.kirov_frank_figures, reading=reading
            ),
            *expand(rules.kirov_frank_claims.output.claim_values, reading=reading),
        ],
        claims=expand(rules.kirov_frank_claims.output.claims, reading=reading),
    )

# Kirov & Frank (2012), from the corpora to the verdicts and the published figures.

from srnlab.kinds.kirov_frank import catalogue as recall_files
from srnlab.kinds.kirov_frank.settings import PAPER_SHAPE
from srnlab.recall import costs as recall_costs
from srnlab.recall.settings import RecallCorpus

RECALL = pipeline.config.kinds["kirov_frank"]
A_RECALL_READING = "(?!(?:sweep|ideal)/)[^/]+"


wildcard_constraints:
    task="forward|backward|mixed|interleaved|extended",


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
        **calls("srnlab.recall.corpus", settings=lambda w: RECALL.settings_of(w).only(RecallCorpus)),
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
    resources:
        **on_cluster(lambda w: recall_costs.training(RECALL.settings_of(w), w.block)),
    params:
        **calls(
            "srnlab.recall.training",
            trains=True,
            settings=RECALL.settings_of,
            tasks=lambda w: [w.task],
            fingerprint=current_fingerprint(lambda w: RECALL.fingerprint(w.reading, w.task)),
        ),
    shell:
        JOB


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
        **calls("srnlab.kinds.kirov_frank.replication.ideal", shape=lambda w: RECALL.shape(w.shape)),
    shell:
        JOB


rule kirov_frank_measure:
    """Sections 4.1 and 4.2: the errors, information, correlations and fits of one block."""
    input:
        networks=lambda w: RECALL.networks(w.reading, w.task, [w.block]),
        corpus=rules.kirov_frank_corpus.output.corpus,
        test_corpus=lambda w: files_of(
            rules.kirov_frank_corpus, reading=w.reading, task=test_corpus(w.task)
        ),
        maps=RECALL.of_shape(rules.kirov_frank_ideal.output.maps),
    output:
        measures="data/kirov_frank/{reading}/blocks/{task}-measures-{block}.zip",
    log:
        "data/logs/kirov_frank_measure/{reading}-{task}-{block}.log",
    resources:
        **on_cluster(lambda w: recall_costs.analysis(RECALL.settings_of(w), w.block)),
    params:
        **calls("srnlab.kinds.kirov_frank.replication.measures", shape=RECALL.shape_of),
    shell:
        JOB


rule kirov_frank_tables:
    """One reading's tables, for each network and with intervals."""
    input:
        blocks=lambda w: files_of(
            rules.kirov_frank_measure, reading=w.reading, task=RECALL.tasks, block=pipeline.blocks
        ),
    output:
        **recall_files.REPLICATION.files(),
    log:
        "data/logs/kirov_frank_tables/{reading}.log",
    wildcard_constraints:
        reading=A_RECALL_READING,
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls("srnlab.kinds.kirov_frank.replication.tables", seeds=pipeline.seeds),
    shell:
        JOB


rule kirov_frank_regression:
    """Section 4.2.1: does elapsed time explain the second recall?"""
    input:
        **outputs_of(rules.kirov_frank_tables, "information", "confusions", "regression_by_seed"),
    output:
        **named(
            "data/kirov_frank/{reading}",
            "regression_summary.txt",
            "regression_coefficients.csv",
            "regression_predictions.csv",
            "regression_checks.csv",
        ),
    log:
        "data/logs/kirov_frank_regression/{reading}.log",
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls("srnlab.kinds.kirov_frank.replication.regression", shape=RECALL.shape_of),
    shell:
        JOB


rule kirov_frank_claims:
    """The verdict on each published claim, under one reading."""
    input:
        **recall_files.REPLICATION.files("claims"),
        published=pipeline.source(recall_files.PUBLISHED_VALUES),
    output:
        **named("data/kirov_frank/{reading}", "claims.csv", "claim_values.csv"),
    log:
        "data/logs/kirov_frank_claims/{reading}.log",
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls(
            "srnlab.kinds.kirov_frank.replication.claims",
            sources=[recall_files.PUBLISHED_VALUES],
            fitted=lambda w: RECALL.known[w.reading].fitted,
            judged=RECALL.is_judged,
            max_epochs=lambda w: RECALL.settings_of(w).max_epochs,
        ),
    shell:
        JOB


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
        **calls("srnlab.kinds.kirov_frank.replication.ideal_figures", labels=pipeline.labels()),
    shell:
        JOB


rule kirov_frank_figures:
    """One reading's figures of trained networks."""
    input:
        **recall_files.REPLICATION.files("figures"),
        regression_predictions=rules.kirov_frank_regression.output.regression_predictions,
        maps=RECALL.of_shape(rules.kirov_frank_ideal.output.maps),
    output:
        **figures_of(recall_files.REPLICATION, "Kirov & Frank: {reading}"),
    log:
        "data/logs/kirov_frank_figures/{reading}.log",
    wildcard_constraints:
        reading=A_RECALL_READING,
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls(
            "srnlab.kinds.kirov_frank.replication.figures",
            labels=lambda w: pipeline.labels(RECALL.origin(w.reading)),
            shape=RECALL.shape_of,
        ),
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
            "srnlab.kinds.kirov_frank.replication.comparison",
            labels=pipeline.labels(),
            names=[f"{r} (fitted)" if RECALL.known[r].fitted else r for r in RECALL.built],
        ),
    shell:
        JOB


if len(RECALL.built) > 1:
    targets.add(rules.kirov_frank_comparison.output, pictures_of(rules.kirov_frank_comparison))

for reading in RECALL.built:
    for task in RECALL.tasks:
        networks = RECALL.networks(reading, task, pipeline.blocks)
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

# What Kirov & Frank predict, and their networks beside people. The target is `predictions`.

from srnlab.kinds.kirov_frank import catalogue as recall_files
from srnlab.recall import costs as recall_costs

RECALL = pipeline.config.kinds["kirov_frank"]
RECALL_PREDICTIONS = RECALL.predictions


rule kirov_frank_prediction_train:
    """All the networks of one cell of a prediction's grid."""
    output:
        networks=RECALL_PREDICTIONS.networks,
    log:
        "data/logs/kirov_frank_prediction_train/{fingerprint}.log",
    resources:
        **on_cluster(
            lambda w: recall_costs.training(
                RECALL_PREDICTIONS.settings_of(w), RECALL_PREDICTIONS.block
            )
        ),
    params:
        **calls(
            RECALL_PREDICTIONS.training_module,
            trains=True,
            settings=RECALL_PREDICTIONS.settings_of,
            block=RECALL_PREDICTIONS.block,
        ),
    shell:
        JOB


rule kirov_frank_refill:
    """Does hearing its own answers refill the store?"""
    input:
        networks=RECALL_PREDICTIONS.inputs("refill"),
        records=pipeline.records,
    output:
        **RECALL_PREDICTIONS.tables("refill"),
    log:
        "data/logs/kirov_frank_refill.log",
    resources:
        **on_cluster(RECALL_PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kinds.kirov_frank.predictions.refill", cells=RECALL_PREDICTIONS.cells["refill"]
        ),
    shell:
        JOB


rule kirov_frank_units:
    """Do two tasks cost the sum of their hidden units?"""
    input:
        networks=RECALL_PREDICTIONS.inputs("units"),
        records=pipeline.records,
    output:
        **RECALL_PREDICTIONS.tables("units"),
    log:
        "data/logs/kirov_frank_units.log",
    resources:
        **on_cluster(RECALL_PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kinds.kirov_frank.predictions.units", cells=RECALL_PREDICTIONS.cells["units"]
        ),
    shell:
        JOB


rule kirov_frank_lists:
    """Do the networks err as people do?"""
    input:
        networks=RECALL_PREDICTIONS.inputs("lists"),
        people=pipeline.source(recall_files.PEOPLE),
        records=pipeline.records,
    output:
        **RECALL_PREDICTIONS.tables("lists"),
        transpositions="data/kirov_frank/lists/transpositions.csv",
    log:
        "data/logs/kirov_frank_lists.log",
    resources:
        **on_cluster(RECALL_PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kinds.kirov_frank.predictions.lists",
            sources=[recall_files.PEOPLE],
            cells=RECALL_PREDICTIONS.cells["lists"],
        ),
    shell:
        JOB


rule kirov_frank_prediction_figures:
    """The predictions' figures."""
    input:
        **RECALL_PREDICTIONS.scores(),
    output:
        **drawn("figures/kirov_frank/predictions", "Predictions", *RECALL_PREDICTIONS.cells),
        captions="data/kirov_frank/predictions/compare/captions.csv",
    log:
        "data/logs/kirov_frank_prediction_figures.log",
    localrule: True
    params:
        **calls("srnlab.kinds.kirov_frank.predictions.figures", labels=pipeline.labels()),
    shell:
        JOB


if "kirov_frank" in pipeline.config.general.papers:
    targets.add_predictions(
        RECALL_PREDICTIONS,
        files_of(rules.kirov_frank_lists, rules.kirov_frank_prediction_figures),
        shown=pictures_of(rules.kirov_frank_prediction_figures),
    )

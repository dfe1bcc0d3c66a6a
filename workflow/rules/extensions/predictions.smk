# What Kirov & Frank predict, and their networks beside people. The target is `predictions`.

from srnlab.kirov_frank import catalogue as recall_files

PREDICTIONS = RECALL.predictions


rule kirov_frank_prediction_train:
    """All the networks of one cell of a prediction's grid."""
    output:
        networks=PREDICTIONS.networks,
    log:
        "data/logs/kirov_frank_prediction_train/{fingerprint}.log",
    resources:
        **on_cluster(lambda w: training_cost(PREDICTIONS.study_of(w), PREDICTIONS.block)),
    params:
        **calls.training(PREDICTIONS.study_of, PREDICTIONS.block),
    shell:
        JOB


rule kirov_frank_refill:
    """Does hearing its own answers refill the store?"""
    input:
        networks=PREDICTIONS.inputs("refill"),
        records=pipeline.records,
    output:
        **PREDICTIONS.tables("refill"),
    log:
        "data/logs/kirov_frank_refill.log",
    resources:
        **on_cluster(PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.predictions.refill", cells=PREDICTIONS.cells["refill"]
        ),
    shell:
        JOB


rule kirov_frank_units:
    """Do two tasks cost the sum of their hidden units?"""
    input:
        networks=PREDICTIONS.inputs("units"),
        records=pipeline.records,
    output:
        **PREDICTIONS.tables("units"),
    log:
        "data/logs/kirov_frank_units.log",
    resources:
        **on_cluster(PREDICTIONS.cost),
    params:
        **calls("srnlab.kirov_frank.extensions.predictions.units", cells=PREDICTIONS.cells["units"]),
    shell:
        JOB


rule kirov_frank_lists:
    """Do the networks err as people do?"""
    input:
        networks=PREDICTIONS.inputs("lists"),
        people=pipeline.source(recall_files.PEOPLE),
        records=pipeline.records,
    output:
        **PREDICTIONS.tables("lists"),
        transpositions="data/kirov_frank/lists/transpositions.csv",
    log:
        "data/logs/kirov_frank_lists.log",
    resources:
        **on_cluster(PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.predictions.lists",
            sources=[recall_files.PEOPLE],
            cells=PREDICTIONS.cells["lists"],
        ),
    shell:
        JOB


rule kirov_frank_prediction_figures:
    """The predictions' figures."""
    input:
        **PREDICTIONS.scores(),
    output:
        **drawn("figures/kirov_frank/predictions", "Predictions", *PREDICTIONS.cells),
        captions="data/kirov_frank/predictions/compare/captions.csv",
    log:
        "data/logs/kirov_frank_prediction_figures.log",
    localrule: True
    params:
        **calls("srnlab.kirov_frank.extensions.predictions.figures", labels=pipeline.labels()),
    shell:
        JOB


rule predictions_table:
    """The answer to each of the papers' predictions, with its controls."""
    input:
        answers=[PREDICTIONS.tables(name)["answer"] for name in PREDICTIONS.cells],
    output:
        predictions="data/predictions.csv",
    log:
        "data/logs/predictions.log",
    localrule: True
    params:
        **calls("srnlab.report.joining:predictions"),
    shell:
        JOB


targets.refused["predictions"] = "it needs kirov_frank under `papers`"
if "kirov_frank" in pipeline.config.general.papers:
    targets.add(
        files_of(
            rules.kirov_frank_lists, rules.kirov_frank_prediction_figures, rules.predictions_table
        ),
        shown=rules.predictions_table.output,
        target="predictions",
    )
    targets.add_later(PREDICTIONS.files, "predictions")

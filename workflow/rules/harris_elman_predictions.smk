# What Harris & Elman predict, and whether an LSTM does better. The target is `predictions`.

from srnlab.kinds.harris_elman import costs as script_costs
from srnlab.kinds.harris_elman.script import PAPER_SCRIPT

SCRIPTS = pipeline.config.kinds["harris_elman"]
SCRIPT_PREDICTIONS = SCRIPTS.predictions


def script_cell_cost(wildcards):
    settings = SCRIPT_PREDICTIONS.settings_of(wildcards)
    return script_costs.training(settings, SCRIPTS.paper_script, SCRIPT_PREDICTIONS.block)


rule harris_elman_prediction_train:
    """All the networks of one cell of a prediction's grid."""
    output:
        networks=SCRIPT_PREDICTIONS.networks,
    log:
        "data/logs/harris_elman_prediction_train/{fingerprint}.log",
    resources:
        **on_cluster(script_cell_cost),
    params:
        **calls(
            SCRIPT_PREDICTIONS.training_module,
            trains=True,
            sources=[PAPER_SCRIPT],
            settings=SCRIPT_PREDICTIONS.settings_of,
            block=SCRIPT_PREDICTIONS.block,
        ),
    shell:
        JOB


rule harris_elman_gender:
    """Does an LSTM keep the gender?"""
    input:
        networks=SCRIPT_PREDICTIONS.inputs("gender"),
        records=pipeline.records,
    output:
        **SCRIPT_PREDICTIONS.tables("gender"),
    log:
        "data/logs/harris_elman_gender.log",
    resources:
        **on_cluster(SCRIPT_PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kinds.harris_elman.predictions.gender",
            cells=SCRIPT_PREDICTIONS.cells["gender"],
        ),
    shell:
        JOB


rule harris_elman_position:
    """Do script words become sensitive to position?"""
    input:
        networks=SCRIPT_PREDICTIONS.inputs("position"),
        records=pipeline.records,
    output:
        **SCRIPT_PREDICTIONS.tables("position"),
    log:
        "data/logs/harris_elman_position.log",
    resources:
        **on_cluster(SCRIPT_PREDICTIONS.cost),
    params:
        **calls(
            "srnlab.kinds.harris_elman.predictions.position",
            cells=SCRIPT_PREDICTIONS.cells["position"],
        ),
    shell:
        JOB


rule harris_elman_prediction_figures:
    """The predictions' figures."""
    input:
        **SCRIPT_PREDICTIONS.scores(),
    output:
        **drawn("figures/harris_elman/predictions", "Predictions", *SCRIPT_PREDICTIONS.cells),
        captions="data/harris_elman/predictions/compare/captions.csv",
    log:
        "data/logs/harris_elman_prediction_figures.log",
    localrule: True
    params:
        **calls("srnlab.kinds.harris_elman.predictions.figures", labels=pipeline.labels()),
    shell:
        JOB


if "harris_elman" in pipeline.config.general.papers:
    targets.add_predictions(
        SCRIPT_PREDICTIONS,
        files_of(rules.harris_elman_prediction_figures),
        shown=pictures_of(rules.harris_elman_prediction_figures),
    )

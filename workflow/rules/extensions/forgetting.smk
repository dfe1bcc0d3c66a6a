# Beyond Harris & Elman: why do the networks forget? The target is `forgetting`.

from srnlab.harris_elman.settings import REGIMES


wildcard_constraints:
    regime="|".join(REGIMES),


def regime_study(wildcards):
    return SCRIPTS.regime_study(wildcards.regime)


def regime_checkpoints(regime, blocks):
    fingerprint = SCRIPTS.regime_study(regime).fingerprint
    return files_of(
        rules.harris_elman_regime_train, regime=regime, fingerprint=fingerprint, block=blocks
    )


rule harris_elman_regime_train:
    """One block of seeds, trained for longer in one way, with a copy at each checkpoint."""
    input:
        corpus=ancient("data/harris_elman/forgetting/corpus.csv"),
    output:
        networks="data/harris_elman/forgetting/checkpoints/{regime}-{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/harris_elman_regime_train/{regime}-{fingerprint}-{block}.log",
    resources:
        **on_cluster(lambda w: training_cost(regime_study(w), w.block)),
    params:
        **calls.training(regime_study),
    shell:
        JOB


rule harris_elman_regime_measure:
    """The margins at each checkpoint, on an order of the scripts that the network never saw."""
    input:
        checkpoints=lambda w: regime_checkpoints(w.regime, w.block),
        corpus="data/harris_elman/forgetting/corpus.csv",
    output:
        margins="data/harris_elman/forgetting/blocks/{regime}-margins-{block}.zip",
    log:
        "data/logs/harris_elman_regime_measure/{regime}-{block}.log",
    resources:
        **on_cluster(lambda w: analysis_cost(regime_study(w), w.block).in_turn(14)),
    params:
        **calls("srnlab.harris_elman.extensions.regime_margins"),
    shell:
        JOB


rule harris_elman_forgetting:
    """The margins over training time, and the answer."""
    input:
        blocks=files_of(
            rules.harris_elman_regime_measure, regime=list(REGIMES), block=pipeline.blocks
        ),
        corpus="data/harris_elman/forgetting/corpus.csv",
    output:
        **named(
            "data/harris_elman/forgetting",
            "margins.parquet",
            "over_time.csv",
            "at_end.csv",
            "at_budget.csv",
            "accuracy.csv",
            "answers.csv",
        ),
    log:
        "data/logs/harris_elman_forgetting.log",
    localrule: True
    params:
        **calls(
            "srnlab.harris_elman.extensions.forgetting",
            seeds=pipeline.seeds,
            budget=SCRIPTS.known[SCRIPTS.section.forgetting.like].settings.items,
        ),
    shell:
        JOB


rule harris_elman_forgetting_figures:
    """The figure of the margins over training time."""
    input:
        **outputs_of(rules.harris_elman_forgetting, "over_time", "at_end", "at_budget", "accuracy"),
    output:
        **drawn("figures/harris_elman/forgetting", "Forgetting", "forgetting"),
        captions="data/harris_elman/forgetting/captions.csv",
    log:
        "data/logs/harris_elman_forgetting_figures.log",
    localrule: True
    params:
        **calls(
            "srnlab.harris_elman.extensions.forgetting_figures",
            labels=pipeline.labels(SCRIPTS.origin(SCRIPTS.section.forgetting.like)),
        ),
    shell:
        JOB


for regime in REGIMES:
    targets.add(regime_checkpoints(regime, pipeline.blocks), target="forgetting")
targets.add(
    files_of(
        rules.harris_elman_corpus,
        rules.harris_elman_regime_measure,
        rules.harris_elman_forgetting,
        rules.harris_elman_forgetting_figures,
        reading="forgetting",
        regime=list(REGIMES),
        block=pipeline.blocks,
    ),
    shown=[
        rules.harris_elman_forgetting.output.answers,
        rules.harris_elman_forgetting.output.at_end,
    ],
    target="forgetting",
)

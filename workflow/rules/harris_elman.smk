# Harris & Elman (1989). srnlab/papers/harris_elman/plan.py says which jobs each rule reads.


rule harris_elman_corpus:
    """Script file → every item with its slot and role."""
    input:
        needs("harris_elman_corpus"),
    output:
        "data/harris_elman/{reading}/corpus.csv",
    log:
        "data/logs/harris_elman_corpus/{reading}.log",
    localrule: True
    params:
        job=spec("harris_elman_corpus"),
    shell:
        STEP


rule harris_elman_views:
    """Script file → word classes, and the instances that the figures show."""
    input:
        needs("harris_elman_views"),
    output:
        "data/harris_elman/{reading}/words.csv",
        "data/harris_elman/{reading}/shown.csv",
    log:
        "data/logs/harris_elman_views/{reading}.log",
    localrule: True
    params:
        job=spec("harris_elman_views"),
    shell:
        STEP


rule harris_elman_train:
    """Corpus → one fixed block of trained seeds, under the fingerprint of settings and code."""
    input:
        needs("harris_elman_train"),
    output:
        "data/harris_elman/{reading}/networks/{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/harris_elman_train/{reading}-{fingerprint}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_train"),
    shell:
        STEP


rule harris_elman_measure:
    """Networks, corpus → activations, margins, clusters and trajectories of one block."""
    input:
        needs("harris_elman_measure"),
    output:
        "data/harris_elman/{reading}/blocks/measures-{block}.zip",
    log:
        "data/logs/harris_elman_measure/{reading}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_measure"),
    shell:
        STEP


rule harris_elman_tables:
    """Blocks → one reading's tables, per network and with intervals."""
    input:
        needs("harris_elman_tables"),
    output:
        "data/harris_elman/{reading}/training.csv",
        "data/harris_elman/{reading}/curves.parquet",
        "data/harris_elman/{reading}/activations.parquet",
        "data/harris_elman/{reading}/table1.csv",
        "data/harris_elman/{reading}/overview.csv",
        "data/harris_elman/{reading}/margins.csv",
        "data/harris_elman/{reading}/margins_summary.csv",
        "data/harris_elman/{reading}/pronouns.csv",
        "data/harris_elman/{reading}/clusters.csv",
        "data/harris_elman/{reading}/clusters_summary.csv",
        "data/harris_elman/{reading}/trees.csv",
        "data/harris_elman/{reading}/trajectories.csv",
        "data/harris_elman/{reading}/gaps.csv",
        "data/harris_elman/{reading}/gaps_summary.csv",
    log:
        "data/logs/harris_elman_tables/{reading}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_tables"),
    shell:
        STEP


rule harris_elman_claims:
    """Tables → one reading's verdicts."""
    input:
        needs("harris_elman_claims"),
    output:
        "data/harris_elman/{reading}/claims.csv",
        "data/harris_elman/{reading}/claim_values.csv",
    log:
        "data/logs/harris_elman_claims/{reading}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_claims"),
    shell:
        STEP


rule harris_elman_figures:
    """Tables → one reading's figures."""
    input:
        needs("harris_elman_figures"),
    output:
        drawn(
            "figures/harris_elman/{reading}",
            "Harris & Elman: {reading}",
            "table1_activations",
            "fig01_clusters",
            "fig02_trajectories",
            "pronoun_margins",
            "slot_margins",
            "learning_curves",
        ),
        "data/harris_elman/{reading}/captions.csv",
    log:
        "data/logs/harris_elman_figures/{reading}.log",
    wildcard_constraints:
        reading="(?!(?:forgetting)/)[^/]+",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_figures"),
    shell:
        STEP


rule harris_elman_regime_train:
    """Corpus → a block of seeds trained for longer in one way, with checkpoints."""
    input:
        needs("harris_elman_regime_train"),
    output:
        "data/harris_elman/forgetting/checkpoints/{regime}-{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/harris_elman_regime_train/{regime}-{fingerprint}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_regime_train"),
    shell:
        STEP


rule harris_elman_regime_measure:
    """Checkpoints → margins on a fresh order of scripts."""
    input:
        needs("harris_elman_regime_measure"),
    output:
        "data/harris_elman/forgetting/blocks/{regime}-margins-{block}.zip",
    log:
        "data/logs/harris_elman_regime_measure/{regime}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("harris_elman_regime_measure"),
    shell:
        STEP


rule harris_elman_forgetting:
    """Blocks → margins over training time, and the answer."""
    input:
        needs("harris_elman_forgetting"),
    output:
        "data/harris_elman/forgetting/margins.parquet",
        "data/harris_elman/forgetting/over_time.csv",
        "data/harris_elman/forgetting/at_end.csv",
        "data/harris_elman/forgetting/answers.csv",
    log:
        "data/logs/harris_elman_forgetting.log",
    localrule: True
    params:
        job=spec("harris_elman_forgetting"),
    shell:
        STEP


rule harris_elman_forgetting_figures:
    """Margins over training time → their figure."""
    input:
        needs("harris_elman_forgetting_figures"),
    output:
        drawn("figures/harris_elman/forgetting", "Forgetting", "forgetting"),
        "data/harris_elman/forgetting/captions.csv",
    log:
        "data/logs/harris_elman_forgetting_figures.log",
    localrule: True
    params:
        job=spec("harris_elman_forgetting_figures"),
    shell:
        STEP

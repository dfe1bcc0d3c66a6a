# Kirov & Frank (2012). srnlab/papers/kirov_frank/plan.py says which jobs each rule reads.


rule kirov_frank_corpus:
    """One task's examples with their sampling weights, or the extended-recall set."""
    input:
        needs("kirov_frank_corpus"),
    output:
        "data/kirov_frank/{reading}/corpus/{task}.csv",
    log:
        "data/logs/kirov_frank_corpus/{reading}-{task}.log",
    localrule: True
    params:
        job=spec("kirov_frank_corpus"),
    shell:
        STEP


rule kirov_frank_train:
    """Corpus → one fixed block of trained seeds, under the fingerprint of settings and code."""
    input:
        needs("kirov_frank_train"),
    output:
        "data/kirov_frank/{reading}/networks/{task}-{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/kirov_frank_train/{reading}-{task}-{fingerprint}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_train"),
    shell:
        STEP


rule kirov_frank_ideal:
    """The idealized machines' distance maps and trees."""
    input:
        needs("kirov_frank_ideal"),
    output:
        "data/kirov_frank/ideal/{shape}/maps.csv",
        "data/kirov_frank/ideal/{shape}/map_correlations.csv",
        "data/kirov_frank/ideal/{shape}/ideal_trees.csv",
    log:
        "data/logs/kirov_frank_ideal/{shape}.log",
    localrule: True
    params:
        job=spec("kirov_frank_ideal"),
    shell:
        STEP


rule kirov_frank_measure:
    """Networks, corpora, ideal maps → errors, information, correlations and fits of one block."""
    input:
        needs("kirov_frank_measure"),
    output:
        "data/kirov_frank/{reading}/blocks/{task}-measures-{block}.zip",
    log:
        "data/logs/kirov_frank_measure/{reading}-{task}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_measure"),
    shell:
        STEP


rule kirov_frank_tables:
    """Blocks → one reading's tables, per network and with intervals."""
    input:
        needs("kirov_frank_tables"),
    output:
        "data/kirov_frank/{reading}/training.csv",
        "data/kirov_frank/{reading}/curves.parquet",
        "data/kirov_frank/{reading}/accuracy.csv",
        "data/kirov_frank/{reading}/accuracy_summary.csv",
        "data/kirov_frank/{reading}/errors.csv",
        "data/kirov_frank/{reading}/errors_summary.csv",
        "data/kirov_frank/{reading}/information.csv",
        "data/kirov_frank/{reading}/confusions.parquet",
        "data/kirov_frank/{reading}/similarity.parquet",
        "data/kirov_frank/{reading}/similarity_summary.csv",
        "data/kirov_frank/{reading}/model_fit.csv",
        "data/kirov_frank/{reading}/depletion.csv",
    log:
        "data/logs/kirov_frank_tables/{reading}.log",
    wildcard_constraints:
        reading="(?!(?:sweep|ideal)/)[^/]+",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_tables"),
    shell:
        STEP


rule kirov_frank_regression:
    """Mutual information → the logistic regression of section 4.2.1."""
    input:
        needs("kirov_frank_regression"),
    output:
        "data/kirov_frank/{reading}/regression_summary.txt",
        "data/kirov_frank/{reading}/regression_coefficients.csv",
        "data/kirov_frank/{reading}/regression_predictions.csv",
        "data/kirov_frank/{reading}/regression_by_seed.csv",
    log:
        "data/logs/kirov_frank_regression/{reading}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_regression"),
    shell:
        STEP


rule kirov_frank_claims:
    """Tables, regression, published values → one reading's verdicts."""
    input:
        needs("kirov_frank_claims"),
    output:
        "data/kirov_frank/{reading}/claims.csv",
        "data/kirov_frank/{reading}/claim_values.csv",
    log:
        "data/logs/kirov_frank_claims/{reading}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_claims"),
    shell:
        STEP


rule kirov_frank_ideal_figures:
    """Ideal maps → the figures that are the same under every reading."""
    input:
        needs("kirov_frank_ideal_figures"),
    output:
        drawn(
            "figures/kirov_frank",
            "Kirov & Frank: machines",
            "fig01_architecture",
            "fig02_fractals",
            "fig05_queue_distances",
            "fig08_stack_distances",
            "fig11_independent_distances",
            "fig12_pointer_distances",
        ),
        "data/kirov_frank/ideal/captions.csv",
    log:
        "data/logs/kirov_frank_ideal_figures.log",
    localrule: True
    params:
        job=spec("kirov_frank_ideal_figures"),
    shell:
        STEP


rule kirov_frank_figures:
    """Tables, regression → one reading's figures."""
    input:
        needs("kirov_frank_figures"),
    output:
        drawn(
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
        "data/kirov_frank/{reading}/captions.csv",
    log:
        "data/logs/kirov_frank_figures/{reading}.log",
    wildcard_constraints:
        reading="(?!(?:sweep|ideal)/)[^/]+",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_figures"),
    shell:
        STEP

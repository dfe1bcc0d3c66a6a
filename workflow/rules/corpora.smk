# Users' own tables. srnlab/corpora/plan.py says which jobs each rule reads.


rule corpora_corpus:
    """A user's table → its examples, as they were understood."""
    input:
        needs("corpora_corpus"),
    output:
        "data/corpora/{name}/corpus/{split}.csv",
    log:
        "data/logs/corpora_corpus/{name}-{split}.log",
    localrule: True
    params:
        job=spec("corpora_corpus"),
    shell:
        STEP


rule corpora_train:
    """Corpus → one fixed block of trained seeds, under the fingerprint of settings and code."""
    input:
        needs("corpora_train"),
    output:
        "data/corpora/{name}/networks/{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/corpora_train/{name}-{fingerprint}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("corpora_train"),
    shell:
        STEP


rule corpora_measure:
    """Networks, corpus → accuracy, errors, similarity, clusters and paths of one block."""
    input:
        needs("corpora_measure"),
    output:
        "data/corpora/{name}/blocks/measures-{block}.zip",
    log:
        "data/logs/corpora_measure/{name}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("corpora_measure"),
    shell:
        STEP


rule corpora_tables:
    """Blocks → one corpus's tables, per network and with intervals."""
    input:
        needs("corpora_tables"),
    output:
        "data/corpora/{name}/training.csv",
        "data/corpora/{name}/curves.parquet",
        "data/corpora/{name}/accuracy.csv",
        "data/corpora/{name}/accuracy_summary.csv",
        "data/corpora/{name}/accuracy_by_length.csv",
        "data/corpora/{name}/accuracy_by_length_summary.csv",
        "data/corpora/{name}/errors.csv",
        "data/corpora/{name}/errors_summary.csv",
        "data/corpora/{name}/similarity.parquet",
        "data/corpora/{name}/similarity_summary.csv",
        "data/corpora/{name}/trees.csv",
        "data/corpora/{name}/trajectories.csv",
    log:
        "data/logs/corpora_tables/{name}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("corpora_tables"),
    shell:
        STEP


rule corpora_figures:
    """Tables → one corpus's figures."""
    input:
        needs("corpora_figures"),
    output:
        drawn(
            "figures/corpora/{name}",
            "Corpus: {name}",
            "learning_curves",
            "accuracy",
            "errors",
            "similarity",
            "clusters",
            "trajectories",
        ),
        "data/corpora/{name}/captions.csv",
    log:
        "data/logs/corpora_figures/{name}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("corpora_figures"),
    shell:
        STEP

# Beyond Kirov & Frank: the controls, and the sweep over settings.


rule kirov_frank_probe:
    """Networks, ideal maps → the controls of one block, trained and untrained."""
    input:
        needs("kirov_frank_probe"),
    output:
        "data/kirov_frank/{reading}/blocks/{task}-controls-{block}.zip",
    log:
        "data/logs/kirov_frank_probe/{reading}-{task}-{block}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_probe"),
    shell:
        STEP


rule kirov_frank_method_checks:
    """The same controls on the idealized machines, where the answer is known."""
    input:
        needs("kirov_frank_method_checks"),
    output:
        "data/kirov_frank/ideal/{shape}/machine_maps.csv",
        "data/kirov_frank/ideal/{shape}/machine_memory.csv",
        "data/kirov_frank/ideal/{shape}/method_checks.csv",
    log:
        "data/logs/kirov_frank_method_checks/{shape}.log",
    localrule: True
    params:
        job=spec("kirov_frank_method_checks"),
    shell:
        STEP


rule kirov_frank_controls:
    """Blocks, tables → one reading's controls, and the answers to the paper's questions."""
    input:
        needs("kirov_frank_controls"),
    output:
        "data/kirov_frank/{reading}/controls/untrained_similarity.parquet",
        "data/kirov_frank/{reading}/controls/untrained_model_fit.csv",
        "data/kirov_frank/{reading}/controls/untrained_depletion.csv",
        "data/kirov_frank/{reading}/controls/untrained_claims.csv",
        "data/kirov_frank/{reading}/controls/model_fit_summary.csv",
        "data/kirov_frank/{reading}/controls/depletion_summary.csv",
        "data/kirov_frank/{reading}/controls/memory.csv",
        "data/kirov_frank/{reading}/controls/memory_summary.csv",
        "data/kirov_frank/{reading}/controls/memory_maps.parquet",
        "data/kirov_frank/{reading}/controls/memory_maps_summary.csv",
        "data/kirov_frank/{reading}/controls/trees.csv",
        "data/kirov_frank/{reading}/controls/interleaved.csv",
        "data/kirov_frank/{reading}/controls/interleaved_summary.csv",
        "data/kirov_frank/{reading}/controls/switch_cost.csv",
        "data/kirov_frank/{reading}/controls/switch_cost_summary.csv",
        "data/kirov_frank/{reading}/controls/answers.csv",
    log:
        "data/logs/kirov_frank_controls/{reading}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_controls"),
    shell:
        STEP


rule kirov_frank_control_figures:
    """Controls → their figures."""
    input:
        needs("kirov_frank_control_figures"),
    output:
        drawn(
            "figures/kirov_frank/{reading}/controls",
            "Controls: {reading}",
            "untrained_fit",
            "off_diagonal_fit",
            "untrained_depletion",
            "fair_contrast",
            "influence_map",
            "decoding_map",
            "encoding_profiles",
            "learned_fractal",
            "interleaved",
        ),
        "data/kirov_frank/{reading}/controls/captions.csv",
    log:
        "data/logs/kirov_frank_control_figures/{reading}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_control_figures"),
    shell:
        STEP


rule kirov_frank_sweep_train:
    """Corpora → all the networks of one cell of the grid."""
    input:
        needs("kirov_frank_sweep_train"),
    output:
        "data/kirov_frank/sweep/networks/{cell}/forward/seeds.npz",
        "data/kirov_frank/sweep/networks/{cell}/backward/seeds.npz",
        "data/kirov_frank/sweep/networks/{cell}/mixed/seeds.npz",
    log:
        "data/logs/kirov_frank_sweep_train/{cell}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_sweep_train"),
    shell:
        STEP


rule kirov_frank_sweep_cell:
    """Networks → one cell's verdicts."""
    input:
        needs("kirov_frank_sweep_cell"),
    output:
        "data/kirov_frank/sweep/cells/{cell}.zip",
    log:
        "data/logs/kirov_frank_sweep_cell/{cell}.log",
    resources:
        mem_mb=plan.memory,
        runtime=plan.minutes,
    params:
        job=spec("kirov_frank_sweep_cell"),
    shell:
        STEP


rule kirov_frank_sweep_tables:
    """Cells → claims by settings, and the paper's footnotes."""
    input:
        needs("kirov_frank_sweep_tables"),
    output:
        "data/kirov_frank/sweep/cells.csv",
        "data/kirov_frank/sweep/cell_claims.csv",
        "data/kirov_frank/sweep/training.csv",
        "data/kirov_frank/sweep/claims_by_setting.csv",
        "data/kirov_frank/sweep/convergence.csv",
        "data/kirov_frank/sweep/capacity.csv",
        "data/kirov_frank/sweep/footnotes.csv",
    log:
        "data/logs/kirov_frank_sweep_tables.log",
    localrule: True
    params:
        job=spec("kirov_frank_sweep_tables"),
    shell:
        STEP


rule kirov_frank_sweep_figures:
    """Sweep tables → their figures."""
    input:
        needs("kirov_frank_sweep_figures"),
    output:
        drawn("figures/kirov_frank/sweep", "Sweep", "claims_by_setting", "footnotes"),
        "data/kirov_frank/sweep/captions.csv",
    log:
        "data/logs/kirov_frank_sweep_figures.log",
    localrule: True
    params:
        job=spec("kirov_frank_sweep_figures"),
    shell:
        STEP

# Beyond Kirov & Frank: does the paper's evidence carry its conclusions?


def single_tasks(wildcards):
    """Name the tasks from whose networks the controls for mixed networks are built."""
    halves = ["forward", "backward"]
    return halves if wildcards.task == "mixed" and set(halves) <= set(RECALL.tasks) else []


rule kirov_frank_probe:
    """The controls of one block, for its networks and for the same seeds before training."""
    input:
        networks=lambda w: recall_networks(w.reading, w.task, w.block),
        single_task=lambda w: [
            file for task in single_tasks(w) for file in recall_networks(w.reading, task, w.block)
        ],
        corpus=lambda w: files_of(
            rules.kirov_frank_corpus, reading=w.reading, task=[w.task, *single_tasks(w)]
        ),
        maps=of_shape(rules.kirov_frank_ideal.output.maps),
    output:
        controls="data/kirov_frank/{reading}/blocks/{task}-controls-{block}.zip",
    log:
        "data/logs/kirov_frank_probe/{reading}-{task}-{block}.log",
    resources:
        **on_cluster(lambda w: recall_costs.analysis(recall_settings(w), w.block).in_turn(3)),
    params:
        **step(
            "srnlab.kinds.kirov_frank.controls.block",
            settings=recall_settings,
            noise=RECALL.section.decoding_noise,
        ),
    shell:
        STEP


rule kirov_frank_method_checks:
    """The same controls on the idealized machines, where the answer is known."""
    input:
        records=pipeline.records,
    output:
        **named(
            "data/kirov_frank/ideal/{shape}",
            "machine_maps.csv",
            "machine_memory.csv",
            "method_checks.csv",
        ),
    log:
        "data/logs/kirov_frank_method_checks/{shape}.log",
    localrule: True
    params:
        **step(
            "srnlab.kinds.kirov_frank.controls.method_checks",
            shape=lambda w: RECALL.shape(w.shape),
            noise=RECALL.section.decoding_noise,
        ),
    shell:
        STEP


rule kirov_frank_controls:
    """One reading's controls, and the answers to the paper's questions."""
    input:
        **outputs_of(rules.kirov_frank_tables, "model_fit", "depletion"),
        blocks=lambda w: files_of(
            rules.kirov_frank_probe, reading=w.reading, task=RECALL.tasks, block=pipeline.blocks
        ),
        machine_memory=of_shape(rules.kirov_frank_method_checks.output.machine_memory),
        published=pipeline.source(RECALL_VALUES),
    output:
        **named(
            "data/kirov_frank/{reading}/controls",
            "untrained_similarity.parquet",
            "untrained_model_fit.csv",
            "untrained_depletion.csv",
            "untrained_claims.csv",
            "model_fit_summary.csv",
            "depletion_summary.csv",
            "memory.csv",
            "memory_summary.csv",
            "memory_maps.parquet",
            "memory_maps_summary.csv",
            "trees.csv",
            "interleaved.csv",
            "interleaved_summary.csv",
            "switch_cost.csv",
            "switch_cost_summary.csv",
            "best_fits.csv",
            "packing.csv",
            "packing_summary.csv",
            "packing_checks.csv",
            "packing_checks_summary.csv",
            "additivity.csv",
            "additivity_summary.csv",
            "rates.csv",
            "rates_summary.csv",
            "separation.csv",
            "separation_summary.csv",
            "second_recall.csv",
            "second_recall_summary.csv",
            "answers.csv",
        ),
    log:
        "data/logs/kirov_frank_controls/{reading}.log",
    resources:
        **on_cluster(recall_pooling),
    params:
        **step(
            "srnlab.kinds.kirov_frank.controls.tables",
            sources=[RECALL_VALUES],
            fitted=lambda w: RECALL.known[w.reading].fitted,
            judged=lambda w: recall_settings(w).has_paper_corpus,
            shape=recall_shape,
            seeds=pipeline.seeds,
        ),
    shell:
        STEP


rule kirov_frank_control_figures:
    """The figures of one reading's controls."""
    input:
        **outputs_of(
            rules.kirov_frank_controls,
            "model_fit_summary",
            "depletion_summary",
            "memory_summary",
            "memory_maps_summary",
            "interleaved_summary",
        ),
        **outputs_of(
            rules.kirov_frank_controls,
            "packing_summary",
            "packing_checks_summary",
            "rates_summary",
            "separation_summary",
            "second_recall_summary",
        ),
        regression_checks=rules.kirov_frank_regression.output.regression_checks,
        identity_fit=of_shape(rules.kirov_frank_ideal.output.identity_fit),
        machine_maps=of_shape(rules.kirov_frank_method_checks.output.machine_maps),
        machine_memory=of_shape(rules.kirov_frank_method_checks.output.machine_memory),
    output:
        **drawn(
            "figures/kirov_frank/{reading}/controls",
            "Controls: {reading}",
            "untrained_fit",
            "off_diagonal_fit",
            "untrained_depletion",
            "fair_contrast",
            "influence_map",
            "decoding_map",
            "encoding_profiles",
            "interleaved",
            "regression_checks",
            "learned_fractal",
            "rates",
            "separation",
            "second_recall",
        ),
        captions="data/kirov_frank/{reading}/controls/captions.csv",
    log:
        "data/logs/kirov_frank_control_figures/{reading}.log",
    resources:
        **on_cluster(recall_pooling),
    params:
        **step(
            "srnlab.kinds.kirov_frank.controls.figures",
            labels=lambda w: pipeline.labels(RECALL.origin(w.reading)),
            shape=recall_shape,
        ),
    shell:
        STEP


SHOWN_CONTROLS = ["answers", "untrained_claims", "best_fits"]
SHOWN_CONTROLS += ["packing_checks_summary", "additivity_summary"]

for reading in RECALL.built:
    shape = RECALL.settings(reading).folder
    controls = rules.kirov_frank_controls.output
    targets.add(
        files_of(
            rules.kirov_frank_probe,
            rules.kirov_frank_method_checks,
            rules.kirov_frank_controls,
            rules.kirov_frank_control_figures,
            reading=reading,
            task=RECALL.tasks,
            block=pipeline.blocks,
            shape=shape,
        ),
        shown=[
            *pictures_of(rules.kirov_frank_control_figures, reading=reading),
            *expand([controls[name] for name in SHOWN_CONTROLS], reading=reading),
            *expand(rules.kirov_frank_regression.output.regression_checks, reading=reading),
            *expand(rules.kirov_frank_ideal.output.identity_fit, shape=shape),
            *expand(rules.kirov_frank_method_checks.output.method_checks, shape=shape),
        ],
    )

# The results page shows the last reading's figures.
for name in ("untrained_fit", "learned_fractal"):
    figure = rules.kirov_frank_control_figures.output[name]
    targets.pictures[name] = expand(figure, reading=RECALL.built[-1:])

# Beyond Kirov & Frank: does the paper's evidence carry its conclusions?


from srnlab.kirov_frank import catalogue as recall_files


def single_tasks(wildcards):
    """Name the tasks from whose networks the controls for mixed networks are built."""
    halves = ["forward", "backward"]
    return halves if wildcards.task == "mixed" and set(halves) <= set(RECALL.tasks) else []


rule kirov_frank_probe:
    """The controls of one block, for its networks and for the same seeds before training."""
    input:
        networks=lambda w: RECALL.networks(w.reading, w.task, [w.block]),
        single_task=lambda w: [
            file
            for task in single_tasks(w)
            for file in RECALL.networks(w.reading, task, [w.block])
        ],
        corpus=lambda w: files_of(
            rules.kirov_frank_corpus, reading=w.reading, task=[w.task, *single_tasks(w)]
        ),
        maps=RECALL.of_shape(rules.kirov_frank_ideal_distances.output.maps),
    output:
        controls="data/kirov_frank/{reading}/blocks/{task}-controls-{block}.zip",
    log:
        "data/logs/kirov_frank_probe/{reading}-{task}-{block}.log",
    resources:
        **on_cluster(lambda w: analysis_cost(RECALL.study_of(w), w.block).in_turn(3)),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.controls.block",
            settings=RECALL.settings_of,
            brief=lambda w: w.block not in pipeline.blocks,
        ),
    shell:
        JOB


rule kirov_frank_controls:
    """One reading's controls, and the answers to the paper's questions."""
    input:
        **outputs_of(rules.kirov_frank_tables, "errors", "model_fit", "depletion"),
        regression_by_seed=rules.kirov_frank_regression.output.regression_by_seed,
        blocks=lambda w: files_of(
            rules.kirov_frank_probe, reading=w.reading, task=RECALL.tasks, block=pipeline.blocks
        ),
        published=pipeline.source(recall_files.PUBLISHED_VALUES),
    output:
        **recall_files.CONTROLS.files(),
    log:
        "data/logs/kirov_frank_controls/{reading}.log",
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.controls.tables",
            sources=[recall_files.PUBLISHED_VALUES],
            fitted=lambda w: RECALL.known[w.reading].fitted,
            judged=RECALL.is_judged,
            repeats=lambda w: RECALL.settings_of(w).repeats,
            shape=RECALL.shape_of,
            seeds=pipeline.seeds,
        ),
    shell:
        JOB


rule kirov_frank_control_figures:
    """The figures of one reading's controls."""
    input:
        **recall_files.CONTROLS.files("figures"),
        regression_checks=rules.kirov_frank_regression.output.regression_checks,
        identity_fit=RECALL.of_shape(rules.kirov_frank_ideal_distances.output.identity_fit),
    output:
        **figures_of(recall_files.CONTROLS, "Controls: {reading}"),
    log:
        "data/logs/kirov_frank_control_figures/{reading}.log",
    resources:
        **on_cluster(RECALL.pooling_cost),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.controls.figures",
            labels=lambda w: pipeline.labels(RECALL.origin(w.reading)),
            shape=RECALL.shape_of,
        ),
    shell:
        JOB


for reading in RECALL.built:
    shape = RECALL.settings(reading).folder
    targets.add(
        files_of(
            rules.kirov_frank_probe,
            rules.kirov_frank_controls,
            rules.kirov_frank_control_figures,
            reading=reading,
            task=RECALL.tasks,
            block=pipeline.blocks,
        ),
        shown=[
            *reported(recall_files.CONTROLS, reading=reading),
            *expand(rules.kirov_frank_ideal_distances.output.identity_fit, shape=shape),
        ],
    )

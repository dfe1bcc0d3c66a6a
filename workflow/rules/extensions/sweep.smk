# Beyond Kirov & Frank: the paper's claims over a grid of settings. The target is `sweep`.

from srnlab.kirov_frank import catalogue as recall_files
from srnlab.kirov_frank.section import PAPER_SHAPE, PAPER_TASKS

from srnlab.kirov_frank.studies import recall_study


def cell_settings(wildcards):
    return RECALL.cell(wildcards.fingerprint).settings


def cell_study(wildcards):
    return recall_study(cell_settings(wildcards), wildcards.get("task", "mixed"))


rule kirov_frank_sweep_train:
    """One task's networks in one cell of the grid, which is named by its fingerprint."""
    input:
        corpus=ancient("data/kirov_frank/sweep/corpus/{task}.csv"),
    output:
        networks="data/kirov_frank/sweep/networks/{fingerprint}/{task}/seeds.npz",
    log:
        "data/logs/kirov_frank_sweep_train/{fingerprint}-{task}.log",
    resources:
        **on_cluster(lambda w: training_cost(cell_study(w), RECALL.sweep_block)),
    params:
        **calls.training(cell_study, RECALL.sweep_block),
    shell:
        JOB


rule kirov_frank_sweep_cell:
    """One cell, judged like a reading."""
    input:
        **{
            task: expand(
                rules.kirov_frank_sweep_train.output.networks, task=task, allow_missing=True
            )
            for task in PAPER_TASKS
        },
        maps=expand(rules.kirov_frank_ideal_distances.output.maps, shape=PAPER_SHAPE.folder),
        published=pipeline.source(recall_files.PUBLISHED_VALUES),
    output:
        cell="data/kirov_frank/sweep/cells/{fingerprint}.zip",
    log:
        "data/logs/kirov_frank_sweep_cell/{fingerprint}.log",
    resources:
        **on_cluster(lambda w: analysis_cost(cell_study(w), RECALL.sweep_block).in_turn(9)),
    params:
        **calls(
            "srnlab.kirov_frank.extensions.sweep.cell",
            sources=[recall_files.PUBLISHED_VALUES],
            settings=cell_settings,
        ),
    shell:
        JOB


rule kirov_frank_sweep_tables:
    """The verdicts by setting, and the paper's footnotes on training."""
    input:
        cells=files_of(rules.kirov_frank_sweep_cell, fingerprint=RECALL.cell_names()),
    output:
        **named(
            "data/kirov_frank/sweep",
            "cells.csv",
            "cell_claims.csv",
            "training.csv",
            "claims_by_setting.csv",
            "convergence.csv",
            "capacity.csv",
            "footnotes.csv",
            "cell_answers.csv",
            "cell_statistics.csv",
        ),
    log:
        "data/logs/kirov_frank_sweep_tables.log",
    localrule: True
    params:
        **calls("srnlab.kirov_frank.extensions.sweep.tables", cells=RECALL.sweep_cells),
    shell:
        JOB


rule kirov_frank_sweep_figures:
    """The sweep's figures."""
    input:
        **outputs_of(
            rules.kirov_frank_sweep_tables,
            "training",
            "claims_by_setting",
            "convergence",
            "capacity",
            "cell_statistics",
        ),
    output:
        **drawn("figures/kirov_frank/sweep", "Sweep", "claims_by_setting", "answers", "footnotes"),
        captions="data/kirov_frank/sweep/captions.csv",
    log:
        "data/logs/kirov_frank_sweep_figures.log",
    localrule: True
    params:
        **calls("srnlab.kirov_frank.extensions.sweep.figures", labels=pipeline.labels()),
    shell:
        JOB


targets.refused["sweep"] = RECALL.why_no_sweep
if not RECALL.why_no_sweep:
    sweep = rules.kirov_frank_sweep_tables.output
    targets.add(
        files_of(
            rules.kirov_frank_corpus,
            rules.kirov_frank_ideal_distances,
            rules.kirov_frank_sweep_train,
            rules.kirov_frank_sweep_cell,
            rules.kirov_frank_sweep_tables,
            rules.kirov_frank_sweep_figures,
            reading="sweep",
            task=PAPER_TASKS,
            shape=PAPER_SHAPE.folder,
            fingerprint=RECALL.cell_names(),
        ),
        shown=[
            *(sweep.training, sweep.claims_by_setting, sweep.footnotes),
            *(sweep.cell_answers, sweep.cell_statistics),
        ],
        target="sweep",
    )

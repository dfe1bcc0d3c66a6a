# Beyond Kirov & Frank: the paper's claims over a grid of settings. The target is `sweep`.

from srnlab.pipeline.setup import stop
from srnlab.kinds.kirov_frank import catalogue as recall_files
from srnlab.kinds.kirov_frank.settings import PAPER_SHAPE, PAPER_TASKS
from srnlab.recall import costs as recall_costs

RECALL = pipeline.config.kinds["kirov_frank"]

SWEEP_SEEDS = f"0-{RECALL.section.sweep.seeds - 1}"
SWEEP_CORPORA = [f"data/kirov_frank/sweep/corpus/{task}.csv" for task in PAPER_TASKS]


def cell_settings(wildcards):
    return RECALL.cell(wildcards.fingerprint).settings


rule kirov_frank_sweep_train:
    """All the networks of one cell of the grid, which is named by its fingerprint."""
    input:
        corpus=[ancient(file) for file in SWEEP_CORPORA],
    output:
        forward="data/kirov_frank/sweep/networks/{fingerprint}/forward/seeds.npz",
        backward="data/kirov_frank/sweep/networks/{fingerprint}/backward/seeds.npz",
        mixed="data/kirov_frank/sweep/networks/{fingerprint}/mixed/seeds.npz",
    log:
        "data/logs/kirov_frank_sweep_train/{fingerprint}.log",
    resources:
        **on_cluster(lambda w: recall_costs.training(cell_settings(w), SWEEP_SEEDS) * 3),
    params:
        **calls(
            "srnlab.recall.training",
            trains=True,
            settings=cell_settings,
            tasks=PAPER_TASKS,
            block=SWEEP_SEEDS,
        ),
    shell:
        JOB


rule kirov_frank_sweep_cell:
    """One cell, judged like a reading."""
    input:
        **outputs_of(rules.kirov_frank_sweep_train, *PAPER_TASKS),
        maps=expand(rules.kirov_frank_ideal.output.maps, shape=PAPER_SHAPE.folder),
        published=pipeline.source(recall_files.PUBLISHED_VALUES),
    output:
        cell="data/kirov_frank/sweep/cells/{fingerprint}.zip",
    log:
        "data/logs/kirov_frank_sweep_cell/{fingerprint}.log",
    resources:
        **on_cluster(lambda w: recall_costs.analysis(cell_settings(w), SWEEP_SEEDS).in_turn(3)),
    params:
        **calls(
            "srnlab.kinds.kirov_frank.sweep.cell",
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
        **calls("srnlab.kinds.kirov_frank.sweep.tables", cells=RECALL.sweep_cells),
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
        **calls("srnlab.kinds.kirov_frank.sweep.figures", labels=pipeline.labels()),
    shell:
        JOB


if not RECALL.why_no_sweep:
    sweep = rules.kirov_frank_sweep_tables.output
    targets.add(
        files_of(
            rules.kirov_frank_corpus,
            rules.kirov_frank_ideal,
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
            *pictures_of(rules.kirov_frank_sweep_figures),
            *(sweep.training, sweep.claims_by_setting, sweep.footnotes),
            *(sweep.cell_answers, sweep.cell_statistics),
        ],
        target="sweep",
    )


rule sweep:
    """Kirov & Frank's claims over a grid of settings. Adds them to the report."""
    input:
        (
            with_report("sweep")
            if not RECALL.why_no_sweep
            else lambda _: stop(f"the target sweep cannot run: {RECALL.why_no_sweep}")
        ),
    message:
        "Target {rule} is complete"

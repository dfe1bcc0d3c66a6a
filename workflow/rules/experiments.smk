# A corpus's stimuli, and the comparison of its grid's cells. Each cell is a study that the rules
# of corpora.smk build.

from srnlab.engine.symbols import SPACE
from srnlab.jobs.blocks import seeds_of
from srnlab.corpora.catalogue import OF_EXPERIMENT
from srnlab.corpora.experiments.design import comparisons
from srnlab.corpora.settings import FileFormat


wildcard_constraints:
    experiment="[^/]+",


rule corpora_stimuli:
    """A user's table of stimuli, as it was understood."""
    input:
        table=lambda w: pipeline.source(CORPORA.stimuli_file(w.study), f"corpora.{w.study}.stimuli"),
        records=pipeline.records,
    output:
        stimuli="data/corpora/{study}/corpus/stimuli.csv",
    log:
        "data/logs/corpora_stimuli/{study}.log",
    localrule: True
    params:
        **calls(
            "srnlab.corpora.reading.stimuli",
            content_digest=lambda w: CORPORA.stimuli[w.study].digest,
            unrecorded={
                "how": lambda w: CORPORA.settings(w.study).only(FileFormat),
                "keep_spaces": lambda w: SPACE in CORPORA.summaries[w.study].symbols[0],
            },
        ),
    shell:
        JOB


def scoring_cost(wildcards):
    scores = CORPORA.stimuli[wildcards.study].rows * len(seeds_of(wildcards.block))
    return Cost(2e-4, 1e-4) * scores


rule corpora_score_stimuli:
    """The surprisal of each stimulus's critical region, for one block."""
    input:
        networks=lambda w: files_of(
            rules.corpora_train,
            study=w.study,
            fingerprint=CORPORA.study(w.study).fingerprint,
            block=w.block,
        ),
        stimuli=rules.corpora_stimuli.output.stimuli,
    output:
        scores="data/corpora/{study}/blocks/stimuli-{block}.parquet",
    log:
        "data/logs/corpora_score_stimuli/{study}-{block}.log",
    resources:
        **on_cluster(scoring_cost),
    params:
        **calls("srnlab.corpora.measuring.stimuli"),
    shell:
        JOB


def of_cells(file, of_text=None):
    """Give one table of each cell. A text may have its own."""
    return lambda w: [
        f"data/corpora/{study}/{of_text if of_text and cell.settings.task == 'predict' else file}"
        for study, cell in CORPORA.cells_in(w.experiment).items()
    ]


def cells_with_stimuli(experiment):
    return [study for study in CORPORA.cells_in(experiment) if study in CORPORA.stimuli]


def stimulus_scores(experiment):
    """List the scores block by block, and within a block cell by cell."""
    studies = cells_with_stimuli(experiment)
    return files_of(rules.corpora_score_stimuli, block=pipeline.blocks, study=studies)


def experiment_cost(wildcards):
    networks = len(CORPORA.cells_in(wildcards.experiment)) * pipeline.seeds
    return Cost(0.05, 0.01) * networks


rule corpora_compare:
    """The scores of all cells in one table, with contrasts and an analysis of variance."""
    input:
        training=of_cells("training.csv"),
        by_split=of_cells("accuracy.csv", of_text="prediction.csv"),
        curves=of_cells("curves.parquet"),
        stimuli=lambda w: files_of(rules.corpora_stimuli, study=cells_with_stimuli(w.experiment)),
        stimulus_scores=lambda w: stimulus_scores(w.experiment),
    output:
        **OF_EXPERIMENT.files(),
    log:
        "data/logs/corpora_compare/{experiment}.log",
    resources:
        **on_cluster(experiment_cost),
    params:
        **calls(
            "srnlab.corpora.experiments.tables",
            cells=lambda w: CORPORA.members(w.experiment),
            factors=lambda w: CORPORA.factors(w.experiment),
            seeds=pipeline.seeds,
        ),
    shell:
        JOB


rule corpora_compare_figure:
    """One figure that sets the conditions side by side."""
    input:
        **OF_EXPERIMENT.files("figures"),
    output:
        figure=report(
            "figures/corpora/{experiment}/compare_{comparison}.png",
            category="Corpus: {experiment}",
        ),
        figure_pdf="figures/corpora/{experiment}/compare_{comparison}.pdf",
        captions="data/corpora/{experiment}/compare/{comparison}/captions.csv",
    log:
        "data/logs/corpora_compare_figure/{experiment}-{comparison}.log",
    wildcard_constraints:
        comparison="[a-z0-9_]+",
    resources:
        **on_cluster(experiment_cost),
    params:
        **calls(
            "srnlab.corpora.experiments.figures",
            axes=lambda w: CORPORA.axes(w.experiment),
            factors=lambda w: CORPORA.factors(w.experiment),
            labels=lambda w: pipeline.labels(CORPORA.origin(w.experiment)),
        ),
    shell:
        JOB


for experiment in CORPORA.built:
    figures = comparisons(CORPORA.cells_in(experiment), len(CORPORA.factors(experiment)))
    if not figures:
        continue
    drawn_as = {"experiment": experiment, "comparison": figures}
    targets.add(
        [
            *files_of(rules.corpora_stimuli, study=cells_with_stimuli(experiment)),
            *stimulus_scores(experiment),
            *files_of(rules.corpora_compare, experiment=experiment),
            *files_of(rules.corpora_compare_figure, **drawn_as),
        ],
        shown=[
            *reported(OF_EXPERIMENT, experiment=experiment),
        ],
    )

# A corpus's stimuli, and the comparison of its grid's cells. Each cell is a study that the rules
# of corpora.smk build.

from srnlab.engine.corpus import SPACE
from srnlab.corpora import costs as experiment_costs
from srnlab.corpora.catalogue import OF_EXPERIMENT
from srnlab.corpora.experiments.design import comparisons
from srnlab.corpora.settings import FileFormat

EXPERIMENTS = pipeline.config.kinds["corpora"]


wildcard_constraints:
    experiment="[^/]+",


rule corpora_stimuli:
    """A user's table of stimuli, as it was understood."""
    input:
        table=lambda w: pipeline.source(
            EXPERIMENTS.stimuli_file(w.study), f"corpora.{w.study}.stimuli"
        ),
        records=pipeline.records,
    output:
        stimuli="data/corpora/{study}/corpus/stimuli.csv",
    log:
        "data/logs/corpora_stimuli/{study}.log",
    localrule: True
    params:
        **calls(
            "srnlab.corpora.reading.stimuli",
            content_digest=lambda w: EXPERIMENTS.stimuli[w.study].digest,
            unrecorded={
                "how": lambda w: EXPERIMENTS.settings(w.study).only(FileFormat),
                "keep_spaces": lambda w: SPACE in EXPERIMENTS.summaries[w.study].symbols[0],
            },
        ),
    shell:
        JOB


rule corpora_score_stimuli:
    """The surprisal of each stimulus's critical region, for one block."""
    input:
        networks=lambda w: files_of(
            rules.corpora_train,
            study=w.study,
            fingerprint=EXPERIMENTS.fingerprint(w.study),
            block=w.block,
        ),
        stimuli=rules.corpora_stimuli.output.stimuli,
    output:
        scores="data/corpora/{study}/blocks/stimuli-{block}.parquet",
    log:
        "data/logs/corpora_score_stimuli/{study}-{block}.log",
    resources:
        **on_cluster(lambda w: experiment_costs.stimuli(EXPERIMENTS.stimuli[w.study], w.block)),
    params:
        **calls("srnlab.corpora.measuring.stimuli"),
    shell:
        JOB


def of_cells(file, of_text=None):
    """Give one table of each cell. A text may have its own."""
    return lambda w: [
        f"data/corpora/{study}/{of_text if of_text and cell.settings.task == 'predict' else file}"
        for study, cell in EXPERIMENTS.cells_in(w.experiment).items()
    ]


def cells_with_stimuli(experiment):
    return [study for study in EXPERIMENTS.cells_in(experiment) if study in EXPERIMENTS.stimuli]


def stimulus_scores(experiment):
    """List the scores block by block, and within a block cell by cell."""
    studies = cells_with_stimuli(experiment)
    return files_of(rules.corpora_score_stimuli, block=pipeline.blocks, study=studies)


def experiment_cost(wildcards):
    return experiment_costs.comparison(
        len(EXPERIMENTS.cells_in(wildcards.experiment)) * pipeline.seeds
    )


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
            cells=lambda w: EXPERIMENTS.members(w.experiment),
            factors=lambda w: EXPERIMENTS.factors(w.experiment),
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
            axes=lambda w: EXPERIMENTS.axes(w.experiment),
            factors=lambda w: EXPERIMENTS.factors(w.experiment),
            labels=lambda w: pipeline.labels(EXPERIMENTS.origin(w.experiment)),
        ),
    shell:
        JOB


for experiment in EXPERIMENTS.built:
    figures = comparisons(EXPERIMENTS.cells_in(experiment), len(EXPERIMENTS.factors(experiment)))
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
            *pictures_of(rules.corpora_compare_figure, **drawn_as),
            *reported(OF_EXPERIMENT, experiment=experiment),
        ],
    )

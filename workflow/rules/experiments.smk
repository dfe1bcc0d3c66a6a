# A corpus's stimuli and the user's own measures, the comparison of its grid's cells, and the
# verdicts on its claims. Each cell is a study that the rules of corpora.smk build.

from srnlab.config.calls import Call, path_of
from srnlab.corpora.catalogue import OF_CLAIMS, OF_EXPERIMENT
from srnlab.corpora.experiments.design import comparisons
from srnlab.corpora.settings import FileFormat
from srnlab.engine.symbols import SPACE
from srnlab.jobs.blocks import seeds_of


wildcard_constraints:
    experiment="[^/]+",


def stimuli_call(wildcards):
    file = CORPORA.stimuli_file(wildcards.study)
    return file if isinstance(file, Call) else None


rule corpora_stimuli:
    """A user's table of stimuli, as it was understood."""
    input:
        table=lambda w: pipeline.source(
            path_of(CORPORA.stimuli_file(w.study)), f"corpora.{w.study}.stimuli"
        ),
        records=pipeline.records,
    output:
        stimuli="data/corpora/{study}/corpus/stimuli.csv",
    log:
        "data/logs/corpora_stimuli/{study}.log",
    localrule: True
    params:
        **calls(
            "srnlab.corpora.parsing.stimuli",
            content_digest=lambda w: CORPORA.stimuli[w.study].digest,
            unrecorded={
                "how": lambda w: CORPORA.settings(w.study).only(FileFormat),
                "call": stimuli_call,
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
        networks=lambda w: corpus_networks(w.study, w.block),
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


def measuring_cost(wildcards):
    """What a user's code needs is unknown. Allow each network half a minute and one training."""
    unknown = Cost(seconds=30 * len(seeds_of(wildcards.block)), megabytes=1000)
    return unknown + corpus_cost(training_cost)(wildcards)


rule corpora_own_measures:
    """The user's own measures of one block."""
    input:
        networks=lambda w: corpus_networks(w.study, w.block),
        readable=rules.readable_by_measures.output.listing,
    output:
        scores="data/corpora/{study}/blocks/scores-{block}.json",
    log:
        "data/logs/corpora_own_measures/{study}-{block}.log",
    resources:
        **on_cluster(measuring_cost),
    params:
        **calls(
            "srnlab.corpora.user_code.measures",
            measures=lambda w: CORPORA.settings(w.study).measures,
            seeds=lambda w: min(pipeline.seeds, seeds_of(w.block).stop),
            depends_on=lambda w: USER_CODE.depends_on(CORPORA.settings(w.study).measures.values()),
        ),
    shell:
        JOB


def cells_with_measures(experiment):
    has_measures = CORPORA.shared_settings(experiment).measures
    return list(CORPORA.cells_in(experiment)) if has_measures else []


def users_scores(experiment):
    """List the scores block by block, and within a block cell by cell."""
    studies = cells_with_measures(experiment)
    return files_of(rules.corpora_own_measures, block=pipeline.blocks, study=studies)


def definitions(wildcards):
    return USER_CODE.measures[wildcards.experiment]


def of_cells(file):
    return lambda w: [f"data/corpora/{study}/{file}" for study in CORPORA.cells_in(w.experiment)]


def scores_by_split(wildcards):
    files = []
    for study, cell in CORPORA.cells_in(wildcards.experiment).items():
        table = "prediction" if cell.settings.task == "predict" else "accuracy"
        files.append(f"data/corpora/{study}/{table}.csv")
    return files


def cells_with_stimuli(experiment):
    return [study for study in CORPORA.cells_in(experiment) if study in CORPORA.stimuli]


def stimulus_scores(experiment):
    """List the scores block by block, and within a block cell by cell."""
    studies = cells_with_stimuli(experiment)
    return files_of(rules.corpora_score_stimuli, block=pipeline.blocks, study=studies)


def experiment_cost(wildcards):
    networks = len(CORPORA.cells_in(wildcards.experiment)) * pipeline.seeds
    return Cost(0.05, 0.01) * networks


SCORES = {
    "training": of_cells("training.csv"),
    "by_split": scores_by_split,
    "stimuli": lambda w: files_of(rules.corpora_stimuli, study=cells_with_stimuli(w.experiment)),
    "stimulus_scores": lambda w: stimulus_scores(w.experiment),
    "users_scores": lambda w: users_scores(w.experiment),
}
DESIGN = {
    "cells": lambda w: CORPORA.members(w.experiment),
    "factors": lambda w: CORPORA.factors(w.experiment),
    "seeds": pipeline.seeds,
}


rule corpora_compare:
    """The scores of all cells in one table, with contrasts and an analysis of variance."""
    input:
        **SCORES,
        curves=of_cells("curves.parquet"),
    output:
        **OF_EXPERIMENT.files(),
    log:
        "data/logs/corpora_compare/{experiment}.log",
    resources:
        **on_cluster(experiment_cost),
    params:
        **calls(
            "srnlab.corpora.experiments.tables",
            removes=lambda w: dropped_results([w.experiment]),
            **DESIGN,
        ),
    shell:
        JOB


rule corpora_measure_tables:
    """One of the user's measures, which may be a curve: its values, and their means."""
    input:
        **outputs_of(rules.corpora_compare, "scores", "scores_summary"),
        users_scores=SCORES["users_scores"],
    output:
        by_network="data/corpora/{experiment}/measures/{measure}.csv",
        summary="data/corpora/{experiment}/measures/{measure}_summary.csv",
    log:
        "data/logs/corpora_measure_tables/{experiment}-{measure}.log",
    wildcard_constraints:
        measure="|".join(name for names in USER_CODE.measures.values() for name in names) or NOTHING,
    resources:
        **on_cluster(experiment_cost),
    params:
        **calls("srnlab.corpora.experiments.measure_tables", cells=DESIGN["cells"]),
    shell:
        JOB


def summary_of(experiment, measure):
    """List the table of means that a figure of this measure draws, if it is one of the user's."""
    measures = [measure] if measure in USER_CODE.measures[experiment] else []
    file = rules.corpora_measure_tables.output.summary
    return expand(file, experiment=experiment, measure=measures)


rule corpora_claims:
    """A verdict on each of the user's claims."""
    input:
        **SCORES,
    output:
        **OF_CLAIMS.files(),
    log:
        "data/logs/corpora_claims/{experiment}.log",
    resources:
        **on_cluster(experiment_cost),
    params:
        **calls(
            "srnlab.corpora.claims.verdicts",
            claims=lambda w: CORPORA.claims[w.experiment],
            functions=definitions,
            fitted=lambda w: CORPORA.shared_settings(w.experiment).fitted,
            **DESIGN,
        ),
    shell:
        JOB


rule corpora_compare_figure:
    """One figure that sets the conditions side by side."""
    input:
        **OF_EXPERIMENT.files("figures"),
        summary=lambda w: summary_of(w.experiment, w.comparison),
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
            functions=definitions,
            labels=lambda w: pipeline.labels(CORPORA.origin(w.experiment)),
            seeds=pipeline.seeds,
        ),
    shell:
        JOB


for experiment in CORPORA.built:
    if cells_with_measures(experiment):
        targets.add(rules.readable_by_measures.output)
    figures = comparisons(CORPORA.cells_in(experiment), len(CORPORA.factors(experiment)))
    if CORPORA.claims[experiment]:
        targets.add(
            files_of(rules.corpora_claims, experiment=experiment),
            shown=reported(OF_CLAIMS, experiment=experiment),
            claims=expand(rules.corpora_claims.output.claims, experiment=experiment),
        )
    elif not figures:
        continue
    drawn_as = {"experiment": experiment, "comparison": figures}
    targets.add(
        [
            *files_of(rules.corpora_stimuli, study=cells_with_stimuli(experiment)),
            *stimulus_scores(experiment),
            *users_scores(experiment),
            *files_of(rules.corpora_compare, experiment=experiment),
            *files_of(
                rules.corpora_measure_tables,
                experiment=experiment,
                measure=list(USER_CODE.measures[experiment]),
            ),
            *files_of(rules.corpora_compare_figure, **drawn_as),
        ],
        shown=reported(OF_EXPERIMENT, experiment=experiment),
    )

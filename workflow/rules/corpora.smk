# Users' own corpora, from their files to tables and figures. Texts, whose next symbol is to be
# predicted, get other measures than tables, and so have rules of their own.

import re

from srnlab.config.calls import Call, path_of
from srnlab.corpora.catalogue import OF_TABLE, OF_TEXT, of_any_experiment, of_other_settings
from srnlab.corpora.settings import FileFormat

A_STUDY = "[^/]+(?:/cells/[^/]+)?"
TEXTS = [study for study in CORPORA.studies() if CORPORA.settings(study).task == "predict"]


def text_patterns(name):
    """Match a corpus's texts. Naming each cell of a large grid would slow the planning down."""
    studies = CORPORA.cells_in(name)
    if name not in studies and set(studies) <= set(TEXTS):
        return [re.escape(name) + "/cells/[^/]+"]
    return [re.escape(study) for study in studies if study in TEXTS]


TEXT_PATTERNS = [pattern for name in CORPORA.built for pattern in text_patterns(name)]
NOTHING = "(?!)"  # matches no name
A_TEXT = "|".join(TEXT_PATTERNS) if TEXT_PATTERNS else NOTHING
A_TABLE = f"(?!(?:{A_TEXT})/){A_STUDY}"  # any study that is no text
CELLS_EXPLORED = 6  # of each grid, in the report


wildcard_constraints:
    study=A_STUDY,


def corpus_networks(study, blocks):
    fingerprint = CORPORA.study(study).fingerprint
    return files_of(rules.corpora_train, study=study, fingerprint=fingerprint, block=blocks)


def corpus_cost(estimate):
    return lambda w: estimate(CORPORA.study(w.study), w.block)


def corpus_pooling(wildcards):
    return pooling_cost(pipeline.seeds)


def corpus_codes(study):
    return [f"data/corpora/{study}/corpus/codes.csv"] if CORPORA.settings(study).codes else []


def training_parts(study):
    return files_of(
        rules.corpora_corpus, study=study, split=CORPORA.settings(study).training_files()
    )


def corpus_labels(wildcards):
    return pipeline.labels(CORPORA.origin(wildcards.study))


def corpus_call(module, **more):
    return calls(
        f"srnlab.corpora.{module}",
        settings=lambda w: CORPORA.training(w.study),
        classes=lambda w: CORPORA.settings(w.study).classes,
        **more,
    )


def dropped_results(experiments):
    """Name what some entries have left from measures, claims or stimuli that are gone."""
    return pipeline.no_longer_built(
        pattern
        for name in experiments
        for pattern in of_any_experiment(name, CORPORA.cells_in(name))
    )


def tables_call(is_text):
    def leftovers(wildcards):
        study = wildcards.study
        dropped = dropped_results([study] if study in CORPORA.built else [])
        return [*of_other_settings(study, CORPORA.settings(study)), *dropped]

    return calls(
        "srnlab.corpora.measuring.tables",
        seeds=pipeline.seeds,
        is_text=is_text,
        removes=leftovers,
    )


def files_read(wildcards):
    """List a split's files. For a call, that is the Python file."""
    files = CORPORA.files(wildcards.study, wildcards.split)
    return [
        pipeline.source(path_of(file), f"corpora.{wildcards.study}.{part}")
        for part, file in files.items()
    ]


def calls_by_part(wildcards):
    files = CORPORA.files(wildcards.study, wildcards.split)
    return {part: file if isinstance(file, Call) else None for part, file in files.items()}


rule corpora_corpus:
    """A user's training file, test file or codes, as they were understood."""
    input:
        table=files_read,
        records=pipeline.records,
    output:
        corpus="data/corpora/{study}/corpus/{split}.csv",
    log:
        "data/logs/corpora_corpus/{study}-{split}.log",
    wildcard_constraints:
        split=r"train|test|codes|stage-\d+",
    localrule: True
    params:
        **calls(
            "srnlab.corpora.parsing.corpus",
            content_digest=lambda w: CORPORA.summaries[w.study].digests[w.split],
            unrecorded={
                "how": lambda w: CORPORA.settings(w.study).only(FileFormat),
                "trained_elsewhere": lambda w: CORPORA.summaries[w.study].trained_elsewhere,
                "parts": calls_by_part,
            },
        ),
    shell:
        JOB


rule corpora_train:
    """One block of seeds, trained on the corpus."""
    input:
        corpus=lambda w: [ancient(file) for file in training_parts(w.study)],
        codes=lambda w: [ancient(file) for file in corpus_codes(w.study)],
    output:
        networks="data/corpora/{study}/networks/{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/corpora_train/{study}-{fingerprint}-{block}.log",
    resources:
        **on_cluster(corpus_cost(training_cost)),
    params:
        **calls.training(lambda w: CORPORA.study(w.study)),
    shell:
        JOB


rule corpora_measure:
    """The accuracy, errors, similarity, clusters and paths of one block."""
    input:
        networks=lambda w: corpus_networks(w.study, w.block),
        train="data/corpora/{study}/corpus/train.csv",
        test="data/corpora/{study}/corpus/test.csv",
    output:
        measures="data/corpora/{study}/blocks/measures-{block}.zip",
    log:
        "data/logs/corpora_measure/{study}-{block}.log",
    wildcard_constraints:
        study=A_TABLE,
    resources:
        **on_cluster(corpus_cost(analysis_cost)),
    params:
        **corpus_call("measuring.measures"),
    shell:
        JOB


rule corpora_tables:
    """One corpus's tables, for each network and with intervals."""
    input:
        blocks=lambda w: files_of(rules.corpora_measure, study=w.study, block=pipeline.blocks),
    output:
        **OF_TABLE.files(),
    log:
        "data/logs/corpora_tables/{study}.log",
    wildcard_constraints:
        study=A_TABLE,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **tables_call(is_text=False),
    shell:
        JOB


rule corpora_figures:
    """One corpus's figures."""
    input:
        **OF_TABLE.files("figures"),
    output:
        **figures_of(OF_TABLE, "Corpus: {study}"),
    log:
        "data/logs/corpora_figures/{study}.log",
    wildcard_constraints:
        study=A_TABLE,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **corpus_call("figures", labels=corpus_labels),
    shell:
        JOB


rule corpora_text_measure:
    """Each symbol's surprisal, and the similarity, clusters and paths of one block."""
    input:
        networks=lambda w: corpus_networks(w.study, w.block),
        train="data/corpora/{study}/corpus/train.csv",
        test="data/corpora/{study}/corpus/test.csv",
    output:
        measures="data/corpora/{study}/blocks/measures-{block}.zip",
        surprisal="data/corpora/{study}/blocks/surprisal-{block}.parquet",
    log:
        "data/logs/corpora_text_measure/{study}-{block}.log",
    wildcard_constraints:
        study=A_TEXT,
    resources:
        **on_cluster(corpus_cost(analysis_cost)),
    params:
        **corpus_call("measuring.measures"),
    shell:
        JOB


def text_blocks(file):
    return lambda w: expand(file, study=w.study, block=pipeline.blocks)


rule corpora_text_tables:
    """One text's tables, for each network and with intervals."""
    input:
        blocks=text_blocks(rules.corpora_text_measure.output.measures),
        surprisals=text_blocks(rules.corpora_text_measure.output.surprisal),
    output:
        **OF_TEXT.files(),
    log:
        "data/logs/corpora_text_tables/{study}.log",
    wildcard_constraints:
        study=A_TEXT,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **tables_call(is_text=True),
    shell:
        JOB


rule corpora_text_figures:
    """One text's figures."""
    input:
        **OF_TEXT.files("figures"),
    output:
        **figures_of(OF_TEXT, "Corpus: {study}"),
    log:
        "data/logs/corpora_text_figures/{study}.log",
    wildcard_constraints:
        study=A_TEXT,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **corpus_call("figures", labels=corpus_labels),
    shell:
        JOB


def add_study(study, is_explored, is_drawn):
    if study in TEXTS:
        catalogue = OF_TEXT
        measure = rules.corpora_text_measure
        tables = rules.corpora_text_tables
        figures = rules.corpora_text_figures
    else:
        catalogue = OF_TABLE
        measure = rules.corpora_measure
        tables = rules.corpora_tables
        figures = rules.corpora_figures
    networks = corpus_networks(study, pipeline.blocks)
    splits = files_of(rules.corpora_corpus, study=study, split=["train", "test"])
    targets.add(
        [
            *networks,
            *corpus_codes(study),
            *training_parts(study),
            *splits,
            *files_of(measure, study=study, block=pipeline.blocks),
            *files_of(tables, study=study),
        ],
        shown=[networks[0], *splits] if is_explored else [],
    )
    if is_drawn:
        targets.add(files_of(figures, study=study), shown=reported(catalogue, study=study))


for name in CORPORA.built:
    for number, (study, cell) in enumerate(CORPORA.cells_in(name).items()):
        is_drawn = cell.settings.cell_figures or not cell.levels
        add_study(study, is_explored=number < CELLS_EXPLORED, is_drawn=is_drawn)

# Users' own corpora, from their files to tables and figures. Texts, whose next symbol is to be
# predicted, get other measures than tables, and so have rules of their own.

import re

from srnlab.kinds.corpora import costs as corpus_costs
from srnlab.kinds.corpora.settings import FileFormat

CORPORA = pipeline.config.kinds["corpora"]
TEXTS = [name for name in CORPORA.built if CORPORA.settings(name).task == "predict"]
A_TEXT = "|".join(map(re.escape, TEXTS)) or "(?!)"
A_TABLE = f"(?!(?:{A_TEXT})/)[^/]+"

CORPUS_TABLES = [
    "training.csv",
    "curves.parquet",
    "similarity.parquet",
    "similarity_summary.csv",
    "trees.csv",
    "context_trees.csv",
    "class_branches.csv",
    "trajectories.csv",
]
CORPUS_TABLES_DRAWN = [Path(file).stem for file in CORPUS_TABLES if file != "similarity.parquet"]
CORPUS_FIGURES = ["learning_curves", "similarity", "clusters", "input_clusters", "trajectories"]


def corpus_networks(name, blocks):
    fingerprint = CORPORA.fingerprint(name)
    return files_of(rules.corpora_train, name=name, fingerprint=fingerprint, block=blocks)


def corpus_cost(estimate):
    return lambda w: estimate(CORPORA.training(w.name), CORPORA.summaries[w.name], w.block)


def corpus_pooling(wildcards):
    return corpus_costs.pooling(pipeline.seeds)


def corpus_codes(name):
    return [f"data/corpora/{name}/corpus/codes.csv"] if CORPORA.settings(name).codes else []


def corpus_labels(wildcards):
    return pipeline.labels(CORPORA.origin(wildcards.name))


def corpus_step(module, **more):
    return step(
        f"srnlab.kinds.corpora.{module}",
        settings=lambda w: CORPORA.training(w.name),
        classes=lambda w: CORPORA.settings(w.name).classes,
        **more,
    )


rule corpora_corpus:
    """A user's training file, test file or codes, as they were understood."""
    input:
        table=lambda w: [
            pipeline.source(file, key) for key, file in CORPORA.files(w.name, w.split).items()
        ],
        records=pipeline.records,
    output:
        corpus="data/corpora/{name}/corpus/{split}.csv",
    log:
        "data/logs/corpora_corpus/{name}-{split}.log",
    wildcard_constraints:
        split="train|test|codes",
    localrule: True
    params:
        **step(
            "srnlab.kinds.corpora.corpus",
            content_digest=lambda w: CORPORA.summaries[w.name].digests[w.split],
            unrecorded={"how": lambda w: CORPORA.settings(w.name).only(FileFormat)},
        ),
    shell:
        STEP


rule corpora_train:
    """One block of seeds, trained on the corpus."""
    input:
        corpus=ancient("data/corpora/{name}/corpus/train.csv"),
        codes=lambda w: [ancient(file) for file in corpus_codes(w.name)],
    output:
        networks="data/corpora/{name}/networks/{fingerprint}/seeds-{block}.npz",
    log:
        "data/logs/corpora_train/{name}-{fingerprint}-{block}.log",
    resources:
        **on_cluster(corpus_cost(corpus_costs.training)),
    params:
        **step(
            "srnlab.kinds.corpora.training",
            trains=True,
            settings=lambda w: CORPORA.training(w.name),
            digests=lambda w: CORPORA.digests(w.name),
            fingerprint=current_fingerprint(lambda w: CORPORA.fingerprint(w.name)),
        ),
    shell:
        STEP


rule corpora_measure:
    """The accuracy, errors, similarity, clusters and paths of one block."""
    input:
        networks=lambda w: corpus_networks(w.name, w.block),
        train="data/corpora/{name}/corpus/train.csv",
        test="data/corpora/{name}/corpus/test.csv",
    output:
        measures="data/corpora/{name}/blocks/measures-{block}.zip",
    log:
        "data/logs/corpora_measure/{name}-{block}.log",
    wildcard_constraints:
        name=A_TABLE,
    resources:
        **on_cluster(corpus_cost(corpus_costs.analysis)),
    params:
        **corpus_step("measures"),
    shell:
        STEP


rule corpora_tables:
    """One corpus's tables, for each network and with intervals."""
    input:
        blocks=lambda w: files_of(rules.corpora_measure, name=w.name, block=pipeline.blocks),
    output:
        **named(
            "data/corpora/{name}",
            *CORPUS_TABLES,
            "accuracy.csv",
            "accuracy_summary.csv",
            "accuracy_by_length.csv",
            "accuracy_by_length_summary.csv",
            "errors.csv",
            "errors_summary.csv",
        ),
    log:
        "data/logs/corpora_tables/{name}.log",
    wildcard_constraints:
        name=A_TABLE,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **step("srnlab.kinds.corpora.tables", seeds=pipeline.seeds),
    shell:
        STEP


rule corpora_figures:
    """One corpus's figures."""
    input:
        **outputs_of(
            rules.corpora_tables,
            *CORPUS_TABLES_DRAWN,
            "accuracy",
            "accuracy_summary",
            "accuracy_by_length_summary",
            "errors_summary",
        ),
    output:
        **drawn("figures/corpora/{name}", "Corpus: {name}", *CORPUS_FIGURES, "accuracy", "errors"),
        captions="data/corpora/{name}/captions.csv",
    log:
        "data/logs/corpora_figures/{name}.log",
    wildcard_constraints:
        name=A_TABLE,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **corpus_step("figures", labels=corpus_labels),
    shell:
        STEP


rule corpora_text_measure:
    """Each symbol's surprisal, and the similarity, clusters and paths of one block."""
    input:
        networks=lambda w: corpus_networks(w.name, w.block),
        train="data/corpora/{name}/corpus/train.csv",
        test="data/corpora/{name}/corpus/test.csv",
    output:
        measures="data/corpora/{name}/blocks/measures-{block}.zip",
        surprisal="data/corpora/{name}/blocks/surprisal-{block}.parquet",
    log:
        "data/logs/corpora_text_measure/{name}-{block}.log",
    wildcard_constraints:
        name=A_TEXT,
    resources:
        **on_cluster(corpus_cost(corpus_costs.analysis)),
    params:
        **corpus_step("measures"),
    shell:
        STEP


def text_blocks(file):
    return lambda w: expand(file, name=w.name, block=pipeline.blocks)


rule corpora_text_tables:
    """One text's tables, for each network and with intervals."""
    input:
        blocks=text_blocks(rules.corpora_text_measure.output.measures),
        surprisals=text_blocks(rules.corpora_text_measure.output.surprisal),
    output:
        **named(
            "data/corpora/{name}",
            *CORPUS_TABLES,
            "prediction.csv",
            "prediction_summary.csv",
            "surprisal.parquet",
            "surprisal_by_position.csv",
            "surprisal_by_symbol.csv",
        ),
    log:
        "data/logs/corpora_text_tables/{name}.log",
    wildcard_constraints:
        name=A_TEXT,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **step("srnlab.kinds.corpora.tables", seeds=pipeline.seeds),
    shell:
        STEP


rule corpora_text_figures:
    """One text's figures."""
    input:
        **outputs_of(
            rules.corpora_text_tables,
            *CORPUS_TABLES_DRAWN,
            "prediction",
            "prediction_summary",
            "surprisal_by_position",
            "surprisal_by_symbol",
        ),
    output:
        **drawn(
            "figures/corpora/{name}",
            "Corpus: {name}",
            *CORPUS_FIGURES,
            "prediction",
            "surprisal_by_position",
            "surprisal_by_symbol",
        ),
        captions="data/corpora/{name}/captions.csv",
    log:
        "data/logs/corpora_text_figures/{name}.log",
    wildcard_constraints:
        name=A_TEXT,
    resources:
        **on_cluster(corpus_pooling),
    params:
        **corpus_step("figures", labels=corpus_labels),
    shell:
        STEP


for name in CORPORA.built:
    if name in TEXTS:
        own = rules.corpora_text_measure, rules.corpora_text_tables, rules.corpora_text_figures
        headline = own[1].output.prediction_summary
    else:
        own = rules.corpora_measure, rules.corpora_tables, rules.corpora_figures
        headline = own[1].output.accuracy_summary
    networks, tables = corpus_networks(name, pipeline.blocks), own[1].output
    targets.add([*networks, *corpus_codes(name)], shown=networks[:1])
    targets.add(
        files_of(
            rules.corpora_corpus, *own, name=name, split=["train", "test"], block=pipeline.blocks
        ),
        shown=[
            *pictures_of(own[2], name=name),
            *expand([headline, tables.class_branches, tables.training], name=name),
            f"data/corpora/{name}/corpus/train.csv",
        ],
    )

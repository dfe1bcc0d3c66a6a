# Users' own corpora, from their files to tables and figures.

from srnlab.kinds.corpora import costs as corpus_costs
from srnlab.kinds.corpora.settings import FileFormat

CORPORA = pipeline.config.kinds["corpora"]


def corpus_networks(name, blocks):
    fingerprint = CORPORA.fingerprint(name)
    return files_of(rules.corpora_train, name=name, fingerprint=fingerprint, block=blocks)


def corpus_cost(estimate):
    return lambda w: estimate(CORPORA.training(w.name), CORPORA.summaries[w.name], w.block)


def corpus_pooling(wildcards):
    return corpus_costs.pooling(pipeline.seeds)


rule corpora_corpus:
    """A user's training or test file, as it was understood."""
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
        split="train|test",
    localrule: True
    params:
        **step(
            "srnlab.kinds.corpora.corpus",
            examples_digest=lambda w: CORPORA.summaries[w.name].digests[w.split],
            unrecorded={"how": lambda w: CORPORA.settings(w.name).only(FileFormat)},
        ),
    shell:
        STEP


rule corpora_train:
    """One block of seeds, trained on the corpus."""
    input:
        corpus=ancient("data/corpora/{name}/corpus/train.csv"),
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
            examples_digest=lambda w: CORPORA.summaries[w.name].digests["train"],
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
    resources:
        **on_cluster(corpus_cost(corpus_costs.analysis)),
    params:
        **step(
            "srnlab.kinds.corpora.measures",
            no_target=lambda w: CORPORA.settings(w.name).no_target,
        ),
    shell:
        STEP


rule corpora_tables:
    """One corpus's tables, for each network and with intervals."""
    input:
        blocks=lambda w: files_of(rules.corpora_measure, name=w.name, block=pipeline.blocks),
    output:
        **named(
            "data/corpora/{name}",
            "training.csv",
            "curves.parquet",
            "accuracy.csv",
            "accuracy_summary.csv",
            "accuracy_by_length.csv",
            "accuracy_by_length_summary.csv",
            "errors.csv",
            "errors_summary.csv",
            "similarity.parquet",
            "similarity_summary.csv",
            "trees.csv",
            "trajectories.csv",
        ),
    log:
        "data/logs/corpora_tables/{name}.log",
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
            "training",
            "curves",
            "accuracy",
            "accuracy_summary",
            "accuracy_by_length_summary",
            "errors_summary",
            "similarity_summary",
            "trees",
            "trajectories",
        ),
    output:
        **drawn(
            "figures/corpora/{name}",
            "Corpus: {name}",
            "learning_curves",
            "accuracy",
            "errors",
            "similarity",
            "clusters",
            "trajectories",
        ),
        captions="data/corpora/{name}/captions.csv",
    log:
        "data/logs/corpora_figures/{name}.log",
    resources:
        **on_cluster(corpus_pooling),
    params:
        **step(
            "srnlab.kinds.corpora.figures",
            labels=lambda w: pipeline.labels(CORPORA.origin(w.name)),
        ),
    shell:
        STEP


for name in CORPORA.built:
    networks, tables = corpus_networks(name, pipeline.blocks), rules.corpora_tables.output
    targets.add(networks, shown=networks[:1])
    targets.add(
        files_of(
            rules.corpora_corpus,
            rules.corpora_measure,
            rules.corpora_tables,
            rules.corpora_figures,
            name=name,
            split=["train", "test"],
            block=pipeline.blocks,
        ),
        shown=[
            *pictures_of(rules.corpora_figures, name=name),
            *expand([tables.accuracy_summary, tables.trajectories], name=name),
        ],
    )

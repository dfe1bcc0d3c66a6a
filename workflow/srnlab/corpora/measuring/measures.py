"""What is measured of one block of networks that were trained on a user's corpus."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.accuracy import errors_by_position
from srnlab.analysis.geometry import tree_tables
from srnlab.analysis.subjects import labelled, per_seed
from srnlab.corpora.catalogue import STOPPING
from srnlab.corpora.measuring.baselines import baseline
from srnlab.corpora.measuring.opening import opening_errors
from srnlab.corpora.measuring.prediction import is_worse_than, prediction_tables
from srnlab.corpora.measuring.states import (
    Classes,
    class_branches,
    context_trees,
    state_tables,
)
from srnlab.corpora.measuring.stored import input_lengths, stored_corpora
from srnlab.corpora.settings import CorpusTraining
from srnlab.corpora.units import untrained_twin
from srnlab.engine.corpus import Corpus
from srnlab.engine.history import NOT_DIVERGED
from srnlab.engine.network import Network
from srnlab.engine.symbols import UNKNOWN
from srnlab.jobs.files import Files
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle

_MOST_CLUSTERED = 2_100  # input symbols; the work grows with their square


def split_tables(
    networks: Mapping[int, Network], task: str | None, training: Corpus, corpus: Corpus
) -> dict[str, pd.DataFrame]:
    """Give the whole-sequence accuracy, weighted and by length, and the errors by position."""
    right = {
        seed: learning.right_examples(learning.responses(network, corpus), corpus)
        for seed, network in networks.items()
    }
    (name, trivial), lengths = baseline(task, training, corpus), input_lengths(corpus, task)

    def weighted(hits: np.ndarray) -> float:
        return float(np.average(hits, weights=corpus.weights))

    by_length = learning.accuracy_by_length(right, lengths, corpus.weights)
    return {
        "accuracy": per_seed(right, None, ["accuracy"], weighted).assign(
            baseline=weighted(trivial),
            baseline_name=name,
            weighted=np.ptp(corpus.weights) > 0,
            unknown_share=sum(e.input.count(UNKNOWN) for e in corpus.examples)
            / max(lengths.sum(), 1),
        ),
        "accuracy_by_length": by_length.assign(
            baseline=by_length.length.map(pd.Series(trivial).groupby(lengths).mean())
        ),
        "errors": errors_by_position(networks, corpus),
    }


def _accuracy_tables(
    networks: Mapping[int, Network], task: str | None, corpora: Mapping[str, Corpus]
) -> dict[str, pd.DataFrame]:
    by_split = {s: split_tables(networks, task, corpora["train"], c) for s, c in corpora.items()}
    return {
        name: pd.concat([labelled(made[name], split=split) for split, made in by_split.items()])
        for name in by_split["train"]
    }


def _class_tables(
    networks: Mapping[int, Network], corpus: Corpus, settings: CorpusTraining, classes: Classes
) -> dict[str, pd.DataFrame]:
    """Give the trees, and whether they part the classes, also for the seeds before training."""
    untrained = {
        seed: untrained_twin(settings, network, seed)
        for seed, network in (networks.items() if classes else ())
    }
    trees = {
        state: context_trees(subjects, corpus, settings.carry_state, classes)
        for state, subjects in {"trained": networks, "untrained": untrained}.items()
    }
    branches = [
        labelled(class_branches(rows, classes), state=state) for state, rows in trees.items()
    ]
    return {"context_trees": trees["trained"], "class_branches": pd.concat(branches)}


def _worse_than_untrained(
    networks: Mapping[int, Network],
    prediction: pd.DataFrame,
    text: Corpus,
    settings: CorpusTraining,
) -> list[int]:
    """A learning curve begins after the first epoch, so it cannot show a collapse within that."""
    is_suspect = (prediction.split == "train") & (prediction.bits > prediction.unigram_bits)
    seeds = []
    for seed in prediction.seed[is_suspect]:
        untrained = untrained_twin(settings, networks[seed], seed)
        if is_worse_than(networks[seed], untrained, text, settings.carry_state):
            seeds.append(seed)
    return seeds


def run(files: Files, settings: CorpusTraining, classes: dict[str, list[str]]) -> None:
    """Capped networks count, because how they fail is of interest."""
    path = files.input("networks")
    block = read_block(path)
    networks = block.networks(*NOT_DIVERGED)
    corpora = stored_corpora(block, {split: files.input(split) for split in ("train", "test")})
    train, exact = corpora["train"], {}
    if settings.task == "predict":
        tables = prediction_tables(
            networks, corpora, settings.carry_state, files.output("surprisal")
        )
        shown = corpora.get("test", train)
        tables["opening"] = opening_errors(networks, shown, settings.carry_state)
    else:
        tables = _accuracy_tables(networks, settings.task, corpora)
        exact = dict(tables["accuracy"].query("split == 'train'").set_index("seed").accuracy)
    tables |= _class_tables(networks, train, settings, classes)
    training = learning.training_table(block.outcomes, block_file(path), exact)
    if settings.task == "predict":
        worse = _worse_than_untrained(networks, tables["prediction"], train, settings)
        training["collapsed"] |= training.seed.isin(worse)
    tables["training"] = training.assign(weighted=np.ptp(train.weights) > 0).rename(
        columns=STOPPING
    )
    tables["curves"] = learning.learning_curves(block.outcomes).rename(columns=STOPPING)
    tables["trees"] = tree_tables(networks if len(train.inputs) <= _MOST_CLUSTERED else {})
    tables |= state_tables(networks, train, settings.carry_state)
    write_bundle(files.output("measures"), tables)

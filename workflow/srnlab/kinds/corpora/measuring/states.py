"""The hidden states of networks that were trained on a user's corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import has_subtree, leading_plane, pattern_trees
from srnlab.analysis.similarity import similarity_maps
from srnlab.analysis.subjects import Subject, labelled, per_seed
from srnlab.engine.corpus import MARKERS, Corpus, join_symbols
from srnlab.engine.network import Network
from srnlab.engine.sequences import mean_states
from srnlab.kinds.corpora.units import WINDOW

_MAP_STEPS = 30
_MAP_SEQUENCES = 200  # of each length
_TRAJECTORIES = 4
_MOST_LEAVES = 100

Classes = Mapping[str, Sequence[str]]


def _evenly(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.unique(np.linspace(0, len(rows) - 1, most).round().astype(int))]


def state_tables(
    networks: Mapping[int, Network], corpus: Corpus, is_stream: bool
) -> dict[str, pd.DataFrame]:
    """Give the similarity maps, and the paths of a few sequences from short to fairly long.

    A stream's sequences are its first windows, each of which goes on from the one before.
    """
    inputs = corpus.steps.inputs
    if is_stream:
        corpus = replace(corpus, window=WINDOW)
        inputs = inputs[: _MAP_SEQUENCES * WINDOW]
    # Sequences are held as their steps' places in the corpus.
    within = [steps[steps[:, -1] < len(inputs)] for _, steps in corpus.by_length()]
    batches = [_evenly(steps, _MAP_SEQUENCES)[:, :_MAP_STEPS] for steps in within if len(steps)]
    by_length = list(islice(chain(*within), max(_TRAJECTORIES, sum(map(len, within)) // 2)))
    shown = [by_length[n][:_MAP_STEPS] for n in _evenly(np.arange(len(by_length)), _TRAJECTORIES)]
    sequences = [[corpus.inputs[unit] for unit in inputs[places]] for places in shown]
    keys = pd.concat(
        labelled(
            pd.DataFrame({"path": number, "step": range(1, len(symbols) + 1), "input": symbols}),
            sequence=join_symbols(symbols),
        )
        for number, symbols in enumerate(sequences)
    )

    def states_at(network: Subject, places: np.ndarray) -> np.ndarray:
        if is_stream:
            return network.states(inputs[None, : places.max() + 1])[0, places]
        return network.states(inputs[places])

    def paths(network: Network) -> np.ndarray:
        states = [states_at(network, batch).reshape(batch.size, -1) for batch in batches]
        project, variance = leading_plane(np.concatenate(states))
        points = project(np.concatenate([states_at(network, path[None])[0] for path in shown]))
        return np.column_stack([points, [variance] * len(points)])

    return {
        "similarity": similarity_maps(networks, batches, states_at),
        "trajectories": per_seed(networks, keys, ["x", "y", "variance"], paths),
    }


def context_trees(
    networks: Mapping[int, Network], corpus: Corpus, is_stream: bool, classes: Classes
) -> pd.DataFrame:
    """Cluster the commonest symbols, and those of `classes`, by their mean state in context."""
    weights = np.repeat(corpus.weights, corpus.lengths)
    counts = np.bincount(corpus.steps.inputs, weights, len(corpus.inputs))
    own = [n for n in np.argsort(-counts, kind="stable") if counts[n]]
    own = [n for n in own if corpus.inputs[n] not in MARKERS] or own
    classed = {symbol for members in classes.values() for symbol in members}
    kept = sorted({*own[:_MOST_LEAVES], *(n for n in own if corpus.inputs[n] in classed)})
    patterns = {seed: mean_states(each, corpus, is_stream)[kept] for seed, each in networks.items()}
    return pattern_trees(patterns, [corpus.inputs[number] for number in kept])


def class_branches(trees: pd.DataFrame, classes: Classes) -> pd.DataFrame:
    """Tell for each seed whether every class is a branch of its own, unclassed symbols aside.

    With two classes, this means that the top split parts them.
    """
    others = set(trees.symbol) - {symbol for members in classes.values() for symbol in members}

    def is_parted(tree: pd.DataFrame) -> bool:
        return all(has_subtree(tree, {*own} & {*tree.symbol}, others) for own in classes.values())

    by_seed = dict(iter(trees.groupby("seed"))) if classes else {}
    return per_seed(by_seed, None, ["parted"], is_parted).astype({"parted": bool})

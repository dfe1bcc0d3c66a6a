"""The hidden states of networks that were trained on a user's corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import has_subtree, leading_plane, pattern_trees
from srnlab.analysis.similarity import similarity_maps
from srnlab.analysis.subjects import Subject, labelled, per_seed
from srnlab.corpora.units import WINDOW
from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.sequences import mean_states
from srnlab.engine.symbols import MARKERS, join_symbols

_MAP_STEPS = 30
_MAP_SEQUENCES = 200  # of each length
_TRAJECTORIES = 4
_MOST_LEAVES = 100

Classes = Mapping[str, Sequence[str]]


def _evenly(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.unique(np.linspace(0, len(rows) - 1, most).round().astype(int))]


def _sampled_places(corpus: Corpus, steps: int) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Pick sequences among the first `steps` of a corpus, each as the places of its steps.

    Give a batch of each length for the maps, and a few from short to fairly long for the paths.
    """
    by_length = [places[places[:, -1] < steps, :_MAP_STEPS] for _, places in corpus.by_length()]
    batches = [_evenly(places, _MAP_SEQUENCES) for places in by_length if len(places)]
    count = max(_TRAJECTORIES, sum(map(len, by_length)) // 2)
    shorter = list(islice(chain(*by_length), count))
    return batches, [shorter[n] for n in _evenly(np.arange(len(shorter)), _TRAJECTORIES)]


def state_tables(
    networks: Mapping[int, Network], corpus: Corpus, is_stream: bool
) -> dict[str, pd.DataFrame]:
    """Give the similarity maps, and the paths of a few sequences.

    A stream's sequences are its first windows, each of which goes on from the one before.
    """
    inputs = corpus.steps.inputs
    if is_stream:
        batches, shown = _sampled_places(replace(corpus, window=WINDOW), _MAP_SEQUENCES * WINDOW)
    else:
        batches, shown = _sampled_places(corpus, len(inputs))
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
    by_count = [n for n in np.argsort(-counts, kind="stable") if counts[n]]
    leaves = [n for n in by_count if corpus.inputs[n] not in MARKERS] or by_count
    classed = {symbol for members in classes.values() for symbol in members}
    kept = sorted({*leaves[:_MOST_LEAVES], *(n for n in leaves if corpus.inputs[n] in classed)})
    patterns = {seed: mean_states(each, corpus, is_stream)[kept] for seed, each in networks.items()}
    return pattern_trees(patterns, [corpus.inputs[number] for number in kept])


def class_branches(trees: pd.DataFrame, classes: Classes) -> pd.DataFrame:
    """Tell for each seed whether every class is a branch of its own, unclassed symbols aside.

    With two classes, this means that the top split parts them.
    """
    others = set(trees.symbol) - {symbol for members in classes.values() for symbol in members}

    def is_parted(tree: pd.DataFrame) -> bool:
        return all(
            has_subtree(tree, {*members} & {*tree.symbol}, others) for members in classes.values()
        )

    by_seed = dict(iter(trees.groupby("seed"))) if classes else {}
    return per_seed(by_seed, None, ["parted"], is_parted).astype({"parted": bool})

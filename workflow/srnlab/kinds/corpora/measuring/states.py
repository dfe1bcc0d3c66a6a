"""The hidden states of networks that were trained on a user's corpus."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import has_subtree, leading_plane, pattern_trees
from srnlab.analysis.similarity import similarity_maps
from srnlab.analysis.subjects import labelled, per_seed
from srnlab.engine.corpus import MARKERS, Corpus, join_symbols
from srnlab.engine.network import Network
from srnlab.engine.sequences import mean_states

_MAP_STEPS = 30
_MAP_SEQUENCES = 200  # of each length
_TRAJECTORIES = 4
_MOST_LEAVES = 100

Classes = Mapping[str, Sequence[str]]


def _evenly(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.unique(np.linspace(0, len(rows) - 1, most).round().astype(int))]


def state_tables(networks: Mapping[int, Network], corpus: Corpus) -> dict[str, pd.DataFrame]:
    """Give the similarity maps, and the paths of a few sequences from short to fairly long."""
    batches = [
        corpus.steps.inputs[_evenly(steps, _MAP_SEQUENCES)[:, :_MAP_STEPS]]
        for _, steps in corpus.by_length()
    ]
    by_length = np.argsort(corpus.lengths, kind="stable")
    shown = [
        [corpus.inputs[unit] for unit in corpus.units_of(number)[:_MAP_STEPS]]
        for number in _evenly(by_length[: max(_TRAJECTORIES, len(by_length) // 2)], _TRAJECTORIES)
    ]
    keys = pd.concat(
        labelled(
            pd.DataFrame({"path": number, "step": range(1, len(symbols) + 1), "input": symbols}),
            sequence=join_symbols(symbols),
        )
        for number, symbols in enumerate(shown)
    )

    def paths(network: Network) -> np.ndarray:
        states = [network.states(batch).reshape(batch.size, -1) for batch in batches]
        project, variance = leading_plane(np.concatenate(states))
        points = project(np.concatenate([network.run(symbols).hidden for symbols in shown]))
        return np.column_stack([points, [variance] * len(points)])

    return {
        "similarity": similarity_maps(networks, batches),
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

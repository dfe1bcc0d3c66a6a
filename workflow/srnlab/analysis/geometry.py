"""The shape of the hidden space: principal components and cluster trees."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from srnlab.engine.gates import logistic
from srnlab.engine.network import Network


def leading_plane(states: np.ndarray) -> tuple[Callable[[np.ndarray], np.ndarray], float]:
    """Give a projection on the first two principal components, and their share of the variance."""
    centre = states.mean(axis=0)
    variances, axes = np.linalg.eigh((states - centre).T @ (states - centre))
    plane = np.zeros((states.shape[1], 2))
    plane[:, : len(variances)] = axes[:, :-3:-1]
    # The sign of a component is arbitrary: point each along its largest loading.
    plane *= np.where(plane[np.abs(plane).argmax(axis=0), [0, 1]] < 0, -1, 1)
    share = variances[-2:].sum() / variances.sum() if variances.sum() > 0 else np.nan
    return lambda points: (points - centre) @ plane, float(share)


def _merges(patterns: np.ndarray) -> np.ndarray:
    from scipy.cluster import hierarchy  # slow to import, and few jobs need it

    return hierarchy.linkage(patterns, "average") if len(patterns) > 1 else np.empty((0, 4))


def _input_patterns(network: Network) -> np.ndarray:
    drives, units = network.input_drives(), network.hidden_units
    if network.architecture != "srn":  # the third block is a symbol's content; the others are gates
        drives = drives[:, 2 * units : 3 * units]
    return (np.tanh if network.activation == "tanh" else logistic)(drives)


def symbol_tree(network: Network) -> np.ndarray:
    """Cluster the input symbols by their weights through the activation, by average linkage."""
    return _merges(_input_patterns(network))


def tree_tables(networks: Mapping[int, Network]) -> pd.DataFrame:
    """Give the `pattern_trees` of the symbols' input weights, without any context."""
    symbols = next((network.inputs for network in networks.values()), ())
    return pattern_trees({s: _input_patterns(network) for s, network in networks.items()}, symbols)


def pattern_trees(patterns: Mapping[int, np.ndarray], symbols: Sequence[str]) -> pd.DataFrame:
    """List each seed's tree by node: the symbols, then the merges, each with its parent."""
    rows, leaves = [], len(symbols)
    for seed, vectors in patterns.items():
        merges = _merges(vectors)
        parent = np.full(leaves + len(merges), -1)
        parent[merges[:, :2].astype(int)] = leaves + np.arange(len(merges))[:, None]
        nodes = [(0.0, symbol) for symbol in symbols] + [(h, "") for h in merges[:, 2]]
        rows += [(seed, node, parent[node], *rest) for node, rest in enumerate(nodes)]
    kinds = {"seed": int, "node": int, "parent": int, "height": float, "symbol": str}
    return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)


def has_subtree(tree: pd.DataFrame, members: Collection[str], ignored: Collection[str]) -> bool:
    """Do what `forms_subtree` does, for one network's rows of `tree_tables`."""
    children = tree[tree.parent >= 0].sort_values("parent").node.to_numpy().reshape(-1, 2)
    return forms_subtree(children, list(tree.symbol[: len(children) + 1]), members, ignored)


def forms_subtree(
    merges: np.ndarray, symbols: Sequence[str], members: Collection[str], ignored: Collection[str]
) -> bool:
    """Tell whether some subtree holds all the members, and nothing else but ignored symbols."""
    subtrees = [{symbol} - set(ignored) for symbol in symbols]
    for left, right in merges[:, :2].astype(int):
        subtrees.append(subtrees[left] | subtrees[right])
    return set(members) - set(ignored) in subtrees

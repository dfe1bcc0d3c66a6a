"""Figure 1: the words, clustered by their hidden patterns."""

from collections.abc import Mapping

import pandas as pd

from srnlab.analysis.geometry import forms_subtree, symbol_tree, tree_tables
from srnlab.analysis.subjects import grid, per_seed
from srnlab.engine.history import FINISHED
from srnlab.engine.network import Network
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.store.networks import read_block


def clusters(networks: Mapping[int, Network], words: pd.DataFrame) -> pd.DataFrame:
    """Tell whether each class of words forms a subtree of Figure 1."""
    classes = words[words.word_class != ""].groupby("word_class").word.agg(list)
    ignored = list(words.word[words.left_out])

    def measure(network: Network) -> list[bool]:
        merges = symbol_tree(network)
        return [forms_subtree(merges, network.inputs, members, ignored) for members in classes]

    return per_seed(networks, grid(word_class=classes.index), ["subtree"], measure)


def run(files: Files) -> None:
    networks = read_block(files.input("networks")).networks(FINISHED)
    words = input_tables(files)("words")
    write_tables(files, {"clusters": clusters(networks, words), "trees": tree_tables(networks)})

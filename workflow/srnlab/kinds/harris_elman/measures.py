"""Everything that the paper measures, for one network on any script."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import forms_subtree, leading_plane, symbol_tree, tree_tables
from srnlab.analysis.learning import learning_curves, training_table
from srnlab.analysis.subjects import grid, per_seed
from srnlab.engine.history import FINISHED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables
from srnlab.kinds.harris_elman.evaluation import Items, Pass
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle

THRESHOLD = 0.2  # Table 1 prints the outputs above this

Runs = Mapping[int, Pass]


def activations(runs: Runs, items: Items, script: int) -> pd.DataFrame:
    """Give every output at every item of one script, for Table 1."""
    shown = items.table[items.table.script == script]
    keys = shown[["slot", "part", "word"]].rename(columns={"word": "target"})
    keys = keys.merge(grid(unit=items.words), how="cross")
    return per_seed(runs, keys, ["activation"], lambda run: run.output[shown.index])


def overview(runs: Runs, items: Items, script: int) -> pd.DataFrame:
    """Score how the constants are predicted, and how active a name ever gets."""
    constant = (items.table.role == "").to_numpy()
    shown = constant & (items.table.script == script).to_numpy()
    alone = np.eye(len(items.words), dtype=bool)[items.units[shown]]
    names = np.unique(items.units[items.table.group == "names"])

    def measure(run: Pass) -> list[float]:
        hits = run.output[constant].argmax(axis=1) == items.units[constant]
        return [
            hits.mean() if len(hits) else np.nan,
            ((run.output[shown] > THRESHOLD) != alone).any(axis=1).sum(),
            run.output[:, names].max() if len(names) else np.nan,
        ]

    return per_seed(runs, None, ["constants_right", "constants_contested", "highest_name"], measure)


def clusters(runs: Runs, words: pd.DataFrame) -> pd.DataFrame:
    """Tell whether each class of words forms a subtree of Figure 1."""
    classes = words[words.word_class != ""].groupby("word_class").word.agg(list)
    ignored = list(words.word[words.left_out])

    def measure(run: Pass) -> list[bool]:
        merges = symbol_tree(run.network)
        return [forms_subtree(merges, run.network.inputs, members, ignored) for members in classes]

    return per_seed(runs, grid(word_class=classes.index), ["subtree"], measure)


def _paths(run: Pass, items: Items, passages: list[pd.DataFrame]) -> tuple[list[np.ndarray], float]:
    """Follow passages after script 0, in the first two components, with the variance in them."""
    last = items.table.index[items.table.script == 0][-1:]
    context = run.network.states(items.units[last], run.hidden[last[0]])[-1]
    project, variance = leading_plane(run.hidden)
    return [project(run.network.states(items.units[p.index], context)) for p in passages], variance


def _gaps(paths: list[np.ndarray], rows: list[np.ndarray]) -> np.ndarray:
    """Give the distance between two paths at the chosen rows of each, as far as both go."""
    one, other = (path[chosen] for path, chosen in zip(paths, rows, strict=True))
    steps = min(len(one), len(other))
    return np.linalg.norm(one[:steps] - other[:steps], axis=1)


def trajectories(runs: Runs, items: Items, scripts: list[int]) -> dict[str, pd.DataFrame]:
    """Follow two scripts through their first sentence, as Figure 2 does, and through the second.

    A point's `word` is the one just seen, and its `target` the one that comes next.
    """
    table = items.table.assign(target=items.table.groupby("script").word.shift(-1).fillna(""))
    passages = [table[(table.script == script) & (table.sentence <= 2)] for script in scripts]
    first, second = ([(p.sentence == n).to_numpy() for p in passages] for n in (1, 2))
    paths = {seed: _paths(run, items, passages) for seed, run in runs.items()}
    points = pd.concat(
        p[rows].assign(version=number, step=range(1, rows.sum() + 1))
        for number, (p, rows) in enumerate(zip(passages, first, strict=True), 1)
    )

    def first_sentences(found: tuple[list[np.ndarray], float]) -> np.ndarray:
        both = np.concatenate([path[rows] for path, rows in zip(found[0], first, strict=True)])
        return np.column_stack([both, np.full(len(both), found[1])])

    keys = points[["version", "step", "word"]]
    followed = per_seed(paths, keys, ["x", "y", "variance"], first_sentences)
    steps = grid(step=range(1, min(rows.sum() for rows in first) + 1))
    later = passages[0][second[0]].head(second[1].sum())[["slot", "part", "word"]]
    return {
        "trajectories": followed.assign(target=np.tile(points.target, len(paths)).astype(str)),
        "gaps": per_seed(paths, steps, ["gap"], lambda found: _gaps(found[0], first)),
        "later_gaps": per_seed(paths, later, ["gap"], lambda found: _gaps(found[0], second)),
    }


def script_tables(
    runs: Runs, items: Items, words: pd.DataFrame, shown: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    script, *versions = shown.script
    return {
        "activations": activations(runs, items, script),
        "overview": overview(runs, items, script),
        "margins": items.margins(runs),
        "clusters": clusters(runs, words),
        "trees": tree_tables({seed: run.network for seed, run in runs.items()}),
        **trajectories(runs, items, versions),
    }


def run(files: Files) -> None:
    tables, path = input_tables(files), files.input("networks")
    block, items = read_block(path), Items(tables("corpus"))
    views = tables("words"), tables("shown")
    # One network at a time, because a pass holds every state and output of the corpus.
    measured = [
        script_tables({seed: items.run(network, seed)}, items, *views)
        for seed, network in block.networks(FINISHED).items()
    ] or [script_tables({}, items, *views)]
    made = {name: pd.concat([each[name] for each in measured]) for name in measured[0]}
    training = training_table(block.outcomes, block_file(path), {})
    made["training"] = training.drop(columns=["test_accuracy", "exact_accuracy"])
    made["curves"] = learning_curves(block.outcomes).drop(columns="test_accuracy")
    write_bundle(files.output("measures"), made)

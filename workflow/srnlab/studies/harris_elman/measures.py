"""Everything that the paper measures, for one network on any script."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import forms_subtree, leading_plane, symbol_tree, tree_tables
from srnlab.analysis.learning import learning_curves, training_table
from srnlab.analysis.subjects import grid, per_seed
from srnlab.engine.outcome import FINISHED
from srnlab.steps.files import Files
from srnlab.steps.tables import input_tables
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle
from srnlab.studies.harris_elman.evaluation import Items, Pass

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


def trajectories(runs: Runs, items: Items, scripts: list[int]) -> dict[str, pd.DataFrame]:
    """Follow the first sentence of two scripts, each after script 0, as Figure 2 does."""
    table = items.table
    before = table.index[table.script == 0]
    sentences = [table[(table.script == script) & (table.sentence == 1)] for script in scripts]
    steps = min(map(len, sentences))
    paths = {}
    for seed, run in runs.items():
        project, variance = leading_plane(run.hidden)
        context = run.network.states(items.units[before[-1:]], run.hidden[before[-1]])[-1]
        paths[seed] = [
            np.column_stack(
                [project(run.network.states(items.units[s.index], context)), [variance] * len(s)]
            )
            for s in sentences
        ]
    keys = pd.concat(
        pd.DataFrame({"version": number, "step": range(1, len(s) + 1), "word": s.word})
        for number, s in enumerate(sentences, 1)
    )
    return {
        "trajectories": per_seed(paths, keys, ["x", "y", "variance"], np.concatenate),
        "gaps": per_seed(
            paths,
            grid(step=range(1, steps + 1)),
            ["gap"],
            lambda pair: np.linalg.norm(pair[0][:steps, :2] - pair[1][:steps, :2], axis=1),
        ),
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

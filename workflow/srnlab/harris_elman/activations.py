"""What the networks predict in each slot of a script: Table 1, and the tests of gender."""

import numpy as np
import pandas as pd

from srnlab.analysis.learning import learning_curves, training_table
from srnlab.analysis.subjects import grid, per_seed
from srnlab.engine.history import FINISHED
from srnlab.harris_elman.evaluation import Items, Pass, Runs
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.store.networks import block_file, read_block

THRESHOLD = 0.2  # Table 1 prints the outputs above this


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


def run(files: Files) -> None:
    tables, path = input_tables(files), files.input("networks")
    block, items, script = read_block(path), Items(tables("corpus")), tables("shown").script[0]

    def measure(runs: Runs) -> dict[str, pd.DataFrame]:
        return {
            "activations": activations(runs, items, script),
            "overview": overview(runs, items, script),
            "margins": items.margins(runs),
        }

    made = items.measured(block.networks(FINISHED), measure)
    training = training_table(block.outcomes, block_file(path), {})
    made["training"] = training.drop(columns=["test_accuracy", "exact_accuracy"])
    made["curves"] = learning_curves(block.outcomes).drop(columns="test_accuracy")
    write_tables(files, made)

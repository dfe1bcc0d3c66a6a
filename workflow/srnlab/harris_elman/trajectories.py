"""Figure 2: the paths of two versions of a sentence through the space of hidden states."""

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import leading_plane
from srnlab.analysis.subjects import grid, per_seed
from srnlab.engine.history import FINISHED
from srnlab.harris_elman.evaluation import Items, Pass, Runs
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.store.networks import read_block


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


def run(files: Files) -> None:
    networks, tables = read_block(files.input("networks")).networks(FINISHED), input_tables(files)
    items, versions = Items(tables("corpus")), list(tables("shown").script[1:])
    write_tables(files, items.measured(networks, lambda runs: trajectories(runs, items, versions)))

"""Section 3: how far apart the idealized machines' states lie (Figures 2, 5, 8, 11 and 12)."""

import numpy as np
import pandas as pd

from srnlab.analysis.similarity import cells, distance_map, pearson
from srnlab.analysis.subjects import grid, labelled, per_seed
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kirov_frank.corpus import strings
from srnlab.kirov_frank.machines import machine
from srnlab.kirov_frank.settings import Shape

MODELS = ("queue", "stack", "independent", "pointer")
_MOST_STRINGS = 2048
_MOST_LEAVES = 81


def map_strings(alphabet_size: int, max_length: int) -> np.ndarray:
    """List the longest strings, over which the similarity maps are averaged.

    Their prefixes are the shorter strings, each equally often. So a mean over these equals the mean
    over all strings that have both steps.
    """
    return strings(alphabet_size, max_length, _MOST_STRINGS)


def ideal_maps(alphabet_size: int, max_length: int) -> pd.DataFrame:
    inputs = map_strings(alphabet_size, max_length)
    return pd.concat(
        labelled(
            cells(max_length).assign(
                similarity=distance_map(machine(model, alphabet_size), inputs).ravel()
            ),
            model=model,
        )
        for model in MODELS
    )


def as_maps(frame: pd.DataFrame, by: str) -> dict[object, np.ndarray]:
    """Give the square map of each seed or machine, from rows in the order of `cells`."""
    side = int(frame.i.max()) if len(frame) else 1
    maps = frame.similarity.to_numpy().reshape(-1, side, side)
    return dict(zip(frame[by].iloc[:: side * side], maps, strict=True))


def map_fit(one: np.ndarray, other: np.ndarray) -> tuple[float, float]:
    """Correlate two maps over all cells, as the paper does, and then without the diagonal."""
    off = ~np.eye(len(one), dtype=bool)
    return pearson(one.ravel(), other.ravel()), pearson(one[off], other[off])


def model_fit(maps: dict[object, np.ndarray], ideal: pd.DataFrame) -> pd.DataFrame:
    models = as_maps(ideal, "model")
    return per_seed(
        maps,
        grid(model=models),
        ["r", "r_off_diagonal"],
        lambda one: [map_fit(one, model) for model in models.values()],
    )


def identity_fit(ideal: pd.DataFrame) -> pd.DataFrame:
    """Fit each machine with the map of a system whose states have nothing in common."""
    identity = np.eye(ideal.i.max())
    return model_fit({0: identity}, ideal)[["model", "r"]]


def tree_strings(alphabet_size: int, max_length: int) -> np.ndarray:
    """List all strings of the greatest length whose tree can still be drawn."""
    depth = max(d for d in range(1, max_length + 1) if d == 1 or alphabet_size**d <= _MOST_LEAVES)
    return strings(alphabet_size, depth, alphabet_size**depth)


def tree_edges(listed: np.ndarray, start: np.ndarray, points: np.ndarray) -> pd.DataFrame:
    """Give each prefix's point (x, y), and the point (x0, y0) from which it was reached."""
    before = np.concatenate([np.broadcast_to(start, (len(points), 1, 2)), points[:, :-1]], axis=1)
    rows = {
        tuple(string[: t + 1]): (string[0], string[t], t + 1, *points[i, t], *before[i, t])
        for i, string in enumerate(listed.tolist())
        for t in range(len(string))
    }
    frame = pd.DataFrame(rows.values(), columns=["first", "last", "depth", "x", "y", "x0", "y0"])
    frame.insert(0, "string", [" ".join(map(str, prefix)) for prefix in rows])
    return frame


def ideal_trees(alphabet_size: int, max_length: int) -> pd.DataFrame:
    """Give Figure 2's trees: the stored number x against the string's length."""
    listed = tree_strings(alphabet_size, max_length)
    depth = np.broadcast_to(np.arange(1, listed.shape[1] + 1), listed.shape)
    trees = []
    for model in ("queue", "stack"):
        stored = machine(model, alphabet_size).states(listed)[..., 0]
        edges = tree_edges(listed, np.zeros(2), np.stack([stored, depth], axis=-1))
        trees.append(labelled(edges, model=model))
    return pd.concat(trees)


def run(files: Files, shape: Shape) -> None:
    maps = ideal_maps(shape.alphabet_size, shape.max_length)
    alike = model_fit(as_maps(maps, "model"), maps).rename(columns={"seed": "machine"})
    tables = {
        "maps": maps,
        "map_correlations": alike,
        "ideal_trees": ideal_trees(shape.alphabet_size, shape.max_length),
        "identity_fit": identity_fit(maps),
    }
    write_tables(files, tables)

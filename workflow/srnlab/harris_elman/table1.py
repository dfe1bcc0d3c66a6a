"""Table 1: our activations for one script, beside the published ones."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from srnlab.harris_elman.activations import THRESHOLD

_CELL = ["slot", "part", "target", "unit"]
_CONTEXT = 3


def count_model(items: pd.DataFrame, script: int) -> pd.DataFrame:
    """Predict each word of a script from the corpus's counts, given the last three words only."""
    words = items.word.tolist()
    contexts = [
        tuple(words[(i - k) % len(words)] for k in range(1, _CONTEXT + 1)) for i in items.index
    ]
    following: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for context, word in zip(contexts, words, strict=True):
        following[context][word] += 1
    rows = [
        (item.slot, item.part, unit, count / following[contexts[item.Index]].total())
        for item in items[items.script == script].itertuples()
        for unit, count in following[contexts[item.Index]].items()
    ]
    return pd.DataFrame(rows, columns=["slot", "part", "unit", "count_model"])


def table1(
    activations: pd.DataFrame, counted: pd.DataFrame, published: pd.DataFrame
) -> pd.DataFrame:
    """List the targets, and each cell that the paper prints or our first network has over 0.20."""
    groups = activations.groupby(_CELL, sort=False)
    table = groups.agg(
        seed=("seed", "first"),
        activation=("activation", "first"),
        mean=("activation", "mean"),
        least=("activation", "min"),
        greatest=("activation", "max"),
        n=("activation", "size"),
    ).reset_index()
    printed = published.dropna(subset="activation").set_index(["slot", "unit"]).activation
    table.insert(
        4, "published", printed.reindex(zip(table.slot, table.unit, strict=True)).to_numpy()
    )
    shares = counted.set_index(["slot", "part", "unit"]).count_model
    cells = zip(table.slot, table.part, table.unit, strict=True)
    table["count_model"] = [shares.get(cell, 0.0) for cell in cells]
    return table[
        table.published.notna() | (table.activation > THRESHOLD) | (table.unit == table.target)
    ]


def _from_the_others(values: np.ndarray) -> np.ndarray:
    """Give each value's mean absolute difference from the rest of its column, by sorting."""
    count, order = len(values), np.argsort(values, axis=0)
    ranked = np.take_along_axis(values, order, axis=0)
    rank = np.arange(1, count + 1)[:, None]
    total = ranked * (2 * rank - count) + ranked.sum(axis=0) - 2 * ranked.cumsum(axis=0)
    return np.take_along_axis(total, np.argsort(order, axis=0), axis=0) / (count - 1 or np.nan)


def distances(activations: pd.DataFrame, table: pd.DataFrame) -> tuple[pd.Series, float, float]:
    """Give three mean absolute differences over the printed cells.

    They are each network's from the other networks, the paper's from all the networks, and the
    count model's from the paper.
    """
    printed = table.dropna(subset="published").set_index(["slot", "unit"])
    ours = activations.pivot(index="seed", columns=["slot", "unit"], values="activation")
    ours = ours.reindex(columns=printed.index)
    return (
        pd.DataFrame(_from_the_others(ours.to_numpy(float)), ours.index).mean(axis=1),
        (ours - printed.published).abs().mean(axis=None),
        (printed.count_model - printed.published).abs().mean(),
    )

"""Table 1: our activations for one script, beside the published ones."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from srnlab.papers.harris_elman.measures import THRESHOLD

_CELL = ["slot", "part", "target", "unit"]
_CONTEXT = 3


def count_model(items: pd.DataFrame, script: int) -> pd.DataFrame:
    """The corpus's share of each next word, given only the last three words."""
    words = items.word.tolist()
    contexts = [tuple(words[(i - k) % len(words)] for k in range(1, _CONTEXT + 1)) for i in items.index]
    following: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for context, word in zip(contexts, words, strict=True):
        following[context][word] += 1
    rows = [
        (item.slot, item.part, unit, count / following[contexts[item.Index]].total())
        for item in items[items.script == script].itertuples()
        for unit, count in following[contexts[item.Index]].items()
    ]
    return pd.DataFrame(rows, columns=["slot", "part", "unit", "count_model"])


def table1(activations: pd.DataFrame, counted: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """The targets, and each cell that the paper prints or our first network puts above 0.20."""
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
    table.insert(4, "published", printed.reindex(zip(table.slot, table.unit, strict=True)).to_numpy())
    shares = counted.set_index(["slot", "part", "unit"]).count_model
    cells = zip(table.slot, table.part, table.unit, strict=True)
    table["count_model"] = [shares.get(cell, 0.0) for cell in cells]
    return table[table.published.notna() | (table.activation > THRESHOLD) | (table.unit == table.target)]


def distances(activations: pd.DataFrame, table: pd.DataFrame) -> tuple[pd.Series, float, float]:
    """Mean absolute differences over the printed cells.

    Each network's from the mean of the others, the paper's from the mean of all, and the
    count model's from the paper.
    """
    printed = table.dropna(subset="published").set_index(["slot", "unit"])
    ours = activations.pivot(index="seed", columns=["slot", "unit"], values="activation")
    ours = ours.reindex(columns=printed.index)
    others = (ours.sum() - ours) / (len(ours) - 1 or np.nan)
    return (
        (ours - others).abs().mean(axis=1),
        (ours.mean() - printed.published).abs().mean(),
        (printed.count_model - printed.published).abs().mean(),
    )

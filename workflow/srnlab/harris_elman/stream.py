"""The scripts joined in a random order."""

import numpy as np
import pandas as pd

from srnlab.engine.randomness import Stream


def vocabulary(items: pd.DataFrame) -> list[str]:
    return sorted(items.word.unique())


def stream_order(items: pd.DataFrame, seed: int, fresh: bool = False) -> np.ndarray:
    """Give the row numbers of `items` in a seed's training order, or in one that it never saw."""
    stream = Stream("harris_elman", seed, "fresh order" if fresh else "order")
    rank = stream.permutation(items.script.max() + 1)
    return np.argsort(rank[items.script.to_numpy()], kind="stable")


def with_one_setting(items: pd.DataFrame) -> pd.DataFrame:
    """Keep the scripts that have the first one's fillers, which makes the fillers predictable."""
    fillers = items.word.where(items.group == "fillers", "").groupby(items.script).agg(" ".join)
    return items[items.script.map(fillers == fillers.iloc[0])].reset_index(drop=True)

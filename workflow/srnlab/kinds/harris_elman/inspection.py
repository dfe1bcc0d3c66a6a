"""What `srnlab network` and `srnlab trace` show of a script network."""

import numpy as np
import pandas as pd

from srnlab.kinds.harris_elman.evaluation import Items
from srnlab.store.cache import CachedStudy
from srnlab.store.tables import read_table


def script_mistakes(study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
    """Give the accuracy and the mistakes by slot, since a stream has no lengths."""
    items = Items(read_table(study.trained_on(seed, "corpus.csv")))
    output = items.run(study.outcome(seed).network, seed).output
    top = np.array(items.words)[output.argmax(axis=1)]
    rows = items.table.assign(target=items.table.word, output=top, accuracy=top == items.table.word)
    wrong = rows[~rows.accuracy].groupby(["slot", "target", "output"]).size()
    return {
        "accuracy": rows.groupby(["slot", "role"], as_index=False).accuracy.mean(),
        "wrong": wrong.reset_index(name="times"),
    }


def state_after_script(study: CachedStudy, seed: int) -> np.ndarray:
    """Give the state that the corpus's first script leaves, as it would in the stream."""
    words = read_table(study.trained_on(seed, "corpus.csv")).query("script == 0").word
    return study.outcome(seed).network.run(list(words)).hidden[-1]

"""Can a string be recalled twice? A store should do better than a strategy that needs none."""

from collections.abc import Sequence

import pandas as pd

from srnlab.analysis.subjects import Subjects
from srnlab.kinds.kirov_frank.replication.recall import recall_tables
from srnlab.kinds.kirov_frank.tasks import example, recall_corpus, strings

_MOST_STRINGS = 256  # of each length


def second_recall(subjects: Subjects, base: int, lengths: Sequence[int]) -> pd.DataFrame:
    """Give the second recall's `error`, that of repeating the last output, and the `advantage`."""
    examples = [
        example(string, first * length + second * length)
        for length in lengths
        for first, second in ("FB", "BF")
        for string in strings(base, length, _MOST_STRINGS).tolist()
    ]
    errors = recall_tables(subjects, recall_corpus(examples, base))["errors"].query("recall == 2")
    means = errors.groupby("seed", as_index=False, sort=False)[["error", "repeat_error"]].mean()
    return means.assign(advantage=means.repeat_error - means.error)

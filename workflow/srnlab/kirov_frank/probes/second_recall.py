"""Can a string be recalled twice? A store should do better than a strategy that needs none."""

from collections.abc import Sequence

import pandas as pd

from srnlab.analysis.subjects import Subjects
from srnlab.kirov_frank.corpus import example, recall_corpus, strings
from srnlab.kirov_frank.errors import recall_tables

_MOST_STRINGS = 256  # of each length


def second_recall(subjects: Subjects, alphabet_size: int, lengths: Sequence[int]) -> pd.DataFrame:
    """Give the second recall's `error`, that of repeating the last output, and the `advantage`."""
    examples = [
        example(string, first * length + second * length)
        for length in lengths
        for first, second in ("FB", "BF")
        for string in strings(alphabet_size, length, _MOST_STRINGS if subjects else 1).tolist()
    ]
    errors = recall_tables(subjects, recall_corpus(examples, alphabet_size))["errors"].query(
        "recall == 2"
    )
    means = errors.groupby("seed", as_index=False, sort=False)[["error", "repeat_error"]].mean()
    return means.assign(advantage=means.repeat_error - means.error)

"""Which rows of a table of stimuli are set against which.

A row is set against the first condition of its item. A column that splits every item into groups
of two or more rows, as `number` does here, pairs the rows within its levels instead:

    condition   number   set against
    sg_good     sg
    sg_bad      sg       sg_good
    pl_good     pl
    pl_bad      pl       pl_good
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from srnlab.analysis.stimuli import COLUMNS, RESULTS, as_text
from srnlab.errors import InputError

_MOST_LEVELS = 70  # of a column by which effects are told apart


def _further_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in table if name not in (*COLUMNS, *RESULTS)]


def _groups(table: pd.DataFrame) -> np.ndarray:
    """Number the groups of rows within which pairs are made."""
    items = pd.factorize(table["item"])[0]
    found: dict[str, np.ndarray] = {}
    for name in _further_columns(table):
        groups = table.groupby([items, as_text(table[name])], sort=False).ngroup().to_numpy()
        sizes = np.bincount(groups)[groups]
        splits_every_item = (sizes >= 2).all() and (sizes < np.bincount(items)[items]).all()
        if splits_every_item and not any((groups == other).all() for other in found.values()):
            found[name] = groups
    if len(found) > 1:
        first, second, *_ = found
        raise InputError(
            f"the columns {first} and {second} split the items in different ways, so it is unclear "
            f"which rows are pairs. If the two rows of a pair have the same {first}, delete the "
            f"column {second}. If they have the same {second}, delete {first}."
        )
    return next(iter(found.values()), items)


def pairs_of(table: pd.DataFrame, conditions: Sequence[str] = ()) -> pd.DataFrame:
    """Give the place of each `row` that has a reference, and that of its `reference`.

    `conditions` says which comes first. By default the table's own order does.
    """
    written = as_text(table.condition)
    order = pd.Index(conditions or written.unique())
    ranks = pd.Series(order.get_indexer(written))
    reference = ranks.groupby(_groups(table)).transform("idxmin").to_numpy()
    rows = np.flatnonzero(reference != np.arange(len(table)))
    return pd.DataFrame({"row": rows, "reference": reference[rows]})


def compared_conditions(table: pd.DataFrame, pairs: pd.DataFrame) -> list[tuple[str, str]]:
    """List each condition with its reference."""
    names = as_text(table.condition).to_numpy()
    return list(dict.fromkeys(zip(names[pairs.row], names[pairs.reference], strict=True)))


def factors_of(table: pd.DataFrame, pairs: pd.DataFrame) -> list[str]:
    """List the columns by which pairs differ. A pair has the level of its `row`."""
    rows = table.iloc[pairs.row]
    counts = {name: len(set(as_text(rows[name])) - {""}) for name in _further_columns(table)}
    return [name for name, count in counts.items() if 1 < count <= _MOST_LEVELS]

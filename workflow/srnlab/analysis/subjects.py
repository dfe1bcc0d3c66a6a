"""Taking the same measurement of many networks, or of the machines they are compared with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from srnlab.engine.model import Subject

S = TypeVar("S")
Subjects = Mapping[Any, Subject]


def grid(**levels: Iterable[Any]) -> pd.DataFrame:
    """Make a table of every combination of the levels, with the last column changing fastest."""
    return pd.DataFrame(product(*levels.values()), columns=list(levels))


def per_seed(
    subjects: Mapping[Any, S],
    keys: pd.DataFrame | None,
    columns: Sequence[str],
    measure: Callable[[S], ArrayLike],
) -> pd.DataFrame:
    """Measure every subject, and stack the results into one table with a column `seed`.

    `measure` gives a row of `columns` for each row of `keys`, or one row if there are no keys. The
    table has its columns and their types even when there is no subject.
    """
    keys = pd.DataFrame(index=[0]) if keys is None else keys
    values = np.array([measure(subject) for subject in subjects.values()], float)
    frame = keys.iloc[np.tile(np.arange(len(keys)), len(subjects))].reset_index(drop=True)
    frame.insert(0, "seed", np.repeat(list(subjects) or np.array([], int), len(keys)))
    frame[list(columns)] = values.reshape(len(frame), len(columns))
    return frame


def labelled(frame: pd.DataFrame, /, **labels: str) -> pd.DataFrame:
    """Put columns that hold one text each in front of a table."""
    constant = {name: pd.Series(text, frame.index, dtype="str") for name, text in labels.items()}
    return pd.concat([pd.DataFrame(constant, frame.index), frame], axis=1)

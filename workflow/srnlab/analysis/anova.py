"""The repeated-measures analysis of variance of a grid, with seeds as its subjects."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from scipy.linalg import helmert
from statsmodels.regression.linear_model import OLS

from srnlab.analysis.contrasts import holm
from srnlab.wording import counted

ANOVA = ["term", "F", "df", "df_error", "p", "p_corrected", "n", "reason", "p_holm"]
_ROUNDING = 1e-12  # of the scores' size; differences that vary by less are constant


def _test(
    term: Sequence[str], levels: Mapping[str, list[str]], cells: pd.DataFrame, values: np.ndarray
) -> dict[str, object]:
    """Test whether a term's orthonormal contrasts are all zero.

    That is the F of statsmodels' AnovaRM, whose own design matrix grows with the square of
    cells times seeds. `p_corrected` is Greenhouse and Geisser's, for unequal variances.
    """
    counts, seeds = [len(each) for each in levels.values()], values.shape[1]
    if np.prod(counts) != len(cells):
        return {"reason": "Some combinations of levels have no scores."}
    if seeds < 2:
        return {"reason": "A test needs two seeds that have all their scores."}
    codes = [cells[name].map(each.index) for name, each in levels.items()]
    parts = [
        helmert(count) if name in term else np.full((1, count), count**-0.5)
        for name, count in zip(levels, counts, strict=True)
    ]
    weights = reduce(np.kron, parts)[:, np.ravel_multi_index(codes, counts)]
    contrasts, df = (weights @ values).T, len(weights)
    if np.ptp(contrasts, axis=0).max() <= _ROUNDING * np.abs(values).max():
        reason = "It is the same for every seed, so there is no variance to test."
        return {"df": df, "reason": reason}
    fit = OLS(contrasts.ravel(), np.tile(np.eye(df), (seeds, 1)), hasconst=False).fit()
    spread = np.atleast_2d(np.cov(contrasts.T))
    epsilon = np.trace(spread) ** 2 / (df * np.square(spread).sum())
    return {
        "F": fit.fvalue,
        "df": df,
        "df_error": fit.df_resid,
        "p": fit.f_pvalue,
        "p_corrected": stats.f.sf(fit.fvalue, epsilon * df, epsilon * fit.df_resid),
        "reason": "",
    }


def anova(cells: pd.DataFrame, values: np.ndarray, note: str = "") -> pd.DataFrame:
    """Test every term. `cells` has a column for each axis, and `values` is cells × seeds.

    Cells without two scores are left out, and then the seeds that lack a score in another.
    """
    has_scores = np.isfinite(values).sum(axis=1) >= min(2, values.shape[1])
    cells, values = cells[has_scores], values[has_scores]
    is_complete = np.isfinite(values).all(axis=0)
    notes = [note]
    if lost := (~is_complete).sum():
        notes.append(
            f"{lost} of {counted(len(is_complete), 'seed')} left out of every cell, for lack of "
            "a score in one."
        )
    levels = {axis: list(cells[axis].unique()) for axis in cells if cells[axis].nunique() > 1}
    rows = []
    for order in range(1, len(levels) + 1):
        for term in combinations(levels, order):
            found = _test(term, levels, cells, values[:, is_complete])
            reason = " ".join(filter(None, [str(found["reason"]), *notes]))
            rows.append({**found, "term": ":".join(term), "n": is_complete.sum(), "reason": reason})
    table = pd.DataFrame(rows, columns=ANOVA)
    return table.assign(p_holm=holm(table.p_corrected))

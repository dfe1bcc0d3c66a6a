"""Statistics of a design in which every seed is trained under each combination of levels."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from scipy.linalg import helmert
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import DescrStatsW

from srnlab.wording import counted

CONTRASTS = [
    "factor",
    "level",
    "reference",
    "difference",
    "low",
    "high",
    "p",
    "p_holm",
    "n",
    "reason",
]
ANOVA = ["term", "F", "df", "df_error", "p", "p_corrected", "n", "reason"]
_ROUNDING = 1e-12  # of the scores' size; differences that vary by less are constant


def _obstacle(differences: np.ndarray, size: float) -> str:
    """Say why there can be no test of differences that have a row for each seed."""
    if len(differences) < 2:
        return f"A test needs two seeds with all their scores, and there are {len(differences)}."
    if np.ptp(differences, axis=0).max() <= _ROUNDING * size:
        return (
            "The differences are the same for every seed, so there is no variance to test against."
        )
    return ""


class Design:
    """One measure's scores: a row for each seed that has them all, and a column for each cell.

    `cells` has a column for each factor. `scores` has those too, with `seed` and `value`.
    """

    def __init__(self, cells: pd.DataFrame, scores: pd.DataFrame, seeds: int) -> None:
        factors = list(cells)
        numbered = cells.reset_index(drop=True).rename_axis(" cell").reset_index()
        wide = scores.merge(numbered, on=factors).pivot(
            index="seed", columns=" cell", values="value"
        )
        self._cells = numbered.loc[wide.columns, factors].reset_index(drop=True)
        self._values = wide[np.isfinite(wide).all(axis=1)].to_numpy(float)
        self._size = np.abs(self._values).max(initial=0)
        self._levels = {
            factor: levels for factor in factors if len(levels := list(cells[factor].unique())) > 1
        }
        notes = []
        if lacking := len(cells) - len(self._cells):
            notes.append(
                f"In {counted(lacking, 'cell')}, all networks diverged or lack this score."
            )
        if lost := seeds - len(self._values):
            notes.append(
                f"{lost} of {counted(seeds, 'seed')} left out of every cell, having diverged or "
                "given no finite score in one."
            )
        self._note = " ".join(notes)

    def _reason(self, obstacle: str) -> dict[str, object]:
        return {"n": len(self._values), "reason": f"{obstacle} {self._note}".strip()}

    def _contrast(self, factor: str, level: str, reference: str) -> dict[str, object]:
        """Pair the cells that differ in this factor alone, and average each seed's differences."""
        others = self._cells.drop(columns=factor).assign(**{" all": 0})
        own, first = (
            others[self._cells[factor] == each].reset_index(names=" cell")
            for each in (level, reference)
        )
        pairs = own.merge(first, on=list(others))
        if pairs.empty:
            return self._reason("No two cells with scores differ in this factor alone.")
        columns = (self._values[:, pairs[name]] for name in (" cell_x", " cell_y"))
        differences = np.subtract(*columns).mean(axis=1)
        mean = differences.mean() if len(differences) else np.nan
        if obstacle := _obstacle(differences, self._size):
            return {"difference": mean} | self._reason(obstacle)
        sample = DescrStatsW(differences)
        low, high = sample.tconfint_mean()
        found = {"difference": mean, "low": low, "high": high, "p": sample.ttest_mean()[1]}
        return found | self._reason("")

    def contrasts(self) -> pd.DataFrame:
        """Compare each level with its factor's first. Holm's correction covers them all."""
        rows = [
            {"factor": factor, "level": level, "reference": first}
            | self._contrast(factor, level, first)
            for factor, (first, *others) in self._levels.items()
            for level in others
        ]
        table = pd.DataFrame(rows, columns=CONTRASTS)
        if (tested := table.p.notna()).any():
            table.loc[tested, "p_holm"] = multipletests(table.p[tested], method="holm")[1]
        return table

    def _terms(self) -> Iterator[tuple[str, ...]]:
        for order in range(1, len(self._levels) + 1):
            yield from combinations(self._levels, order)

    def _test(self, term: Sequence[str]) -> dict[str, object]:
        """Test whether a term's orthonormal contrasts are all zero.

        That is the F of statsmodels' AnovaRM, whose own design matrix grows with the square of
        cells times seeds. `p_corrected` is Greenhouse and Geisser's, for unequal variances.
        """
        counts = [len(levels) for levels in self._levels.values()]
        if np.prod(counts) != len(self._cells):
            return self._reason("Some combinations of levels have no scores.")
        codes = [self._cells[name].map(levels.index) for name, levels in self._levels.items()]
        parts = [
            helmert(count) if name in term else np.full((1, count), count**-0.5)
            for name, count in zip(self._levels, counts, strict=True)
        ]
        weights = reduce(np.kron, parts)[:, np.ravel_multi_index(codes, counts)]
        contrasts, df = self._values @ weights.T, len(weights)
        if obstacle := _obstacle(contrasts, self._size):
            return {"df": df} | self._reason(obstacle)
        fit = OLS(contrasts.ravel(), np.tile(np.eye(df), (len(contrasts), 1)), hasconst=False).fit()
        spread = np.atleast_2d(np.cov(contrasts.T))
        epsilon = np.trace(spread) ** 2 / (df * np.square(spread).sum())
        corrected = stats.f.sf(fit.fvalue, epsilon * df, epsilon * fit.df_resid)
        found = {"F": fit.fvalue, "df": df, "df_error": fit.df_resid, "p": fit.f_pvalue}
        return found | {"p_corrected": corrected} | self._reason("")

    def anova(self) -> pd.DataFrame:
        """Give the repeated-measures analysis of variance, with seeds as subjects."""
        rows = [{"term": ":".join(term)} | self._test(term) for term in self._terms()]
        return pd.DataFrame(rows, columns=ANOVA)

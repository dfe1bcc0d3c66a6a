"""Contrasts between the levels of a grid's axes and of item factors, and their interactions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, permutations

import numpy as np
import pandas as pd

from srnlab.analysis.estimates import Estimate, Observations, Strata, Stratum, Weights
from srnlab.wording import counted

_TEST = ["difference", "low", "high", "p", "p_holm"]
CONTRASTS = ["factor", "level", "reference", *_TEST, "n", "reason", "by", "by_level"]
INTERACTIONS = ["factor", "level", "by", "by_level", *_TEST, "reference", "by_reference"]
INTERACTIONS += ["n", "reason"]
EACH_CELL = "each cell"  # in `by`, for an item factor's contrast within one cell of several axes


def holm(p: pd.Series) -> pd.Series:
    """Correct some tests for their number, by Holm's method. One that is missing stays so."""
    # statsmodels' multipletests collects garbage at each call, which takes far longer than this.
    ordered = p.dropna().astype(float).sort_values()
    corrected = ordered * np.arange(len(ordered), 0, -1)
    return corrected.cummax().clip(upper=1).reindex(p.index)


def _differences(
    terms: Mapping[Stratum, Weights], place: int, reference: str
) -> dict[Stratum, Weights]:
    """Take from each term the one that has `reference` at this place, and is otherwise the same."""
    found: dict[Stratum, Weights] = {}
    for stratum, weights in terms.items():
        partner = (*stratum[:place], reference, *stratum[place + 1 :])
        if partner != stratum and partner in terms:
            found[stratum] = {**weights, **{key: -each for key, each in terms[partner].items()}}
    return found


def _averages(terms: Mapping[Stratum, Weights], places: Sequence[int]) -> dict[Stratum, Weights]:
    """Average the terms that have the same levels at these places."""
    groups = defaultdict(list)
    for stratum, weights in terms.items():
        groups[tuple(stratum[place] for place in places)].append(weights)
    return {
        levels: {key: each / len(group) for weights in group for key, each in weights.items()}
        for levels, group in groups.items()
    }


def cell_name(levels: Mapping[str, str]) -> str:
    return ", ".join(f"{axis} {level}" for axis, level in levels.items())


class Comparison:
    """One measure across the `axes` of a grid, and across any further factors of its items.

    Each level is compared with the first of its factor that has scores. `note` goes into every
    row's `reason`.
    """

    def __init__(self, observations: Observations, axes: Sequence[str], note: str = "") -> None:
        self._axes, self._note = list(axes), note
        self._seeds = observations.values.shape[1]
        self._strata = cache(lambda factors: Strata(observations, factors))
        has_scores = np.isfinite(observations.values).sum(axis=1) >= min(2, self._seeds)
        self._levels = {}
        for factor, written in observations.levels.items():
            levels = [level for level in written.unique() if level]
            scored = set(written[has_scores])
            if len(levels) > 1:
                first = next((level for level in levels if level in scored), levels[0])
                self._levels[str(factor)] = [first, *(each for each in levels if each != first)]

    def _estimates(
        self, differenced: Sequence[str], kept: Sequence[str]
    ) -> dict[Stratum, Estimate]:
        """Take differences along some factors, and average over all but those that are `kept`."""
        of_items = [name for name in self._levels if name in kept and name not in self._axes]
        factors = (*self._axes, *of_items)
        strata = self._strata(factors)
        terms: dict[Stratum, Weights] = {stratum: {stratum: 1} for stratum in strata}
        for name in differenced:
            terms = _differences(terms, factors.index(name), self._levels[name][0])
        averages = _averages(terms, [factors.index(name) for name in kept])
        return {levels: strata.estimate(weights) for levels, weights in averages.items()}

    def _outcome(self, estimate: Estimate | None) -> dict[str, object]:
        if estimate is None:
            return {"n": 0, "reason": self._note or "No two cells differ in this factor alone."}
        reasons = [estimate.obstacle]
        if lost := self._seeds - estimate.n:
            reasons.append(
                f"{lost} of {counted(self._seeds, 'seed')} left out, for lack of a score in one of "
                "these cells."
            )
        reasons += [estimate.failures.sentence, self._note]
        return {
            "difference": estimate.mean,
            "low": estimate.low,
            "high": estimate.high,
            "p": estimate.p,
            "n": estimate.n,
            "reason": " ".join(filter(None, reasons)),
        }

    def _within_cells(self) -> Iterator[dict[str, object]]:
        """With fewer than two axes, the cells are the levels of one, which have their rows."""
        axes = [name for name in self._levels if name in self._axes]
        if len(axes) < 2:
            return
        for factor in [name for name in self._levels if name not in axes]:
            for (level, *cell), found in self._estimates([factor], [factor, *axes]).items():
                names = {"factor": factor, "level": level, "reference": self._levels[factor][0]}
                by_level = cell_name(dict(zip(axes, cell, strict=True)))
                yield {**names, "by": EACH_CELL, "by_level": by_level, **self._outcome(found)}

    def _contrasts(self) -> Iterator[dict[str, object]]:
        for factor, (first, *others) in self._levels.items():
            overall = self._estimates([factor], [factor])
            for level in others:
                names = {"factor": factor, "level": level, "reference": first}
                yield {**names, "by": "", "by_level": "", **self._outcome(overall.get((level,)))}
        for factor, by in permutations(self._levels, 2):
            for (level, by_level), found in self._estimates([factor], [factor, by]).items():
                names = {"factor": factor, "level": level, "reference": self._levels[factor][0]}
                yield {**names, "by": by, "by_level": by_level, **self._outcome(found)}

    def contrasts(self) -> pd.DataFrame:
        """Give the main effects, the contrasts within levels, and item factors' within cells.

        Holm's correction covers each of those three families.
        """
        rows = [*self._contrasts(), *self._within_cells()]
        table = pd.DataFrame(rows, columns=CONTRASTS).astype({"p": float})
        families = table.groupby([table["by"] == "", table["by"] == EACH_CELL])
        return table.assign(p_holm=families.p.transform(holm))

    def interactions(self) -> pd.DataFrame:
        """Give each contrast at a level of another factor, less that at the other's first level.

        That is the same number whichever factor is `by`. It is listed twice, and counted once.
        """
        rows = []
        for factor, by in combinations(self._levels, 2):
            references = {"reference": self._levels[factor][0], "by_reference": self._levels[by][0]}
            for (level, by_level), found in self._estimates([factor, by], [factor, by]).items():
                names = {"factor": factor, "level": level, "by": by, "by_level": by_level}
                rows.append({**names, **references, **self._outcome(found)})
        table = pd.DataFrame(rows, columns=INTERACTIONS)
        table["p_holm"] = holm(table.p)
        swap = {"factor": "by", "level": "by_level", "reference": "by_reference"}
        swap |= {second: first for first, second in swap.items()}
        return pd.concat([table, table.rename(columns=swap)], ignore_index=True)

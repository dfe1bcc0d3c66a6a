"""The effects in the minimal pairs of a table of stimuli, in one cell or in several."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from srnlab.analysis.estimates import Observations, Scale, Strata, Stratum
from srnlab.analysis.minimal_pairs import pairs_of
from srnlab.analysis.stimuli import as_text
from srnlab.analysis.subjects import labelled

NO_EFFECT = {"effect_bits": 0.0, "preferred": 0.5}
_KEYS = ["condition", "factor", "level"]
_TEST = ["measure", "mean", "low", "high", "p", "n", "items", "remark"]

Effects = Mapping[str, Observations]  # by measure


class ScoredTable(NamedTuple):
    """One cell's stimuli, with their surprisals as rows × seeds."""

    levels: Mapping[str, str]
    table: pd.DataFrame
    bits: np.ndarray
    unknown: np.ndarray  # marks the rows that this cell cannot score


def unscored_items(cells: Sequence[ScoredTable]) -> set[str]:
    return {item for cell in cells for item in as_text(cell.table["item"])[cell.unknown]}


def effects_of(cells: Sequence[ScoredTable], factors: Sequence[str]) -> Effects:
    """Give each pair's effect. All cells have the first one's references, and the same items."""
    conditions = list(as_text(cells[0].table.condition).unique())
    left_out = unscored_items(cells)
    described, item_names, differences = [], [], []
    for cell in cells:
        texts = cell.table.reindex(columns=["condition", *factors]).apply(as_text)
        names = as_text(cell.table["item"]).to_numpy()
        pairs = pairs_of(cell.table, conditions)
        pairs = pairs[~pd.Index(names[pairs.row]).isin(left_out)]
        item_names.append(names[pairs.row])
        described.append(labelled(texts.iloc[pairs.row], **cell.levels))
        with np.errstate(invalid="ignore"):  # both may be infinite
            differences.append(cell.bits[pairs.row] - cell.bits[pairs.reference])
    levels, bits = pd.concat(described, ignore_index=True), np.concatenate(differences)
    items = np.concatenate(item_names)
    preferred = np.where(np.isfinite(bits), bits > 0, np.nan)  # so a tie is not preferred
    return {
        "effect_bits": Observations(levels, bits, items),
        "preferred": Observations(levels, preferred, items, Scale.SHARE),
    }


def _by_condition(
    effects: Effects, axes: Sequence[str], factors: Sequence[str]
) -> Iterator[tuple[list[str], Stratum, dict[str, Strata]]]:
    """Go through each cell's conditions: over all items, and at each level of each factor."""
    if not effects:
        return
    for factor in ["", *factors]:
        columns = [*axes, "condition", factor] if factor else [*axes, "condition"]
        strata = {measure: Strata(each, columns) for measure, each in effects.items()}
        for stratum in strata["effect_bits"]:
            level = stratum[-1] if factor else ""
            yield [*stratum[: len(axes) + 1], factor, level], stratum, strata


def effects_by_seed(effects: Effects, axes: Sequence[str], factors: Sequence[str]) -> pd.DataFrame:
    """Give each seed's means. `factor` and `level` are empty for all items together."""
    rows = []
    for keys, stratum, strata in _by_condition(effects, axes, factors):
        items = strata["effect_bits"].item_count(stratum)
        means = zip(*(strata[measure].by_seed(stratum) for measure in NO_EFFECT), strict=True)
        for seed, (bits, preferred) in enumerate(means):
            if np.isfinite(bits):
                rows.append([*keys[: len(axes)], seed, *keys[len(axes) :], bits, preferred, items])
    return pd.DataFrame(rows, columns=[*axes, "seed", *_KEYS, *NO_EFFECT, "items"])


def effect_tests(effects: Effects, axes: Sequence[str], factors: Sequence[str]) -> pd.DataFrame:
    """Give each mean with its interval, and test it against no effect."""
    rows = []
    for keys, stratum, strata in _by_condition(effects, axes, factors):
        for measure, null in NO_EFFECT.items():
            found = strata[measure].estimate({stratum: 1}, null)
            test = [found.mean, found.low, found.high, found.p, found.n]
            items = strata[measure].item_count(stratum)
            rows.append([*keys, measure, *test, items, found.failures.sentence])
    return pd.DataFrame(rows, columns=[*axes, *_KEYS, *_TEST])

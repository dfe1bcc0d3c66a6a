"""Do script words become more sensitive to their position than generic words do?"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from srnlab.analysis.answers import NO, UNDECIDED, YES, CannotTellError, interval, overall
from srnlab.engine.network import Network
from srnlab.grids.answering import (
    NEGATIVE,
    POSITIVE,
    TRAINED,
    UNTRAINED,
    trained_cells,
    write_answer,
)
from srnlab.grids.cells import Cell
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kinds.harris_elman.evaluation import Items
from srnlab.kinds.harris_elman.predictions.variants import IDLE, TELLING, variant_items
from srnlab.kinds.harris_elman.settings import VariantTraining
from srnlab.kinds.harris_elman.training import untrained_network

GENERIC = ("a", "the", "to", "if", "asked", "wanted", "liked")
SMALLEST_GAIN = 0.05  # that would matter, as a share of the distance between any two states
_CASES = {"paper": TRAINED, "marked": POSITIVE, "unmarked": NEGATIVE}
_OTHER_SEEDS = 1_000_000  # from which the untrained control's networks are drawn


def sensitivity(states: np.ndarray, items: pd.DataFrame, words: Sequence[str]) -> float:
    """Compare the distance between a word's mean states in its slots with that between any two."""
    between_all = np.sqrt(2 * states.var(axis=0).sum())
    distances = []
    for _, own in items[items.word.isin(words)].groupby("word"):
        means = [states[slot.index].mean(axis=0) for _, slot in own.groupby("slot")]
        if len(means) > 1:
            distances.append(np.sqrt(np.mean(pdist(means) ** 2)))
    return float(np.mean(distances) / between_all)


def measure(network: Network, items: Items, seed: int) -> np.ndarray:
    """Give the sensitivity of the script words and of the generic ones, or of their stand-ins."""
    table = items.table
    kinds = [list(table.word[table.group == "fillers"].unique()), GENERIC]
    if TELLING[0] in items.words:
        kinds = [TELLING, IDLE]
    states = network.step(items.run(network, seed).hidden, items.units)
    return np.array([sensitivity(states, table, words) for words in kinds])


def _without_site_effect(own: pd.DataFrame) -> pd.Series:
    """Take out what the controls' swap of sites adds to even seeds and takes from odd ones.

    That is part of their design, and no noise. It costs one degree of freedom.
    """
    by_sites = own.advantage.groupby(own.seed % 2)
    residuals = own.advantage - by_sites.transform("mean")
    return by_sites.mean().mean() + residuals * np.sqrt((len(own) - 1) / max(len(own) - 2, 1))


def rule(scores: pd.DataFrame, case: str) -> tuple[str, str]:
    """Ask whether training adds more sensitivity to script words than to generic ones."""
    answers, evidence = [], []
    for system, own in scores[scores.case == case].groupby("system", sort=False):
        is_swapped = case in (POSITIVE, NEGATIVE)
        gain = interval(_without_site_effect(own) if is_swapped else own.advantage, str(system))
        answers.append(NO if gain.high < SMALLEST_GAIN else YES if gain.low > 0 else UNDECIDED)
        evidence.append(
            f"Under “{system}”, script words end at {own.script.mean():.2f} and generic ones at "
            f"{own.generic.mean():.2f}; less their start, script words lead by {gain}."
        )
    if not answers:
        raise CannotTellError("There are no usable networks.")
    return overall(answers), " ".join([*evidence, f"A lead counts from {SMALLEST_GAIN}."])


def run(files: Files, cells: list[Cell[VariantTraining]]) -> None:
    rows = []
    for cell in trained_cells(files, cells):
        system, case = " ".join(cell.levels.values()), _CASES.get(cell.settings.variant, TRAINED)
        for seed, network in cell.networks.items():
            items = Items(variant_items(cell.settings.variant, seed))
            start, other = (
                untrained_network(cell.settings, items.words, n)
                for n in (seed, seed + _OTHER_SEEDS)
            )
            before = measure(start, items, seed)
            rows.append((case, system, seed, *measure(network, items, seed), *before))
            if case == TRAINED:
                rows.append((UNTRAINED, system, seed, *measure(other, items, seed), *before))
    scores = pd.DataFrame(
        rows,
        columns=["case", "system", "seed", "script", "generic", "script_before", "generic_before"],
    )
    scores["advantage"] = scores.eval("script - script_before - generic + generic_before")
    write_tables(files, {"scores": scores})
    write_answer(files, "Do script words become sensitive to position?", partial(rule, scores))

"""The job that judges the claims of one entry."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from srnlab.analysis.estimates import Observations, Strata
from srnlab.analysis.intervals import wilson_interval
from srnlab.corpora.claims.checks import NEEDS_A_NUMBER, TAKES_NO_VALUE
from srnlab.corpora.claims.settings import ClaimSettings
from srnlab.corpora.experiments.design import Member
from srnlab.corpora.experiments.scores import Scores, read_scores
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.verdicts import INCONCLUSIVE, Claim, Judgement, claim_tables, judged

_NO_EPOCHS = (
    "epochs have no mean where a network ran out of them, or all diverged. Judge `converged`, "
    "or raise `max_epochs`"
)


def _cell_name(levels: Mapping[str, str]) -> str:
    return ", ".join(f"{axis} {level}" for axis, level in levels.items())


def _definition(claim: ClaimSettings, functions: Mapping[str, str]) -> str:
    text = f"Each network's {claim.measure}"
    if claim.measure in functions:
        text += f", from {functions[claim.measure]}"
    if claim.cell:
        text += f", with {_cell_name(claim.cell)}"
    if claim.versus:
        text += f", less that of the same seed with {_cell_name(claim.versus)}"
    return f"{text}. Source: {claim.where.rstrip('.')}." if claim.where else f"{text}."


def _judgement(place: str, claim: ClaimSettings, scores: Scores) -> Judgement:
    """A difference is paired by seed, and stimuli count as a sample, as in `contrasts.csv`."""
    judge = partial(
        judged, name="trained", above=claim.above, below=claim.below, published=claim.published
    )
    nothing = Observations(pd.DataFrame(columns=list(claim.cell)), np.zeros((0, 1)))
    observations = scores.measures.get(claim.measure, nothing)
    strata = Strata(observations, list(claim.cell))
    weights = {tuple(claim.cell.values()): 1}
    if claim.versus:
        weights[tuple(claim.versus.values())] = -1
    if not set(weights) <= set(strata):
        judgement = judge(pd.Series(dtype=float))
        return replace(judgement, reason=_NO_EPOCHS) if claim.measure == "epochs" else judgement
    by_seed = pd.Series(sum(sign * strata.by_seed(cell) for cell, sign in weights.items())).dropna()
    if not claim.numbers and not by_seed.isin([0, 1]).all():
        raise InputError(f"{place}: {claim.measure} {NEEDS_A_NUMBER}")
    if claim.measure in scores.yes_or_no and not claim.versus:
        if claim.published is not None:
            raise InputError(f"{place}: {claim.measure} {TAKES_NO_VALUE}")
        by_seed = by_seed.astype(bool)
    over_items, is_share = None, claim.measure in scores.shares and not claim.versus
    if observations.items is not None and claim.published is None:
        estimate = strata.estimate(weights)
        if not estimate.obstacle:
            over_items = estimate.low, estimate.high
        elif is_share and estimate.mean in (0, 1):  # all agree, but the items are still a sample
            items = min(map(strata.item_count, weights))
            over_items = wilson_interval(int(estimate.mean) * items, items)[1:]
    judgement = judge(by_seed, is_share=is_share, interval=over_items)
    if observations.items is not None and min(map(strata.item_count, weights)) < 2:
        return replace(judgement, verdict=INCONCLUSIVE, reason="a verdict needs two items")
    return judgement


def run(
    files: Files,
    experiment: str,
    claims: dict[str, ClaimSettings],
    functions: dict[str, str],
    fitted: list[str],
    cells: list[Member],
    factors: list[str],
    seeds: int,
) -> None:
    scores = read_scores(files, cells, factors, seeds)
    rows = []
    for name, claim in claims.items():
        judgement = _judgement(f"corpora.{experiment}.claims.{name}", claim, scores)
        definition = _definition(claim, functions)
        rows.append(Claim(name, claim.says, definition, ("scores.csv",), judgement))
    write_tables(files, claim_tables(rows, "corpora", experiment, fitted))

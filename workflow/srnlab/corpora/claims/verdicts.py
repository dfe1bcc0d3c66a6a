"""The job that judges the claims of one entry."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from srnlab.analysis.contrasts import cell_name
from srnlab.analysis.effects import NO_EFFECT
from srnlab.analysis.estimates import Observations, Scale, Strata, Weights
from srnlab.analysis.failures import Failures, count_failures, total_failures
from srnlab.analysis.intervals import could_be_shares
from srnlab.config.calls import Definition
from srnlab.corpora.claims.checks import TAKES_NO_CURVE, misfit
from srnlab.corpora.claims.rules import clip_interval, judge_published, judge_side
from srnlab.corpora.claims.settings import ClaimSettings
from srnlab.corpora.experiments.design import Member
from srnlab.corpora.experiments.scores import Scores, are_yes_or_no, read_scores
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.verdicts import (
    INCONCLUSIVE,
    MIN_NETWORKS,
    Claim,
    Judgement,
    add_remark,
    claim_tables,
    pattern,
)
from srnlab.wording import counted

_GROUP = "trained"
_NO_EPOCHS = (
    "epochs have no mean where a network ran out of them, or all diverged. Judge `converged`, "
    "or raise `max_epochs`"
)


def _definition(claim: ClaimSettings, functions: Mapping[str, Definition]) -> str:
    text = f"Each network's {claim.measure}"
    if function := functions.get(claim.measure):
        if function.sentence:
            text = f"{function.sentence} This is each network's {claim.measure}"
        text += f", from {function.name}"
    if claim.measure in NO_EFFECT:
        text += ", pooled over all items and conditions"
    if claim.cell:
        text += f", with {cell_name(claim.cell)}"
    if claim.versus:
        text += f", less that of the same seed with {cell_name(claim.versus)}"
    return f"{text}. Source: {claim.where.rstrip('.')}." if claim.where else f"{text}."


def _weights(claim: ClaimSettings) -> Weights:
    weights = {tuple(claim.cell.values()): 1}
    if claim.versus:
        weights[tuple(claim.versus.values())] = -1
    return weights


def _by_rule(
    claim: ClaimSettings,
    by_seed: pd.Series,
    scale: Scale = Scale.NUMBER,
    interval: tuple[float, float] | None = None,
) -> Judgement:
    groups = {_GROUP: by_seed}
    is_difference = bool(claim.versus)
    if claim.printed is not None:
        is_paired_yes_or_no = is_difference and scale is Scale.YES_OR_NO
        judgement = judge_published(groups, claim.printed, is_paired_yes_or_no=is_paired_yes_or_no)
    elif claim.numbers:
        [(side, threshold)] = claim.numbers.items()
        judgement = judge_side(
            groups, float(threshold), side, interval=interval, is_difference=is_difference
        )
    else:
        judgement = pattern(groups)
    if scale is Scale.NUMBER:
        return judgement
    return clip_interval(judgement, -1 if is_difference else 0, 1)


def _over_items(
    claim: ClaimSettings, by_seed: pd.Series, strata: Strata, weights: Weights
) -> Judgement:
    """Stimuli count as a sample, as in `contrasts.csv`."""
    estimate = strata.estimate(weights)
    judgement = _by_rule(claim, by_seed, interval=(estimate.low, estimate.high))
    if len(by_seed) < MIN_NETWORKS:
        return judgement
    if estimate.obstacle:
        return replace(
            judgement, verdict=INCONCLUSIVE, reason=estimate.obstacle.lower().rstrip(".")
        )
    items = counted(min(map(strata.item_count, weights)), "item")
    return replace(judgement, reason=f"over seeds and {items}, {judgement.reason}")


def judge_claim(
    claim: ClaimSettings, observations: Observations, is_yes_or_no: bool = False
) -> Judgement:
    """Judge a claim by its measure's scores. A difference is paired by seed."""
    strata = Strata(observations, list(claim.cell))
    weights = _weights(claim)
    if not set(weights) <= set(strata):
        return _by_rule(claim, pd.Series(dtype=float))
    by_seed = pd.Series(strata.weighted_by_seed(weights)).dropna()
    if is_yes_or_no and not claim.versus:
        by_seed = by_seed.astype(bool)
    for score in by_seed.unique().tolist():
        if problem := misfit(claim, score):
            raise InputError(f"{claim.measure} {problem}")
    if observations.items is not None and claim.published is None:
        return _over_items(claim, by_seed, strata, weights)
    interval = None
    if observations.scale is Scale.YES_OR_NO and claim.versus:
        estimate = strata.estimate(weights)
        interval = (estimate.low, estimate.high)
    return _by_rule(claim, by_seed, observations.scale, interval)


def judge_scores(claim: ClaimSettings, scores: Sequence[float | None]) -> Judgement:
    """Judge a claim by one score for each network, as if a user's measure had given them."""
    given = [score for score in scores if score is not None]
    values = np.array([scores], float)
    scale = Scale.SHARE if could_be_shares(values) else Scale.NUMBER
    observations = Observations(pd.DataFrame(index=[0]), values, scale=scale)
    judgement = judge_claim(claim, observations, are_yes_or_no(scores))
    return add_remark(judgement, Failures(len(scores), len(given)).phrase)


def _judgement(claim: ClaimSettings, scores: Scores, cells: list[Member]) -> Judgement:
    """Judge a claim, and say what is amiss with the networks or the test that it rests on."""
    if claim.measure in scores.curves:
        raise InputError(f"{claim.measure} {TAKES_NO_CURVE}")
    numbers = [n for n, cell in enumerate(cells) if cell.levels in (claim.cell, claim.versus)]
    if observations := scores.measures.get(claim.measure):
        judgement = judge_claim(claim, observations, claim.measure in scores.yes_or_no)
        failures = observations.failures_in(_weights(claim))
    else:
        judgement = _by_rule(claim, pd.Series(dtype=float))
        failures = total_failures(count_failures(scores.trainings[n], 0) for n in numbers)
    if claim.measure == "epochs" and not judgement.n:
        judgement = replace(judgement, reason=_NO_EPOCHS)
    judgement = add_remark(judgement, failures.phrase)
    if claim.measure in ("test_bits", "test_accuracy"):
        for warning in dict.fromkeys(cells[n].test_overlap for n in numbers):
            judgement = add_remark(judgement, warning.rstrip("."))
    return judgement


def run(
    files: Files,
    experiment: str,
    claims: dict[str, ClaimSettings],
    functions: dict[str, Definition],
    fitted: list[str],
    cells: list[Member],
    factors: list[str],
    seeds: int,
) -> None:
    scores = read_scores(files, cells, factors, seeds)
    rows = []
    for name, claim in claims.items():
        try:
            judgement = _judgement(claim, scores, cells)
        except InputError as error:
            raise InputError(f"corpora.{experiment}.claims.{name}: {error}") from None
        definition = _definition(claim, functions)
        rows.append(Claim(name, claim.says, definition, ("scores.csv",), judgement))
    write_tables(files, claim_tables(rows, "corpora", experiment, fitted))

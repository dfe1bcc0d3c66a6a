"""Gathering an experiment's scores, as one array of cells or pairs × seeds for each measure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from srnlab.analysis.effects import ScoredTable, effects_of
from srnlab.analysis.estimates import Observations, Scale, Strata
from srnlab.analysis.failures import count_failures
from srnlab.analysis.intervals import could_be_shares, is_mixture
from srnlab.corpora.experiments.design import MEASURES, SHARES, Member
from srnlab.corpora.user_code.record import MeasuredBlock
from srnlab.engine.history import CAPPED, CONVERGED, DIVERGED
from srnlab.jobs.files import Files
from srnlab.store.tables import read_table


def _scale(measure: str, values: np.ndarray) -> Scale:
    """A user's measure counts as a share if all its scores lie from 0 to 1."""
    is_share = measure in SHARES if measure in MEASURES else could_be_shares(values)
    if not is_share:
        return Scale.NUMBER
    is_binary = np.isin(values[np.isfinite(values)], [0, 1]).all()
    if measure == "converged" or (is_binary and any(map(is_mixture, values))):
        return Scale.YES_OR_NO
    return Scale.SHARE


def _cell_scores(
    cell: Member, training: pd.DataFrame, by_split: pd.DataFrame, any_target: bool
) -> Iterator[tuple[str, pd.Series]]:
    """Give each measure by seed. Where a network was capped, epochs say nothing of learning."""
    ended = training.set_index("seed")
    if cell.has_target:
        yield "converged", ended.status == CONVERGED
    if cell.has_target == any_target and not (ended.status == CAPPED).any():
        yield "epochs", ended.epochs[ended.status != DIVERGED]
    score = "bits" if cell.is_text else "accuracy"
    for split, rows in by_split.groupby("split", sort=False):
        yield f"{split}_{score}", rows.set_index("seed")[score]


def network_scores(
    cells: Sequence[Member],
    trainings: Sequence[pd.DataFrame],
    by_splits: Sequence[pd.DataFrame],
    seeds: int,
) -> dict[str, Observations]:
    """Give the measures of which a network has one value."""
    any_target = any(cell.has_target for cell in cells)
    values: dict[str, np.ndarray] = {}
    for number, cell in enumerate(cells):
        for measure, by_seed in _cell_scores(
            cell, trainings[number], by_splits[number], any_target
        ):
            if measure not in values:
                values[measure] = np.full((len(cells), seeds), np.nan)
            values[measure][number, by_seed.index] = by_seed
    levels = pd.DataFrame([cell.levels for cell in cells])
    return {
        measure: Observations(levels, by_cell, scale=_scale(measure, by_cell))
        for measure, by_cell in values.items()
    }


def scored_tables(files: Files, cells: Sequence[Member], seeds: int) -> list[ScoredTable]:
    """Read the surprisals of each cell that has stimuli."""
    members = [cell for cell in cells if cell.stimulus_columns]
    blocks, found = files.inputs("stimulus_scores"), []
    for number, (cell, path) in enumerate(zip(members, files.inputs("stimuli"), strict=True)):
        table = read_table(path)
        bits, unknown = np.full((len(table), seeds), np.nan), np.zeros(len(table), bool)
        for block in map(read_table, blocks[number :: len(members)]):
            scores = block[block.seed < seeds]
            bits[scores.row, scores.seed] = scores.bits
            unknown[scores.row] = scores.unknown
        found.append(ScoredTable(cell.levels, table, bits, unknown))
    return found


def _users_scores(files: Files, cells: int, seeds: int) -> tuple[dict[str, np.ndarray], set[str]]:
    """Give the user's own measures, and the names of those that give numbers, not yes or no."""
    values: dict[str, np.ndarray] = {}
    numeric = set()
    for number, path in enumerate(files.inputs("users_scores")):  # block by block, cell by cell
        for measure, by_seed in MeasuredBlock.read(path).scores.items():
            if measure not in values:
                values[measure] = np.full((cells, seeds), np.nan)
            scored = {seed: score for seed, score in by_seed.items() if score is not None}
            values[measure][number % cells, list(scored)] = list(scored.values())
            if not all(isinstance(score, bool) for score in scored.values()):
                numeric.add(measure)
    return values, numeric | {name for name in values if np.isnan(values[name]).all()}


@dataclass(frozen=True)
class Scores:
    """Every measure of an experiment, with the tables that they came from."""

    measures: dict[str, Observations]
    yes_or_no: set[str]  # the measures that give True or False, and not numbers
    trainings: list[pd.DataFrame]
    stimuli: list[ScoredTable]


def _with_failures(
    observations: Observations, cells: Sequence[Member], trainings: Sequence[pd.DataFrame]
) -> Observations:
    strata = Strata(observations, list(cells[0].levels))
    scored = {cell: int(np.isfinite(strata.by_seed(cell)).sum()) for cell in strata}
    failures = {}
    for cell, training in zip(cells, trainings, strict=True):
        levels = tuple(cell.levels[axis] for axis in cells[0].levels)
        failures[levels] = count_failures(training, scored.get(levels, 0))
    return replace(observations, failures=failures)


def read_scores(files: Files, cells: Sequence[Member], factors: list[str], seeds: int) -> Scores:
    trainings = [read_table(path) for path in files.inputs("training")]
    by_splits = [read_table(path) for path in files.inputs("by_split")]
    measures = network_scores(cells, trainings, by_splits, seeds)
    if stimuli := scored_tables(files, cells, seeds):
        measures |= effects_of(stimuli, factors)
    levels = pd.DataFrame([cell.levels for cell in cells])
    users, numeric = _users_scores(files, len(cells), seeds)
    for name, values in users.items():
        scale = _scale(name, values) if name in numeric else Scale.YES_OR_NO
        measures[name] = Observations(levels, values, scale=scale)
    measures = {name: _with_failures(each, cells, trainings) for name, each in measures.items()}
    return Scores(measures, {"converged", *(users.keys() - numeric)}, trainings, stimuli)

"""Gathering an experiment's scores, as one array of cells or pairs × seeds for each measure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from srnlab.analysis.effects import ScoredTable, effects_of
from srnlab.analysis.estimates import Observations, Scale, Strata
from srnlab.analysis.failures import count_failures
from srnlab.analysis.intervals import could_be_shares, is_mixture
from srnlab.corpora.experiments.design import MEASURES, SHARES, Member
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.corpora.user_code.record import Curve, MeasuredBlock, Score
from srnlab.engine.history import CAPPED, CONVERGED, DIVERGED
from srnlab.errors import InputError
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


def measured_blocks(files: Files) -> list[MeasuredBlock]:
    """Read what the user's own measures gave: block by block, and within a block cell by cell."""
    return [MeasuredBlock.read(path) for path in files.inputs("users_scores")]


def users_scores(blocks: Sequence[MeasuredBlock], cells: int) -> dict[str, list[dict[int, Score]]]:
    """Give, for each of the user's own measures, each cell's scores by seed."""
    scores: dict[str, list[dict[int, Score]]] = {}
    for number, block in enumerate(blocks):
        for measure, by_seed in block.scores.items():
            scores.setdefault(measure, [{} for _ in range(cells)])[number % cells] |= by_seed
    return scores


def failed_in_measures(blocks: Sequence[MeasuredBlock], cells: int) -> dict[str, list[int]]:
    """Count, for each measure and cell, the networks that failed as the measure trained them."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * cells)
    for number, block in enumerate(blocks):
        for measure, count in block.failed.items():
            counts[measure][number % cells] += count
    return counts


def types_among(by_cell: list[dict[int, Score]]) -> set[type]:
    return {type(score) for by_seed in by_cell for score in by_seed.values() if score is not None}


def are_yes_or_no(scores: Iterable[object]) -> bool:
    """Tell whether all that were given are True or False. Among numbers, those are refused."""
    given = [score for score in scores if score is not None]
    numbers = [score for score in given if not isinstance(score, bool | np.bool_)]
    other_numbers = [number for number in numbers if number not in (0, 1)]
    if other_numbers and len(numbers) < len(given):  # as `learned and epochs` gives them
        raise InputError(
            f"some networks got True or False, and others a number like {other_numbers[0]:g}. "
            "Give None for a network that should be left out, or else give a number for each."
        )
    return bool(given) and not numbers


def _as_array(by_cell: list[dict[int, Score]], seeds: int) -> np.ndarray:
    return np.array([[by_seed.get(seed) for seed in range(seeds)] for by_seed in by_cell], float)


@dataclass(frozen=True)
class Scores:
    """Every measure of an experiment, with the tables that they came from."""

    measures: dict[str, Observations]
    yes_or_no: set[str]  # the measures that give True or False, and not numbers
    curves: set[str]  # the user's measures that give curves, and so are not among these
    trainings: list[pd.DataFrame]
    stimuli: list[ScoredTable]


def _with_failures(
    observations: Observations,
    cells: Sequence[Member],
    trainings: Sequence[pd.DataFrame],
    failed_in_measure: Sequence[int],
) -> Observations:
    strata = Strata(observations, list(cells[0].levels))
    scored = {cell: int(np.isfinite(strata.by_seed(cell)).sum()) for cell in strata}
    failures = {}
    for cell, training, failed in zip(cells, trainings, failed_in_measure, strict=True):
        levels = tuple(cell.levels[axis] for axis in cells[0].levels)
        failures[levels] = count_failures(training, scored.get(levels, 0), failed)
    return replace(observations, failures=failures)


def read_scores(files: Files, cells: Sequence[Member], factors: list[str], seeds: int) -> Scores:
    trainings = [read_table(path) for path in files.inputs("training")]
    by_splits = [read_table(path) for path in files.inputs("by_split")]
    measures = network_scores(cells, trainings, by_splits, seeds)
    if stimuli := scored_tables(files, cells, seeds):
        measures |= effects_of(stimuli, factors)
    levels = pd.DataFrame([cell.levels for cell in cells])
    yes_or_no, curves = {"converged"}, set()
    blocks = measured_blocks(files)
    for name, by_cell in users_scores(blocks, len(cells)).items():
        if Curve in types_among(by_cell):
            curves.add(name)
            continue
        values = _as_array(by_cell, seeds)
        with blaming(cells[0].entry, f"measures.{name}"):
            if are_yes_or_no(score for by_seed in by_cell for score in by_seed.values()):
                yes_or_no.add(name)
        scale = Scale.YES_OR_NO if name in yes_or_no else _scale(name, values)
        measures[name] = Observations(levels, values, scale=scale)
    failed = failed_in_measures(blocks, len(cells))
    measures = {
        name: _with_failures(each, cells, trainings, failed[name])
        for name, each in measures.items()
    }
    return Scores(measures, yes_or_no, curves, trainings, stimuli)

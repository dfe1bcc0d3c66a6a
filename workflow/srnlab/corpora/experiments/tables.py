"""The job that joins an experiment's cells into tidy tables, and tests what differs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from srnlab.analysis.anova import ANOVA, anova
from srnlab.analysis.contrasts import CONTRASTS, INTERACTIONS, Comparison
from srnlab.analysis.effects import (
    NO_EFFECT,
    ScoredTable,
    effect_tests,
    effects_by_seed,
    unscored_items,
)
from srnlab.analysis.estimates import Observations, Strata
from srnlab.analysis.minimal_pairs import compared_conditions, pairs_of
from srnlab.analysis.stimuli import COLUMNS
from srnlab.analysis.subjects import labelled
from srnlab.corpora.experiments.design import Member
from srnlab.corpora.experiments.scores import read_scores
from srnlab.engine.history import CAPPED, CONVERGED, DIVERGED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.store.tables import read_table, write_csv
from srnlab.wording import counted, joined

_SEEDS_DRAWN, _EPOCHS_DRAWN = 10, 150
_ROWS_AT_ONCE = 200_000


def _thinned(curves: pd.DataFrame) -> pd.DataFrame:
    shown = curves[curves.seed < _SEEDS_DRAWN]
    last = shown.groupby("seed").epoch.transform("max")
    is_kept = ((shown.epoch - 1) % (last // _EPOCHS_DRAWN + 1) == 0) | (shown.epoch == last)
    return shown.loc[is_kept, ["seed", "epoch", "loss"]]


def _write_stimuli(path: Path, scored: Sequence[ScoredTable], axes: list[str]) -> None:
    """Write every score of every stimulus, a few seeds at a time to save memory."""
    columns = list(dict.fromkeys([*COLUMNS, *(name for cell in scored for name in cell.table)]))
    header = [*axes, "seed", *columns, "bits", "unknown"]
    with path.open("wb") as file:
        write_csv(pd.DataFrame(columns=header), file)
        for cell in scored:
            table = labelled(cell.table.reindex(columns=columns, fill_value=""), **cell.levels)
            table["unknown"] = cell.unknown
            seeds = np.flatnonzero(~np.isnan(cell.bits).all(axis=0))
            at_once = max(1, _ROWS_AT_ONCE // len(table))
            for first in range(0, len(seeds), at_once):
                some = seeds[first : first + at_once]
                rows = pd.DataFrame({"seed": some}).merge(table, how="cross")
                rows["bits"] = cell.bits[:, some].T.ravel()
                write_csv(rows[header], file, has_header=False)


def _cells(cells: Sequence[Member], trainings: Sequence[pd.DataFrame]) -> pd.DataFrame:
    rows = []
    for cell, training in zip(cells, trainings, strict=True):
        counts = {name: (training.status == name).sum() for name in (DIVERGED, CONVERGED, CAPPED)}
        counts["collapsed"] = training.collapsed.sum()
        rows.append({"study": f"corpora/{cell.study}", **cell.levels, **counts, **cell.varied})
    return pd.DataFrame(rows)


def score_tables(
    measures: Mapping[str, Observations], axes: Sequence[str]
) -> dict[str, pd.DataFrame]:
    """Give each network's scores, and each cell's means with their intervals."""
    scores, means = [], []
    for measure, observations in measures.items():
        strata = Strata(observations, axes)
        for cell in strata:
            values = strata.by_seed(cell)
            scores += [[*cell, s, measure, values[s]] for s in np.flatnonzero(np.isfinite(values))]
            found = strata.estimate({cell: 1})
            failures = found.failures.sentence, found.failures.failed_in_measure
            means.append([*cell, measure, found.mean, found.low, found.high, found.n, *failures])
    return {
        "scores": pd.DataFrame(scores, columns=[*axes, "seed", "measure", "value"]),
        "scores_summary": pd.DataFrame(
            means,
            columns=[*axes, "measure", "mean", "low", "high", "n", "remark", "failed_in_measure"],
        ),
    }


def _without_idle_condition(observations: Observations, axes: Sequence[str]) -> Observations:
    """Keep `condition` as a factor unless another, like `number` in a 2×2 design, says the same."""
    levels = observations.levels
    for name in levels.columns.difference([*axes, "condition"]) if "condition" in levels else ():
        combinations = len(levels[[name, "condition"]].drop_duplicates())
        if combinations == levels[name].nunique() == levels["condition"].nunique():
            return replace(observations, levels=levels.drop(columns="condition"))
    return observations


def _share_some_items(observations: Observations, axes: Sequence[str]) -> bool:
    """Tell whether the cells' items are neither the same nor wholly different."""
    by_cell = defaultdict(set)
    cells = observations.levels[list(axes)].to_numpy(object)
    for cell, item in zip(cells, np.asarray(observations.items), strict=True):
        by_cell[tuple(cell)].add(item)
    sets = {frozenset(items) for items in by_cell.values()}
    return sum(map(len, sets)) > len(frozenset().union(*sets))


def statistics(
    measures: Mapping[str, Observations], levels: pd.DataFrame, items_left_out: int = 0
) -> dict[str, pd.DataFrame]:
    """Test every measure. `levels` has a row for each cell, and a column for each axis."""
    axes = list(levels)
    columns = {"contrasts": CONTRASTS, "interactions": INTERACTIONS, "anova": ANOVA}
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in columns}
    for measure, observations in measures.items():
        strata, notes = Strata(observations, axes), []
        if lacking := len(levels) - len(list(strata)):
            cause = "all networks diverged or lack this score"
            if measure == "epochs" and "converged" in measures:
                cause = "epochs are not compared: some networks never reached a target accuracy"
            notes.append(f"In {counted(lacking, 'cell')}, {cause}.")
        if items_left_out and observations.items is not None:
            notes.append(f"{counted(items_left_out, 'item')} left out, for unknown symbols.")
        if observations.items is not None and _share_some_items(observations, axes):
            notes.append("The cells share only some of their items, and each mean is over its own.")
        note = " ".join(notes)
        comparison = Comparison(_without_idle_condition(observations, axes), axes, note)
        found = {"contrasts": comparison.contrasts(), "interactions": comparison.interactions()}
        cells = list(strata)
        if cells and observations.items is None:  # it would ignore that items are a sample too
            values = np.array([strata.by_seed(cell) for cell in cells])
            note = f"{observations.failures_in(cells).sentence} {note}".strip()
            found["anova"] = anova(pd.DataFrame(cells, columns=axes), values, note)
        for name, table in found.items():
            if len(table):
                parts[name].append(labelled(table, measure=measure))
    return {
        name: pd.concat(tables or [pd.DataFrame(columns=["measure", *columns[name]])])
        for name, tables in parts.items()
    }


def _with_reference(table: pd.DataFrame, references: pd.DataFrame) -> pd.DataFrame:
    """Name, in each row, the condition that its `condition` is set against."""
    names = references.groupby("condition").reference.agg(lambda found: joined(found, "or"))
    return table.assign(reference=table.condition.map(names))


def run(files: Files, cells: list[Member], factors: list[str], seeds: int) -> None:
    levels = pd.DataFrame([cell.levels for cell in cells])
    axes = list(levels)
    scores = read_scores(files, cells, factors, seeds)
    measures, scored = scores.measures, scores.stimuli
    curves = [
        labelled(_thinned(read_table(path)), **cell.levels)
        for cell, path in zip(cells, files.inputs("curves"), strict=True)
    ]
    _write_stimuli(files.output("stimuli"), scored, axes)
    effects = {name: each for name, each in measures.items() if name in NO_EFFECT}
    pairs = compared_conditions(scored[0].table, pairs_of(scored[0].table)) if scored else []
    references = pd.DataFrame(pairs, columns=["condition", "reference"])
    made = {
        "cells": _cells(cells, scores.trainings),
        "references": references,
        "effects": _with_reference(effects_by_seed(effects, axes, factors), references),
        "effect_tests": _with_reference(effect_tests(effects, axes, factors), references),
        "compared_curves": pd.concat(curves),
        **score_tables(measures, axes),
        **statistics(measures, levels, len(unscored_items(scored))),
    }
    write_tables(files, made)

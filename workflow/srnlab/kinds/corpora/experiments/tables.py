"""The job that joins an experiment's cells into tidy tables, and tests what differs."""

from collections.abc import Iterator
from typing import BinaryIO

import pandas as pd

from srnlab.analysis.factorial import ANOVA, CONTRASTS, Design
from srnlab.analysis.intervals import summarise
from srnlab.analysis.stimuli import (
    COLUMNS,
    EFFECT_COLUMNS,
    EFFECTS,
    effects,
    factors_of,
    with_items,
)
from srnlab.analysis.subjects import labelled
from srnlab.engine.history import DIVERGED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kinds.corpora.experiments.design import MEASURES, Member
from srnlab.store.tables import read_table, write_csv

_SEEDS_DRAWN, _EPOCHS_DRAWN = 10, 150
_ROWS_AT_ONCE = 200_000


def _scores(training: pd.DataFrame, by_split: pd.DataFrame, score: str) -> pd.DataFrame:
    """Give the epochs and each split's score. A diverged network has neither."""
    epochs = training[training.status != DIVERGED].assign(measure="epochs")
    splits = by_split.assign(measure=by_split.split.astype(str) + f"_{score}")
    parts = [epochs.assign(value=epochs.epochs), splits.assign(value=splits[score])]
    return pd.concat([part[["seed", "measure", "value"]] for part in parts])


def _thinned(curves: pd.DataFrame) -> pd.DataFrame:
    shown = curves[curves.seed < _SEEDS_DRAWN]
    last = shown.groupby("seed").epoch.transform("max")
    is_kept = ((shown.epoch - 1) % (last // _EPOCHS_DRAWN + 1) == 0) | (shown.epoch == last)
    return shown.loc[is_kept, ["seed", "epoch", "loss"]]


def _stimulus_rows(
    table: pd.DataFrame, blocks: Iterator[pd.DataFrame], seeds: int
) -> Iterator[pd.DataFrame]:
    """Give a few seeds' rows at a time, since all of them need not fit in memory."""
    for block in blocks:
        kept = block[block.seed < seeds]
        for _, own in kept.groupby(kept.seed // max(1, _ROWS_AT_ONCE // len(table))):
            yield with_items(own, table)


def _write_stimuli(files: Files, cells: list[Member], seeds: int, file: BinaryIO) -> pd.DataFrame:
    """Write every score of every stimulus, and give the effects."""
    axes = list(cells[0].levels)
    columns = dict.fromkeys([*COLUMNS, *(name for cell in cells for name in cell.stimulus_columns)])
    header = [*axes, "seed", *columns, "bits", "unknown"]
    write_csv(pd.DataFrame(columns=header), file)
    members = [cell for cell in cells if cell.stimulus_columns]
    paths, found = files.inputs("stimulus_scores"), []
    for number, (cell, path) in enumerate(zip(members, files.inputs("stimuli"), strict=True)):
        table = read_table(path)
        lacking = dict.fromkeys(set(columns) - set(table), "")
        blocks = map(read_table, paths[number :: len(members)])
        for rows in _stimulus_rows(table, blocks, seeds):
            write_csv(labelled(rows, **cell.levels, **lacking)[header], file, has_header=False)
            found.append(labelled(effects(rows, factors_of(table)), **cell.levels))
    nothing = pd.DataFrame(columns=[*axes, *EFFECT_COLUMNS])
    return pd.concat(found or [nothing])


def _statistics(levels: pd.DataFrame, scores: pd.DataFrame, seeds: int) -> dict[str, pd.DataFrame]:
    designs = {
        measure: Design(levels, own, seeds)
        for measure, own in scores.groupby("measure", sort=False)
        if len(levels) > 1
    }
    contrasts = [labelled(own.contrasts(), measure=name) for name, own in designs.items()]
    anova = [labelled(own.anova(), measure=name) for name, own in designs.items()]
    return {
        "contrasts": pd.concat(contrasts or [pd.DataFrame(columns=["measure", *CONTRASTS])]),
        "anova": pd.concat(anova or [pd.DataFrame(columns=["measure", *ANOVA])]),
    }


def run(files: Files, cells: list[Member], seeds: int) -> None:
    axes, parts, curves, diverged = list(cells[0].levels), [], [], []
    tables = (map(read_table, files.inputs(name)) for name in ("training", "by_split", "curves"))
    for cell, training, by_split, own_curves in zip(cells, *tables, strict=True):
        score = "bits" if cell.is_text else "accuracy"
        parts.append(labelled(_scores(training, by_split, score), **cell.levels))
        curves.append(labelled(_thinned(own_curves), **cell.levels))
        diverged.append((training.status == DIVERGED).sum())
    with files.output("stimuli").open("wb") as file:
        found = _write_stimuli(files, cells, seeds, file)
    overall = found[found.factor == ""].groupby([*axes, "seed"], sort=False)[EFFECTS].mean()
    parts.append(overall.reset_index().melt([*axes, "seed"], EFFECTS, "measure"))
    scores = pd.concat(parts).astype({"seed": int, "value": float})
    scores = scores.sort_values("measure", key=lambda m: m.map(list(MEASURES).index), kind="stable")
    listed = pd.DataFrame([{"study": f"corpora/{cell.study}", **cell.levels} for cell in cells])
    made = {
        "cells": listed.assign(diverged=diverged),
        "scores": scores,
        "scores_summary": summarise(scores, [*axes, "measure"], "value"),
        "effects": found,
        "compared_curves": pd.concat(curves),
    }
    write_tables(files, made | _statistics(listed[axes], scores, seeds))

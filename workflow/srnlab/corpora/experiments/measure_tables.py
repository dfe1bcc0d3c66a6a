"""The job that gives one of the user's measures two tables of its own: its values, and their means.

Only running a measure shows whether it gives curves, so one that gives numbers has the tables too.
"""

import numpy as np
import pandas as pd

from srnlab.analysis.intervals import could_be_shares, summarise, wilson_interval
from srnlab.analysis.subjects import labelled
from srnlab.corpora.experiments.design import Member
from srnlab.corpora.experiments.scores import (
    failed_in_measures,
    measured_blocks,
    types_among,
    users_scores,
)
from srnlab.corpora.user_code.curves import check_alike
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.corpora.user_code.record import Curve, Score
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.store.tables import read_table


def _points(cell: Member, by_seed: dict[int, Score], like: Curve) -> pd.DataFrame:
    """List a cell's curves, point by point. Cells may have different points of the same kind."""
    curves = {seed: score for seed, score in by_seed.items() if isinstance(score, Curve)}
    if len(curves) < sum(score is not None for score in by_seed.values()):
        raise InputError("it gave numbers here, and curves in another cell")
    if not curves:
        return pd.DataFrame()
    first = next(iter(curves.values()))
    is_text = isinstance(first.index[0], str)
    if first.index_name != like.index_name or is_text != isinstance(like.index[0], str):
        raise InputError("the curve's index has another name or type here than in another cell")
    points = {
        "seed": np.repeat(list(curves), len(first.index)),
        first.index_name: first.index * len(curves),
        "value": np.concatenate([curve.values for curve in curves.values()]),
    }
    return labelled(pd.DataFrame(points), **cell.levels)


def mean_curves(points: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Give each point the interval that a measure of that one number would get."""
    means = summarise(points, by, "value")
    values = points.value.to_numpy()
    if np.isin(values, [0, 1]).all():
        counts = zip((means["mean"] * means.n).round(), means.n, strict=True)
        means[["low", "high"]] = [wilson_interval(*count)[1:] for count in counts]
        return means
    is_constant = np.isclose(means.low, means.high, rtol=1e-12, atol=0)
    means.loc[is_constant, ["low", "high"]] = np.nan
    if could_be_shares(values):
        means[["low", "high"]] = means[["low", "high"]].clip(0, 1)
    return means


def _rows_of(measure: str, files: Files, table: str) -> pd.DataFrame:
    rows = read_table(files.input(table))
    return rows[rows.measure == measure].drop(columns="measure")


def run(files: Files, measure: str, cells: list[Member]) -> None:
    blocks = measured_blocks(files)
    by_cell = users_scores(blocks, len(cells))[measure]
    if Curve not in types_among(by_cell):
        values = _rows_of(measure, files, "scores")
        means = _rows_of(measure, files, "scores_summary")
        return write_tables(files, {"by_network": values, "summary": means})
    axes = list(cells[0].levels)
    like = next(s for by_seed in by_cell for s in by_seed.values() if isinstance(s, Curve))
    parts = []
    for cell, by_seed in zip(cells, by_cell, strict=True):
        with blaming(cell.study, f"measures.{measure}"):
            check_alike(by_seed.items(), axes)
            parts.append(_points(cell, by_seed, like))
    points = pd.concat([part for part in parts if len(part)], ignore_index=True)
    means = mean_curves(points, [*axes, like.index_name]).assign(series=like.name or measure)
    failed = pd.DataFrame([cell.levels for cell in cells])
    failed["failed_in_measure"] = failed_in_measures(blocks, len(cells))[measure]
    means = means.merge(failed, how="left" if axes else "cross")
    write_tables(files, {"by_network": points, "summary": means})

"""The job that joins the sweep's cells, and counts the verdicts by setting."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.config.grids import Cell
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kirov_frank.extensions.sweep import footnotes
from srnlab.kirov_frank.settings import RecallSettings
from srnlab.store.tables import read_bundled
from srnlab.verdicts import DIFFERS, REPLICATES, VERDICTS, claim_tables

_FOOTNOTE_SETTINGS = ["hidden_units", "backpropagation", "target_accuracy"]


def claims_by_setting(claims: pd.DataFrame, levels: pd.DataFrame) -> pd.DataFrame:
    """Count, for each claim and each level of each axis, the cells that gave each verdict."""
    everything = pd.DataFrame({"cell": levels.cell.unique(), "axis": "all", "level": "all"})
    # In the order of the claims, and within each of the axes.
    rows = claims[["claim"]].drop_duplicates().merge(pd.concat([everything, levels]), how="cross")
    rows = rows.merge(claims[["cell", "claim", "verdict"]], on=["cell", "claim"])
    flags = rows.assign(**{verdict: rows.verdict == verdict for verdict in VERDICTS})
    counts = (
        flags.groupby(["claim", "axis", "level"], sort=False)[list(VERDICTS)].sum().reset_index()
    )
    return counts.assign(share=counts[REPLICATES] / (counts[REPLICATES] + counts[DIFFERS]))


def run(files: Files, cells: list[tuple[str, Cell[RecallSettings]]]) -> None:
    bundles = {path.stem: path for path in files.inputs("cells")}

    def joined(table: str) -> pd.DataFrame:
        return pd.concat(labelled(read_bundled(p, table), cell=n) for n, p in bundles.items())

    axes = dict.fromkeys(axis for _, cell in cells for axis in cell.levels)
    levels = pd.DataFrame(
        [
            (name, axis, cell.levels[axis])
            for axis in axes
            for name, cell in cells
            if axis in cell.levels
        ],
        columns=["cell", "axis", "level"],
    ).drop_duplicates()
    settings = pd.DataFrame({"cell": name, **dict(cell.settings)} for name, cell in cells)
    settings = settings[["cell", *_FOOTNOTE_SETTINGS]].astype(
        {"target_accuracy": float, "backpropagation": str}
    )
    settings = settings.drop_duplicates()
    claims, training = joined("claims"), joined("training").merge(settings)
    judged = claim_tables(footnotes.footnote_claims(training), "kirov_frank", "sweep", ())
    write_tables(
        files,
        {
            "cells": levels,
            "cell_claims": claims,
            "training": training,
            "claims_by_setting": claims_by_setting(claims, levels),
            "convergence": footnotes.convergence(training),
            "capacity": footnotes.capacity(training),
            "footnotes": judged["claims"],
            "cell_answers": joined("answers"),
            "cell_statistics": joined("statistics").merge(settings),
        },
    )

"""Join the sweep's cells."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.jobs.tables import write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank import sweep
from srnlab.store.tables import read_bundled
from srnlab.verdicts import claim_tables


def run(job: Workspace) -> None:
    cells = job.settings["cells"]

    def joined(name: str) -> pd.DataFrame:
        parts = {cell: read_bundled(job.input(f"{cell}.zip"), name) for cell, _, _ in cells}
        return pd.concat([labelled(part, cell=cell) for cell, part in parts.items()])

    levels = pd.DataFrame(
        [
            (cell, axis, labels[number])
            for number, axis in enumerate(job.settings["axes"])
            for cell, labels, _ in cells
        ],
        columns=["cell", "axis", "level"],
    )
    settings = pd.DataFrame(
        [(cell, *values) for cell, _, values in cells], columns=["cell", *job.settings["keys"]]
    ).astype({"target_accuracy": float})
    claims, training = joined("claims"), joined("training").merge(settings.drop_duplicates())
    footnotes = claim_tables(sweep.footnote_claims(training), "kirov_frank", "sweep", ())
    write_tables(
        job,
        {
            "cells": levels,
            "cell_claims": claims,
            "training": training,
            "claims_by_setting": sweep.claims_by_setting(claims, levels),
            "convergence": sweep.convergence(training),
            "capacity": sweep.capacity(training),
            "footnotes": footnotes["claims"],
        },
    )

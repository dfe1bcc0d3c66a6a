"""Judge the paper's claims in one cell of the sweep."""

import pandas as pd

from srnlab.jobs.tables import input_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.claims import LENGTHS, all_claims
from srnlab.papers.kirov_frank.regression import regression_by_seed
from srnlab.papers.kirov_frank.state_claims import published_values
from srnlab.papers.kirov_frank.steps.measure import measure
from srnlab.store.tables import write_bundle
from srnlab.verdicts import claim_tables


def run(job: Workspace) -> None:
    by_task = [measure(job, networks) for networks in job.all_inputs("*.npz")]
    tables = {name: pd.concat([each[name] for each in by_task]) for name in by_task[0]}
    information = tables["information"].query("task == 'mixed'")
    tables["regression_by_seed"] = regression_by_seed(information, 2, LENGTHS)
    published = published_values(input_tables(job))
    claims = all_claims(tables.__getitem__, published, job.settings["max_epochs"])
    judged = claim_tables(claims, "kirov_frank", "sweep", ())["claims"].loc[:, "claim":"reason"]
    write_bundle(job.output(), {"claims": judged, "training": tables["training"]})

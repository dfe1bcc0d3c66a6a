"""Join every reading's verdicts."""

import pandas as pd

from srnlab.jobs.workspace import Workspace
from srnlab.store.tables import read_table, write_table
from srnlab.verdicts import claim_tables


def run(job: Workspace) -> None:
    parts = [part for part in map(read_table, job.all_inputs("claims.csv")) if len(part)]
    claims = pd.concat(parts) if parts else claim_tables([], "", "", ())["claims"]
    write_table(job.output(), claims.astype({"n": "Int64"}))

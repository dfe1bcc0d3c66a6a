"""The job that joins every reading's verdicts."""

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.store.tables import read_table, write_table
from srnlab.verdicts import COUNTS, claim_tables


def run(files: Files) -> None:
    parts = [part for part in map(read_table, files.inputs("claims")) if len(part)]
    claims = pd.concat(parts) if parts else claim_tables([], "", "", ())["claims"]
    write_table(files.output("claims"), claims.astype(COUNTS))

"""The job that counts, for each verdict, the further sets of seeds that give it too."""

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.jobs.stability import stability_rows
from srnlab.store.tables import read_table, write_table


def run(files: Files) -> None:
    claims, parts = read_table(files.input("claims")), []
    for path in files.inputs("readings"):
        paper, reading = path.parts[-3:-1]
        judged = claims[(claims.paper == paper) & (claims.reading == reading)]
        parts.append(stability_rows(judged, read_table(path)))
    columns = ["paper", "reading", "claim", "verdict", "sets", "agree", "verdict_all"]
    write_table(
        files.output("stability"), pd.concat(parts) if parts else pd.DataFrame(columns=columns)
    )

"""The jobs that join the tables of several readings or jobs into one."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.jobs.files import Files
from srnlab.jobs.stability import stability_rows
from srnlab.store.tables import read_table, write_table
from srnlab.verdicts import COUNTS, claim_tables


def claims(files: Files) -> None:
    parts = [part for part in map(read_table, files.inputs("claims")) if len(part)]
    claims = pd.concat(parts) if parts else claim_tables([], "", "", ())["claims"]
    write_table(files.output("claims"), claims.astype(COUNTS))


def stability(files: Files) -> None:
    claims, parts = read_table(files.input("claims")), []
    for path in files.inputs("readings"):
        paper, reading = path.parts[-3:-1]
        judged = claims[(claims.paper == paper) & (claims.reading == reading)]
        parts.append(stability_rows(judged, read_table(path)))
    columns = ["paper", "reading", "claim", "verdict", "sets", "agree", "verdict_all"]
    write_table(
        files.output("stability"), pd.concat(parts) if parts else pd.DataFrame(columns=columns)
    )


def predictions(files: Files) -> None:
    answers = pd.concat(map(read_table, files.inputs("answers")), ignore_index=True)
    write_table(files.output("predictions"), labelled(answers, paper="kirov_frank"))


def captions(files: Files) -> None:
    write_table(files.output("captions"), pd.concat(map(read_table, files.inputs("parts"))))

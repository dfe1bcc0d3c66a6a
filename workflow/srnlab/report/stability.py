"""The job that counts, for each verdict, the further sets of seeds that give it too."""

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.store.tables import read_table, write_table

_COLUMNS = ["paper", "reading", "claim", "verdict", "sets", "agree", "verdict_all"]


def agreement(claims: pd.DataFrame, by_set: pd.DataFrame) -> pd.DataFrame:
    """Set one reading's verdicts beside those of its further sets, and of all seeds together."""
    verdicts = by_set.pivot(index="claim", columns="set", values="verdict").loc[claims.claim]
    further = verdicts.drop(columns="all").to_numpy()
    return claims.assign(
        sets=further.shape[1],
        agree=(further == claims.verdict.to_numpy()[:, None]).sum(axis=1),
        verdict_all=verdicts["all"].to_numpy(),
    )[_COLUMNS]


def run(files: Files) -> None:
    claims, parts = read_table(files.input("claims")), []
    for path in files.inputs("readings"):
        paper, reading = path.parts[-3:-1]
        own = claims[(claims.paper == paper) & (claims.reading == reading)]
        parts.append(agreement(own, read_table(path)))
    write_table(
        files.output("stability"), pd.concat(parts) if parts else pd.DataFrame(columns=_COLUMNS)
    )

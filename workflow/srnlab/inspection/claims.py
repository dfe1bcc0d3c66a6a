"""The rows of the table of verdicts, and one claim in full."""

from pathlib import Path

import pandas as pd

from srnlab.errors import InputError, unknown
from srnlab.store.checksums import Checksums
from srnlab.store.tables import read_table
from srnlab.verdicts import VERDICTS


def select_claims(data: Path, **wanted: str | None) -> pd.DataFrame:
    """Give the rows of `claims.csv` that have the wanted value in each named column."""
    everything = claims = read_table(data / "claims.csv").astype({"n": "Int64"})
    for column, value in wanted.items():
        known = VERDICTS if column == "verdict" else list(everything[column].unique())
        if value is not None and value not in known:
            raise InputError(unknown(column, value, known))
        claims = claims if value is None else claims[claims[column] == value]
    return claims


def with_stability(claims: pd.DataFrame, data: Path) -> pd.DataFrame:
    """Add how many further sets of seeds agree, if the target `stability` judged these verdicts."""
    path = data / "stability.csv"
    if (
        claims.empty
        or not path.exists()
        or Checksums.beside(data).rebuilt_source("data/stability.csv")
    ):
        return claims
    joined = claims.merge(read_table(path), how="left", on=["paper", "reading", "claim", "verdict"])
    return joined.astype({"sets": "Int64", "agree": "Int64"})


def claim_details(data: Path, name: str, reading: str | None) -> dict[str, pd.DataFrame]:
    rows = select_claims(data, claim=name, reading=reading)
    if rows.empty:
        raise InputError(unknown("reading", reading, select_claims(data, claim=name).reading))
    Checksums.beside(data).require_one_build(data / "claims.csv")
    folders = {row.reading: data / row.paper / row.reading for row in rows.itertuples()}
    values = [
        read_table(folder / "claim_values.csv").assign(reading=each)
        for each, folder in folders.items()
    ]
    files = [
        (row.reading, str(folders[row.reading] / table))
        for row in rows.itertuples()
        for table in (*row.tables.split(), "claim_values.csv")
    ]
    per_seed = pd.concat(values)
    return {
        "definition": rows[["claim", "paper", "kind", "statement", "definition"]].head(1),
        "verdicts": rows[
            ["reading", "fitted", "published", "estimate", "low", "high", "n", "verdict", "reason"]
        ],
        "values": per_seed[per_seed.claim == name][["reading", "group", "seed", "value"]],
        "files": pd.DataFrame(files, columns=["reading", "file"]),
    }

"""The rows of the table of verdicts, and one claim in full."""

from pathlib import Path

import pandas as pd

from srnlab.errors import InputError, listing, unknown
from srnlab.store.checksums import Checksums
from srnlab.store.tables import read_table
from srnlab.verdicts import VERDICTS, standings


def select_claims(data: Path, **wanted: str | None) -> pd.DataFrame:
    """Give the rows of `claims.csv` that have the wanted value in each named column."""
    everything = claims = read_table(data / "claims.csv").astype({"n": "Int64"})
    Checksums.beside(data).require_one_build(data / "claims.csv")
    for column, value in wanted.items():
        known = VERDICTS if column == "verdict" else list(everything[column].unique())
        if value is not None and value not in known:
            raise InputError(unknown(column, value, known))
        claims = claims if value is None else claims[claims[column] == value]
    return claims


def _stability(data: Path) -> pd.DataFrame:
    """Give the table of the target `stability`, if that judged today's verdicts."""
    path = data / "stability.csv"
    is_current = path.exists() and not Checksums.beside(data).rebuilt_source("data/stability.csv")
    return read_table(path) if is_current else pd.DataFrame()


def with_stability(claims: pd.DataFrame, data: Path) -> pd.DataFrame:
    """Add how many further sets of seeds agree with each verdict."""
    if not claims.empty and len(stability := _stability(data)):
        claims = claims.merge(stability, how="left", on=["paper", "reading", "claim", "verdict"])
        claims = claims.astype({"sets": "Int64", "agree": "Int64"})
    return claims


def scorecard_rows(claims: pd.DataFrame, data: Path) -> pd.DataFrame:
    """Give the columns for a reader. Where there is a verdict on all seeds, it leads."""
    rows = standings(claims, _stability(data))
    shown = rows.loc[:, "claim":"verdict"].astype({"n": "Int64"})
    if rows.sets.any():
        shown["sets that agree"] = rows.agree.astype(str) + " of " + rows.sets.astype(str)
        shown["on the first seeds"] = rows.first_verdict
    elif "agree" in claims:  # an earlier release counted the sets for the first seeds only
        shown["sets that agree"] = claims.agree.astype(str) + " of " + claims.sets.astype(str)
        shown["on all seeds"] = claims.verdict_all
    if (rows.paper == "corpora").all() and rows.kind.isin(["pattern", "count"]).any():
        is_share = rows.kind.isin(["pattern", "count"])
        shown["estimate is"] = is_share.map({True: "share of networks", False: "mean"})
    if "remark" in rows and (rows.paper == "corpora").all() and rows.remark.fillna("").any():
        shown["remark"] = rows.remark  # such as how many networks failed
    return shown


def claim_details(data: Path, name: str, reading: str | None) -> dict[str, pd.DataFrame]:
    rows = select_claims(data, claim=name, reading=reading)
    if rows.empty:
        raise InputError(unknown("reading", reading, select_claims(data, claim=name).reading))
    if (rows.paper == "corpora").any() and len(
        rows[["statement", "definition"]].drop_duplicates()
    ) > 1:
        raise InputError(
            f"different claims are called {name}. Choose with --reading: {listing(rows.reading)}"
        )
    values = [
        read_table(data / row.paper / row.reading / "claim_values.csv").assign(reading=row.reading)
        for row in rows.itertuples()
    ]
    files = [
        (row.reading, str(data / row.paper / row.reading / table))
        for row in rows.itertuples()
        for table in (*row.tables.split(), "claim_values.csv")
    ]
    per_seed = pd.concat(values)
    return {
        "definition": rows[["claim", "paper", "kind", "statement", "definition"]].head(1),
        "verdicts": rows[
            ["reading", "fitted", "published", "estimate", "low", "high", "n", "verdict", "reason"]
        ].join(with_stability(rows, data).set_axis(rows.index).filter(["verdict_all"])),
        "values": per_seed[per_seed.claim == name][["reading", "group", "seed", "value"]],
        "files": pd.DataFrame(files, columns=["reading", "file"]),
    }

"""Judging a reading's claims again on further sets of seeds, to see how much is chance."""

from collections.abc import Iterator, Mapping

import pandas as pd

from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.store.tables import Tables
from srnlab.verdicts import COUNTS, DIFFERS, OF_ALL_SEEDS, REPLICATES


def further_sets(
    by_seed: Mapping[str, pd.DataFrame], seeds: int, others: Tables
) -> Iterator[tuple[str, Tables]]:
    """Give the tables' rows for each further set of `seeds` networks, and then for `all` sets."""
    every = (FURTHER_SETS + 1) * seeds
    sets = {str(n): range(n * seeds, (n + 1) * seeds) for n in range(1, FURTHER_SETS + 1)}
    for label, chosen in (sets | {"all": range(every)}).items():
        of_set = {name: rows[rows.seed.isin(chosen)] for name, rows in by_seed.items()}
        yield label, Tables(of_set, others)


def agreement(first: pd.DataFrame, by_set: pd.DataFrame, key: str, outcome: str) -> pd.DataFrame:
    """Set the default seeds' outcomes beside those of the further sets, and of all together."""
    outcomes = by_set.pivot(index=key, columns="set", values=outcome).loc[first[key]]
    further = outcomes.drop(columns="all").to_numpy()
    leading = outcomes["all"].to_numpy()
    return first.assign(
        sets=further.shape[1],
        agree=(further == first[outcome].to_numpy()[:, None]).sum(axis=1),
        **{f"{outcome}_all": leading},
        agree_all=(further == leading[:, None]).sum(axis=1),
    )


def stability_rows(claims: pd.DataFrame, by_set: pd.DataFrame) -> pd.DataFrame:
    """Set one reading's verdicts beside those of its further sets of seeds.

    A claim `is_split` if it replicates in some set and differs in another, the default seeds
    included. It `is_overturned` if the default seeds and all the seeds give opposite verdicts.
    """
    rows = agreement(claims[["paper", "reading", "claim", "verdict"]], by_set, "claim", "verdict")
    of_all = by_set[by_set.set == "all"].astype(COUNTS).set_index("claim")[OF_ALL_SEEDS]
    rows = rows.join(of_all.add_suffix("_all"), on="claim")
    every_set = pd.concat([claims, by_set[by_set.set != "all"]])[["claim", "verdict"]]
    for column, verdict in (("sets_replicating", REPLICATES), ("sets_differing", DIFFERS)):
        counts = (every_set.verdict == verdict).groupby(every_set.claim.to_numpy()).sum()
        rows[column] = rows.claim.map(counts)
    is_decided = rows[["verdict", "verdict_all"]].isin([REPLICATES, DIFFERS]).all(axis=1)
    return rows.assign(
        is_split=(rows.sets_replicating > 0) & (rows.sets_differing > 0),
        is_overturned=is_decided & (rows.verdict != rows.verdict_all),
    )

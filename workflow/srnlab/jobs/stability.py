"""Judging a reading's claims again on further sets of seeds, to see how much is chance."""

from collections.abc import Callable, Iterable, Iterator

import pandas as pd

from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.jobs.files import Files
from srnlab.jobs.tables import gather, input_tables
from srnlab.store.catalogue import Catalogue
from srnlab.store.tables import Tables
from srnlab.verdicts import COUNTS, DIFFERS, OF_ALL_SEEDS, REPLICATES, Claim, verdict_rows


def further_sets(
    files: Files, names: Iterable[str], seeds: int, others: Tables
) -> Iterator[tuple[str, Tables]]:
    """Give the named tables of each further set of `seeds` networks, and then of `all` the sets."""
    every = (FURTHER_SETS + 1) * seeds
    by_seed = {name: gather(files, name, every) for name in names}
    sets = {str(n): range(n * seeds, (n + 1) * seeds) for n in range(1, FURTHER_SETS + 1)}
    for label, chosen in (sets | {"all": range(every)}).items():
        of_set = {name: rows[rows.seed.isin(chosen)] for name, rows in by_seed.items()}
        yield label, Tables(of_set, others)


def verdicts_by_set(
    files: Files, catalogue: Catalogue, seeds: int, judge: Callable[[Tables], list[Claim]]
) -> pd.DataFrame:
    sets = further_sets(files, catalogue.measured("claims"), seeds, input_tables(files))
    return pd.concat(verdict_rows(judge(tables)).assign(set=label) for label, tables in sets)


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

"""Judging a reading's claims again on further sets of seeds, to see how much is chance."""

from collections.abc import Callable, Iterable, Iterator

import pandas as pd

from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.jobs.files import Files
from srnlab.jobs.tables import gather, input_tables
from srnlab.store.catalogue import Catalogue
from srnlab.store.tables import Tables
from srnlab.verdicts import Claim, verdict_rows


def further_sets(
    files: Files, names: Iterable[str], seeds: int, others: Tables
) -> Iterator[tuple[str, Tables]]:
    """Give the named tables of each further set of `seeds` networks, and then of `all` the sets."""
    every = (FURTHER_SETS + 1) * seeds
    by_seed = {name: gather(files, name, every) for name in names}
    sets = {str(n): range(n * seeds, (n + 1) * seeds) for n in range(1, FURTHER_SETS + 1)}
    for label, chosen in (sets | {"all": range(every)}).items():
        own = {name: rows[rows.seed.isin(chosen)] for name, rows in by_seed.items()}
        yield label, Tables(own, others)


def verdicts_by_set(
    files: Files, catalogue: Catalogue, seeds: int, judge: Callable[[Tables], list[Claim]]
) -> pd.DataFrame:
    sets = further_sets(files, catalogue.measured("claims"), seeds, input_tables(files))
    rows = pd.concat(verdict_rows(judge(tables)).assign(set=label) for label, tables in sets)
    return rows.assign(would_repeat=rows.pop("would_repeat"))  # a later column goes last


def agreement(own: pd.DataFrame, by_set: pd.DataFrame, key: str, outcome: str) -> pd.DataFrame:
    """Set the default seeds' outcomes beside those of the further sets, and of all together."""
    outcomes = by_set.pivot(index=key, columns="set", values=outcome).loc[own[key]]
    further = outcomes.drop(columns="all").to_numpy()
    leading = outcomes["all"].to_numpy()
    return own.assign(
        sets=further.shape[1],
        agree=(further == own[outcome].to_numpy()[:, None]).sum(axis=1),
        **{f"{outcome}_all": leading},
        agree_all=(further == leading[:, None]).sum(axis=1),
    )

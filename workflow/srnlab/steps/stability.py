"""Judging a reading's claims again on further sets of seeds, to see how much is chance."""

from collections.abc import Callable, Mapping

import pandas as pd

from srnlab.steps.blocks import FURTHER_SETS
from srnlab.store.tables import Tables
from srnlab.verdicts import Claim, claim_tables


def verdicts_by_set(
    by_seed: Mapping[str, pd.DataFrame],
    others: Tables,
    seeds: int,
    judge: Callable[[Tables], list[Claim]],
) -> pd.DataFrame:
    """Judge each further set of `seeds` networks, and then all the sets together as `all`.

    `by_seed` has the tables of all those networks, and `others` the tables that have no seeds.
    """
    sets = {str(n): range(n * seeds, (n + 1) * seeds) for n in range(1, FURTHER_SETS + 1)}
    judged = []
    for name, chosen in (sets | {"all": range((FURTHER_SETS + 1) * seeds)}).items():
        own = {key: rows[rows.seed.isin(chosen)] for key, rows in by_seed.items()}
        claims = judge(lambda key, own=own: own[key] if key in own else others(key))  # type: ignore[misc]
        verdicts = claim_tables(claims, "", "", ())["claims"].loc[:, "claim":"reason"]
        judged.append(verdicts.assign(set=name))
    return pd.concat(judged, ignore_index=True)

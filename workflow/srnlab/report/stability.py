"""The job that counts, for each verdict, the further sets of seeds that give it too."""

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.jobs.stability import agreement
from srnlab.store.tables import read_table, write_table
from srnlab.verdicts import OF_ALL_SEEDS

_CLAIM = ["paper", "reading", "claim", "verdict"]


def run(files: Files) -> None:
    claims, parts = read_table(files.input("claims")), []
    for path in files.inputs("readings"):
        paper, reading = path.parts[-3:-1]
        own, by_set = (
            claims[(claims.paper == paper) & (claims.reading == reading)],
            read_table(path),
        )
        of_all = by_set[by_set.set == "all"].set_index("claim")[OF_ALL_SEEDS].add_suffix("_all")
        parts.append(agreement(own[_CLAIM], by_set, "claim", "verdict").join(of_all, on="claim"))
    stability = (
        pd.concat(parts)
        if parts
        else pd.DataFrame(columns=[*_CLAIM, "sets", "agree", "verdict_all"])
    )
    write_table(files.output("stability"), stability)

"""The job that judges one reading's claims on further sets of seeds."""

import pandas as pd

from srnlab.harris_elman.catalogue import REPLICATION
from srnlab.harris_elman.claims import judge
from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.jobs.files import Files
from srnlab.jobs.stability import further_sets
from srnlab.jobs.tables import gather, input_tables, write_tables
from srnlab.verdicts import verdict_rows


def run(files: Files, seeds: int, fitted: list[str]) -> None:
    every_seed = (FURTHER_SETS + 1) * seeds
    by_seed = {name: gather(files, name, every_seed) for name in REPLICATION.measured("claims")}
    judged = [
        verdict_rows(judge(tables, bool(fitted))).assign(set=label)
        for label, tables in further_sets(by_seed, seeds, input_tables(files))
    ]
    training = gather(files, "training", every_seed)
    write_tables(files, {"stability": pd.concat(judged), "stability_training": training})

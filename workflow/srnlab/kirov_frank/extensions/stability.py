"""The job that judges one reading's claims and answers again, on further sets of seeds."""

import pandas as pd

from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.jobs.files import Files
from srnlab.jobs.stability import agreement, further_sets, stability_rows
from srnlab.jobs.tables import gather, input_tables, write_tables
from srnlab.kirov_frank.catalogue import REPLICATION
from srnlab.kirov_frank.claims import judge
from srnlab.kirov_frank.extensions.controls.answers import answers
from srnlab.kirov_frank.extensions.controls.our_claims import JUDGED_TABLES, our_claims
from srnlab.kirov_frank.extensions.controls.questions import Questions, joined_parts, with_machines
from srnlab.kirov_frank.regression import regression_by_seed
from srnlab.kirov_frank.settings import RecallSettings
from srnlab.verdicts import verdict_rows

_BEHIND_OUR_TESTS = ("packing", "separation", *JUDGED_TABLES)


def run(files: Files, seeds: int, settings: RecallSettings) -> None:
    given = input_tables(files)
    every_seed = (FURTHER_SETS + 1) * seeds
    by_seed = {
        name: gather(files, name, every_seed)
        for name in (*REPLICATION.measured("claims"), *_BEHIND_OUR_TESTS)
    }
    information = gather(files, "information", every_seed)
    by_seed["regression_by_seed"] = regression_by_seed(information, settings)
    machines = joined_parts(Questions(settings, brief=True).of_machines())
    judged, answered, ours = [], [], []
    for label, tables in further_sets(by_seed, seeds, given):
        judged.append(verdict_rows(judge(tables, settings.max_epochs)).assign(set=label))
        with_controls = with_machines(tables, machines)
        answered.append(answers(with_controls, settings).assign(set=label))
        ours.append(verdict_rows(our_claims(with_controls)).assign(set=label))
    by_set = pd.concat(answered)
    counted = agreement(given("answers")[["question", "answer"]], by_set, "question", "answer")
    for column in ("evidence", "estimate"):
        counted[f"{column}_all"] = by_set[by_set.set == "all"][column].to_numpy()
    made = {
        "stability": pd.concat(judged),
        "stability_training": by_seed["training"],
        "answer_stability": counted,
        "our_stability": stability_rows(given("our_claims"), pd.concat(ours)),
    }
    write_tables(files, made)

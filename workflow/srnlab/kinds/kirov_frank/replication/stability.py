"""The job that judges one reading's claims and answers again, on further sets of seeds."""

from functools import partial

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.jobs.stability import agreement, further_sets, stability_rows, verdicts_by_set
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.kinds.kirov_frank.catalogue import REPLICATION
from srnlab.kinds.kirov_frank.controls.answers import answers
from srnlab.kinds.kirov_frank.controls.our_claims import our_claims
from srnlab.kinds.kirov_frank.controls.questions import Questions, joined_parts, with_machines
from srnlab.kinds.kirov_frank.replication.claims import judge
from srnlab.recall.settings import RecallSettings
from srnlab.recall.span import with_majority
from srnlab.store.tables import Tables
from srnlab.verdicts import verdict_rows

_BEHIND_OUR_TESTS = ("packing", "separation", "flips", "span", "regression_by_seed")


def run(files: Files, seeds: int, settings: RecallSettings) -> None:
    given = input_tables(files)
    judged = verdicts_by_set(
        files, REPLICATION, seeds, partial(judge, max_epochs=settings.max_epochs)
    )
    machines = joined_parts(Questions(settings, brief=True).of_machines())
    answered, ours = [], []
    for label, tables in further_sets(files, _BEHIND_OUR_TESTS, seeds, given):
        answered.append(answers(with_machines(tables, machines), settings).assign(set=label))
        claims = our_claims(Tables({"span": with_majority(tables("span"))}, tables))
        ours.append(verdict_rows(claims).assign(set=label))
    by_set = pd.concat(answered)
    counted = agreement(given("answers")[["question", "answer"]], by_set, "question", "answer")
    counted["evidence_all"] = by_set[by_set.set == "all"].evidence.to_numpy()
    made = {
        "stability": judged,
        "answer_stability": counted,
        "our_stability": stability_rows(given("our_claims"), pd.concat(ours)),
    }
    write_tables(files, made)

"""The job that judges one reading's claims and answers again, on further sets of seeds."""

from functools import partial

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.jobs.stability import agreement, further_sets, verdicts_by_set
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.kinds.kirov_frank.catalogue import REPLICATION
from srnlab.kinds.kirov_frank.controls.answers import ANSWERED_FROM, answers
from srnlab.kinds.kirov_frank.controls.questions import Questions, joined_parts, with_machines
from srnlab.kinds.kirov_frank.replication.claims import judge
from srnlab.recall.settings import RecallSettings


def run(files: Files, seeds: int, settings: RecallSettings, noise: float) -> None:
    given = input_tables(files)
    judged = verdicts_by_set(
        files, REPLICATION, seeds, partial(judge, max_epochs=settings.max_epochs)
    )
    machines = joined_parts(Questions(settings, brief=True).of_machines(noise))
    answered = pd.concat(
        answers(with_machines(tables, machines), settings).assign(set=label)
        for label, tables in further_sets(files, ANSWERED_FROM, seeds, given)
    )
    own = given("answers")[["question", "answer"]]
    counted = agreement(own, answered, "question", "answer")
    counted["evidence_all"] = answered[answered.set == "all"].evidence.to_numpy()
    write_tables(files, {"stability": judged, "answer_stability": counted})

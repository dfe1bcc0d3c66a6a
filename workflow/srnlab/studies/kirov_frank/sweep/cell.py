"""The step that judges the paper's claims in one cell of the sweep."""

import pandas as pd

from srnlab.steps.files import Files
from srnlab.steps.tables import input_tables
from srnlab.store.tables import write_bundle
from srnlab.studies.kirov_frank.replication.claims import LENGTHS, all_claims
from srnlab.studies.kirov_frank.replication.measures import block_tables, read_corpus
from srnlab.studies.kirov_frank.replication.regression import regression_by_seed
from srnlab.studies.kirov_frank.replication.state_claims import published_values
from srnlab.studies.kirov_frank.settings import PAPER_TASKS, RecallSettings
from srnlab.verdicts import claim_tables


def run(files: Files, settings: RecallSettings) -> None:
    given, by_task = input_tables(files), []
    for task, corpus in zip(PAPER_TASKS, files.inputs("corpus"), strict=True):
        trained_on = tested_on = read_corpus(corpus, settings)
        if task == "mixed":
            tested_on = read_corpus(files.input("extended"), settings)
        networks = files.input(task)
        by_task.append(block_tables(networks, settings, trained_on, tested_on, given("maps")))
    tables = {name: pd.concat([each[name] for each in by_task]) for name in by_task[0]}
    information = tables["information"].query("task == 'mixed'")
    tables["regression_by_seed"] = regression_by_seed(information, 2, LENGTHS)
    claims = all_claims(tables.__getitem__, published_values(given), settings.max_epochs)
    judged = claim_tables(claims, "kirov_frank", "sweep", ())["claims"].loc[:, "claim":"reason"]
    write_bundle(files.output("cell"), {"claims": judged, "training": tables["training"]})

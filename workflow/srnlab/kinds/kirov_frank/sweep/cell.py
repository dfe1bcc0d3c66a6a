"""The step that judges the paper's claims, and answers the four questions, in one cell."""

import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.kinds.kirov_frank.controls.answers import answers
from srnlab.kinds.kirov_frank.controls.block import by_state, memory_parts
from srnlab.kinds.kirov_frank.controls.packing import densest
from srnlab.kinds.kirov_frank.controls.questions import Questions, joined_parts
from srnlab.kinds.kirov_frank.replication.claims import LENGTHS, all_claims
from srnlab.kinds.kirov_frank.replication.measures import block_tables, read_corpus
from srnlab.kinds.kirov_frank.replication.regression import regression_by_seed
from srnlab.kinds.kirov_frank.replication.state_claims import published_values
from srnlab.kinds.kirov_frank.settings import PAPER_TASKS, RecallSettings
from srnlab.steps.files import Files
from srnlab.steps.tables import input_tables
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import Tables, write_bundle
from srnlab.verdicts import claim_tables


def _statistics(made: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Summarise the statistic behind each answer, for the trained networks of each task."""
    trained = {name: rows[rows.state == "trained"] for name, rows in made.items()}
    rates = trained["rates"].query("task == direction")
    values = {
        "packing": densest(trained["packing"].query("task == direction"), ["task"]).rename(
            columns={"density": "value"}
        ),
        "rates": rates.assign(value=rates.recalled / rates.waiting),
        "separation": trained["separation"].assign(task="mixed", value=lambda rows: rows.score),
        "second_recall": trained["second_recall"].assign(
            task="mixed", value=lambda rows: rows.advantage
        ),
    }
    rows = pd.concat([each[["task", "value"]].assign(statistic=n) for n, each in values.items()])
    return summarise(rows, ["statistic", "task"], "value")


def _answer_tables(
    blocks: dict[str, Block], settings: RecallSettings, noise: float, given: Tables
) -> dict[str, pd.DataFrame]:
    questions = Questions(settings, brief=True)
    states = {task: by_state(block, settings) for task, block in blocks.items()}
    parts = list(questions.of_machines())
    for task, networks in states.items():
        if not networks["trained"]:  # there is no answer then that would need its control
            networks["untrained"] = {}
        parts += questions.of_networks(task, networks)
        parts += memory_parts(task, networks, settings, noise) if task != "mixed" else []
    if states["mixed"]["trained"]:
        parts += questions.of_built_systems(
            states["forward"]["trained"], states["backward"]["trained"]
        )
    made = joined_parts(parts)
    answered = answers(lambda name: made[name] if name in made else given(name), settings)
    return {"answers": answered, "statistics": _statistics(made)}


def run(files: Files, settings: RecallSettings, noise: float) -> None:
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
    blocks = {task: read_block(files.input(task)) for task in PAPER_TASKS}
    made = {"claims": judged, "training": tables["training"]}
    write_bundle(files.output("cell"), made | _answer_tables(blocks, settings, noise, given))

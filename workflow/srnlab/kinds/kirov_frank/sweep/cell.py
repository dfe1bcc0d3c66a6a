"""The job that judges the paper's claims, and answers the questions, in one cell."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.engine.history import ANALYSED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables
from srnlab.kinds.kirov_frank.controls.answers import answers
from srnlab.kinds.kirov_frank.controls.block import (
    built_parts,
    question_parts,
)
from srnlab.kinds.kirov_frank.controls.questions import Questions, joined_parts
from srnlab.kinds.kirov_frank.replication.claims import judge
from srnlab.kinds.kirov_frank.replication.measures import paper_tables
from srnlab.kinds.kirov_frank.settings import PAPER_TASKS
from srnlab.recall.packing import densest
from srnlab.recall.settings import RecallSettings
from srnlab.recall.tasks import recall_corpus, task_examples
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import Tables, write_bundle
from srnlab.verdicts import verdict_rows


def _statistics(made: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Summarise the statistic behind each answer, for the trained networks of each task."""
    trained = {
        name: rows[rows.state == "trained"] for name, rows in made.items() if "state" in rows
    }
    rates = trained["rates"].query("task == direction")
    values = {
        "packing": densest(trained["packing"].query("task == direction"), ["task"]).rename(
            columns={"density": "value"}
        ),
        "rates": rates.assign(value=rates.ratio),
        "substitution": trained["substitution"]
        .query("code == 'sums' and task == direction")
        .rename(columns={"agreement": "value"}),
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
    parts = [
        *question_parts(blocks, settings, noise),
        *Questions(settings, brief=True).of_machines(noise),
    ]
    if blocks["mixed"].networks(*ANALYSED):
        parts += built_parts(blocks["forward"], blocks["backward"], settings, brief=True)
    made = joined_parts(parts)
    answered = answers(Tables(made, given), settings)
    return {"answers": answered, "statistics": _statistics(made)}


def judged_cell(
    networks: Mapping[str, Path], settings: RecallSettings, noise: float, given: Tables
) -> dict[str, pd.DataFrame]:
    """Judge the blocks of the paper's three tasks as a reading is judged."""
    corpora = {
        task: recall_corpus(task_examples(task, settings), settings.alphabet_size)
        for task in (*PAPER_TASKS, "extended")
    }
    blocks = {task: read_block(networks[task]) for task in PAPER_TASKS}
    by_task = []
    for task, block in blocks.items():
        tested_on = corpora["extended" if task == "mixed" else task]
        by_task.append(
            paper_tables(block, networks[task], settings, corpora[task], tested_on, given("maps"))
        )
    tables = {name: pd.concat([each[name] for each in by_task]) for name in by_task[0]}
    judged = verdict_rows(judge(Tables(tables, given), settings.max_epochs))
    made = {"claims": judged, "training": tables["training"]}
    return made | _answer_tables(blocks, settings, noise, given)


def run(files: Files, settings: RecallSettings, noise: float) -> None:
    networks = {task: files.input(task) for task in PAPER_TASKS}
    write_bundle(files.output("cell"), judged_cell(networks, settings, noise, input_tables(files)))

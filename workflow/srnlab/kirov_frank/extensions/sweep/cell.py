"""The job that judges the paper's claims, and answers the questions, in one cell."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.engine.history import ANALYSED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables
from srnlab.kirov_frank.claims import judge
from srnlab.kirov_frank.corpus import recall_corpus, task_examples
from srnlab.kirov_frank.correlations import correlation_tables
from srnlab.kirov_frank.errors import error_tables
from srnlab.kirov_frank.extensions.controls.answers import answers
from srnlab.kirov_frank.extensions.controls.block import built_parts, network_parts
from srnlab.kirov_frank.extensions.controls.questions import Questions, joined_parts
from srnlab.kirov_frank.probes.packing import densest
from srnlab.kirov_frank.regression import regression_by_seed
from srnlab.kirov_frank.section import PAPER_TASKS
from srnlab.kirov_frank.settings import RecallSettings
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import Tables, write_bundle
from srnlab.verdicts import verdict_rows


def _statistics(made: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Summarise the statistic behind each of our findings, for each task's trained networks."""
    packing, separation, linear, fading = (
        made[name][made[name].state == "trained"]
        for name in ("packing", "separation", "linear_recall", "fading")
    )
    packing = densest(packing.query("task == direction"), ["task"])
    linear = linear.query("task == direction")
    values = {
        "packing": packing.assign(value=packing.density),
        "separation": separation.assign(task="mixed", value=separation.score),
        "linear_kept": linear.assign(value=linear.kept),
    }
    for way, of_way in fading.groupby("direction"):
        values[f"log2_left_{way}"] = of_way.assign(value=np.log2(of_way.left))
    rows = pd.concat([each[["task", "value"]].assign(statistic=n) for n, each in values.items()])
    return summarise(rows, ["statistic", "task"], "value")


def _answer_tables(blocks: dict[str, Block], settings: RecallSettings) -> dict[str, pd.DataFrame]:
    parts = list(Questions(settings, brief=True).of_machines())
    for block in blocks.values():
        parts += network_parts(block, settings, brief=True)
    if blocks["mixed"].networks(*ANALYSED):
        parts += built_parts(blocks["forward"], blocks["backward"], settings, brief=True)
    made = joined_parts(parts)
    return {"answers": answers(Tables(made), settings), "statistics": _statistics(made)}


def judged_cell(
    networks: Mapping[str, Path], settings: RecallSettings, given: Tables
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
            error_tables(block, networks[task], corpora[task], tested_on)
            | correlation_tables(block.networks(*ANALYSED), settings, task, given("maps"))
        )
    tables = {name: pd.concat([each[name] for each in by_task]) for name in by_task[0]}
    tables["regression_by_seed"] = regression_by_seed(tables["information"], settings)
    judged = verdict_rows(judge(Tables(tables, given), settings.max_epochs))
    made = {"claims": judged, "training": tables["training"]}
    return made | _answer_tables(blocks, settings)


def run(files: Files, settings: RecallSettings) -> None:
    networks = {task: files.input(task) for task in PAPER_TASKS}
    write_bundle(files.output("cell"), judged_cell(networks, settings, input_tables(files)))

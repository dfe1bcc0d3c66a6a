"""What the jobs that test a prediction share: its trained cells, and its row of the table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

import pandas as pd

from srnlab.analysis.answers import attempted, controlled
from srnlab.analysis.subjects import labelled
from srnlab.config.grids import Cell
from srnlab.config.model import M
from srnlab.engine.history import ANALYSED
from srnlab.engine.network import Network
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.store.networks import read_block

# What a rule is applied to: the networks in question, and the three controls.
CASES = TRAINED, POSITIVE, NEGATIVE, UNTRAINED = "trained", "positive", "negative", "untrained"


@dataclass(frozen=True)
class Trained(Generic[M]):
    """One cell with its usable networks, by seed."""

    levels: dict[str, str]
    settings: M
    networks: dict[int, Network]
    path: Path

    def labelled(self, rows: pd.DataFrame, **more: str) -> pd.DataFrame:
        return labelled(rows, **{"case": TRAINED, **self.levels, **more})


def trained_cells(files: Files, cells: Sequence[Cell[M]]) -> Iterator[Trained[M]]:
    """Open one cell at a time, and at the end write the list of them."""
    listed = []
    for cell, path in zip(cells, files.inputs("networks"), strict=True):
        networks = read_block(path).networks(*ANALYSED)
        listed.append({**cell.levels, "usable": len(networks), "file": path.as_posix()})
        yield Trained(cell.levels, cell.settings, networks, path)
    write_tables(files, {"cells": pd.DataFrame(listed)})


def write_answer(files: Files, question: str, rule: Callable[[str], tuple[str, str]]) -> None:
    """Apply a rule to each of the `CASES`. It gives an answer and the evidence."""
    (answer, evidence), *controls = (attempted(rule, case) for case in CASES)
    outcomes = [outcome for outcome, _ in controls]
    answer, evidence = controlled(answer, evidence, *outcomes)
    row = {"prediction": question, "answer": answer, "evidence": evidence}
    row |= {f"on_{case}": outcome for case, outcome in zip(CASES[1:], outcomes, strict=True)}
    write_tables(files, {"answer": pd.DataFrame([row])})

"""Do the findings on simple networks hold for gated ones?"""

from functools import partial
from pathlib import Path

import pandas as pd

from srnlab.analysis.answers import NO, PARTLY, UNDECIDED, YES, CannotTellError, overall
from srnlab.analysis.subjects import labelled
from srnlab.errors import InputError
from srnlab.grids.answering import (
    NEGATIVE,
    POSITIVE,
    TRAINED,
    UNTRAINED,
    trained_cells,
    write_answer,
)
from srnlab.grids.cells import Cell
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.kinds.kirov_frank.settings import PAPER_TASKS, has_paper_corpus
from srnlab.kinds.kirov_frank.sweep.cell import judged_cell
from srnlab.recall.settings import RecallSettings, TaskSettings
from srnlab.verdicts import INCONCLUSIVE
from srnlab.wording import CLOSE_CALL, joined, quoted

REFERENCE = "srn"
MOST, HALF = 0.85, 0.5  # the shares of findings that must hold for a yes, and for a partly
# The levels of `system` that are controls. Untrained networks are also the negative one.
_CONTROLS = {POSITIVE: "srn_slower", NEGATIVE: "untrained", UNTRAINED: "untrained"}


def measure(judged: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """List the outcome of each claim about a pattern, and of each of our questions."""
    claims, answers = judged["claims"].query("kind == 'direction'"), judged["answers"]
    is_firm = (claims.verdict != INCONCLUSIVE) & (claims.would_repeat >= CLOSE_CALL)
    parts = [
        {"finding": claims.claim, "outcome": claims.verdict, "is_firm": is_firm},
        {
            "finding": answers.question,
            "outcome": answers.answer,
            "is_firm": answers.answer != UNDECIDED,
        },
    ]
    return pd.concat(map(pd.DataFrame, parts))


def rule(scores: pd.DataFrame, case: str) -> tuple[str, str]:
    """Count the simple network's firm findings that come out the same in another system."""
    firm = scores[(scores.system == REFERENCE) & scores.is_firm].set_index("finding").outcome
    others = [
        name for name in scores.system.unique() if name not in (REFERENCE, *_CONTROLS.values())
    ]
    systems = others if case == TRAINED else [_CONTROLS[case]]
    if len(firm) < 2 or not set(systems) <= set(scores.system) or not systems:
        raise CannotTellError(
            "It needs firm findings on the simple network, and networks to compare."
        )
    answers, evidence = [], []
    for system in systems:
        own = scores[scores.system == system].set_index("finding").outcome.reindex(firm.index)
        is_same, is_open = own == firm, own.isin([INCONCLUSIVE, UNDECIDED]) | own.isna()
        answers.append(YES if is_same.mean() >= MOST else PARTLY if is_same.mean() >= HALF else NO)
        changed = list(map(quoted, own.index[~is_same & ~is_open]))
        evidence.append(
            f"Of the SRN's {len(firm)} firm findings, the {system.upper()} repeats {is_same.sum()} "
            f"and leaves {is_open.sum()} open"
            + (f"; it differs on {joined(changed)}." if changed else ".")
        )
    return overall(answers), " ".join(evidence)


def run(files: Files, cells: list[Cell[TaskSettings]], noise: float) -> None:
    paths: dict[str, dict[str, Path]] = {}
    settings: dict[str, RecallSettings] = {}
    for cell in trained_cells(files, cells):
        system = " ".join(level for axis, level in cell.levels.items() if axis != "task")
        paths.setdefault(system, {})[cell.settings.task] = cell.path
        settings[system] = cell.settings.only(RecallSettings)
    parts, given = [], input_tables(files)
    for system, own in paths.items():
        if set(own) != set(PAPER_TASKS) or not has_paper_corpus(settings[system]):
            raise InputError(f"{system}: the claims need the paper's corpus and its three tasks")
        parts.append(
            labelled(measure(judged_cell(own, settings[system], noise, given)), system=system)
        )
    scores = pd.concat(parts)
    write_tables(files, {"scores": scores})
    write_answer(files, "Do the findings hold for gated networks?", partial(rule, scores))

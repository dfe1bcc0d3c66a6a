"""Does hearing its own answers refill the store? If so, a second recall gives a misheard one."""

from functools import partial

import numpy as np
import pandas as pd

from srnlab.analysis.answers import NO, UNDECIDED, YES, CannotTellError, interval, overall
from srnlab.analysis.subjects import Subjects, labelled, per_seed
from srnlab.config.grids import Cell
from srnlab.engine.model import Subject
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kirov_frank.corpus import input_symbols, output_symbols
from srnlab.kirov_frank.extensions.predictions.answering import (
    NEGATIVE,
    POSITIVE,
    UNTRAINED,
    trained_cells,
    write_answer,
)
from srnlab.kirov_frank.probes.second_recall import second_recall
from srnlab.kirov_frank.probes.trials import PROBE_LENGTH, Trials
from srnlab.kirov_frank.settings import TaskSettings
from srnlab.kirov_frank.training import untrained_networks

CLEAR_ECHO = 0.25
_ORDERS = [("forward", "backward"), ("backward", "forward")]


class Listener(Subject):
    """A machine that recalls strings of `PROBE_LENGTH`, and may store what it hears itself say.

    Its state is the string, the number of steps, the position last recalled, and that answer.
    """

    inputs, outputs = tuple(input_symbols(2)), tuple(output_symbols(2))
    initial_state = np.zeros(PROBE_LENGTH + 2 + len(outputs))
    memory_units = PROBE_LENGTH + 2

    def __init__(self, stores: bool) -> None:
        self._stores = stores

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        string, counters, heard = np.split(states.copy(), [PROBE_LENGTH, self.memory_units], axis=1)
        steps, last = counters.T.astype(int)
        rows, is_cue = np.arange(len(states)), inputs >= 2
        if self._stores:
            hearing = heard.any(axis=1)
            string[hearing, last[hearing]] = heard[hearing].argmax(axis=1)
        turn = steps % PROBE_LENGTH
        place = np.where(inputs == self.inputs.index("B"), PROBE_LENGTH - 1 - turn, turn)
        string[~is_cue, place[~is_cue]] = inputs[~is_cue]
        answer = np.eye(len(self.outputs))[string[rows, place].astype(int)] * is_cue[:, None]
        return np.column_stack([string, steps + 1, place, answer])

    def read_out(self, states: np.ndarray) -> np.ndarray:
        return states[..., self.memory_units :]


def echo(subject: Subject) -> float:
    """Flip one answer as it is fed back, and see how much more often a second recall gives it.

    The last answer is never flipped: repeating what was just heard needs no store.
    """
    if subject.memory_units == len(subject.initial_state):
        return np.nan
    changes = []
    for ways in _ORDERS:
        first, second = (Trials(2, PROBE_LENGTH, way) for way in ways)
        inputs = np.hstack([first.inputs, second.cues])
        states, usual = subject.states(inputs), subject.respond(inputs)
        for turn in range(PROBE_LENGTH - 1):
            step, again = PROBE_LENGTH + turn, -1 - turn  # the second recall runs the other way
            flipped, misheard = (usual[:, step] == 0).astype(int), states[:, step].copy()
            misheard[:, subject.memory_units :] = np.eye(len(subject.outputs))[flipped]
            changed = subject.respond(inputs[:, step + 1 :], misheard)
            changes.append(
                np.mean(changed[:, again] == flipped) - np.mean(usual[:, again] == flipped)
            )
    return float(np.mean(changes))


def measure(subjects: Subjects) -> pd.DataFrame:
    """Every system hears its own answers here, even if a teacher gave them in training."""
    twice = second_recall(subjects, 2, [PROBE_LENGTH]).rename(columns={"error": "second_error"})
    return twice.merge(per_seed(subjects, None, ["echo"], echo))


def rule(scores: pd.DataFrame, case: str) -> tuple[str, str]:
    """A store is refilled if the echo is clear, and the second recall beats repeating."""
    rows = scores[(scores.case == case) & scores.echo.notna()]
    if rows.empty:
        raise CannotTellError("No usable network hears its own answers.")
    answers, evidence = [], []
    for (training, feedback), cell_rows in rows.groupby(["training", "feedback"], sort=False):
        is_exact = case in (POSITIVE, NEGATIVE)
        heard, gain = (
            interval(cell_rows[name], "listening", is_exact) for name in ("echo", "advantage")
        )
        if heard.low > CLEAR_ECHO and gain.low > 0:
            answers.append(YES)
        else:
            answers.append(NO if heard.high < CLEAR_ECHO or gain.high < 0 else UNDECIDED)
        evidence.append(
            f"Trained on {training} with {feedback} feedback: {answers[-1]}, with an echo of "
            f"{heard}, and a second recall {abs(gain.mean):.2f} "
            f"{'better' if gain.mean > 0 else 'worse'} than repeating."
        )
    deaf = scores[(scores.case == case) & scores.echo.isna() & (scores.training == "two recalls")]
    if len(deaf):
        evidence.append(
            "Networks that are trained on two recalls without any feedback, and so cannot refill "
            f"anything, have an advantage of {deaf.advantage.mean():.2f} over repeating."
        )
    return overall(answers), " ".join(evidence)


def run(files: Files, cells: list[Cell[TaskSettings]]) -> None:
    parts = [
        labelled(measure({0: Listener(stores)}), case=case, training="", feedback="")
        for case, stores in ((POSITIVE, True), (NEGATIVE, False))
    ]
    for cell in trained_cells(files, cells):
        if cell.settings.alphabet_size != 2:
            raise InputError("the echo flips a symbol, which needs `alphabet_size: 2`")
        levels = {
            "training": "two recalls" if cell.settings.task == "extended" else "one recall",
            "feedback": cell.settings.feedback,
        }
        untrained = untrained_networks(cell.settings, cell.settings.task, cell.networks)
        parts.append(cell.labelled(measure(cell.networks), **levels))
        parts.append(cell.labelled(measure(untrained), case=UNTRAINED, **levels))
    scores = pd.concat(parts)[
        [
            "case",
            "training",
            "feedback",
            "seed",
            "second_error",
            "repeat_error",
            "advantage",
            "echo",
        ]
    ]
    write_tables(files, {"scores": scores})
    write_answer(files, "Does hearing its own answers refill the store?", partial(rule, scores))

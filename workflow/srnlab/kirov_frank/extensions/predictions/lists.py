"""Do the networks err as people do, on lists of eight?"""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from srnlab.analysis.answers import NO, UNDECIDED, YES, CannotTellError, interval, overall
from srnlab.analysis.subjects import grid, labelled, per_seed
from srnlab.config.grids import Cell
from srnlab.engine.randomness import Stream
from srnlab.errors import InputError
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.kirov_frank.corpus import CUE, STREAMS, new_strings
from srnlab.kirov_frank.extensions.predictions.answering import (
    NEGATIVE,
    POSITIVE,
    TRAINED,
    UNTRAINED,
    trained_cells,
    write_answer,
)
from srnlab.kirov_frank.probes.lists import answers_by_position, transposition_shares
from srnlab.kirov_frank.settings import TaskSettings
from srnlab.kirov_frank.training import untrained_networks
from srnlab.wording import joined

LENGTH = 8  # of people's lists
_LISTS = 1_000


def measure(answers: Mapping[int, np.ndarray], lists: np.ndarray) -> pd.DataFrame:
    """Give the share `right` at each position `x`, and of `transpositions` at each distance."""
    places = grid(measure=["right"], x=range(1, LENGTH + 1))
    distances = grid(measure=["transpositions"], x=range(1, LENGTH))
    return per_seed(
        answers,
        pd.concat([places, distances]),
        ["value"],
        lambda given: [*(given == lists).mean(axis=0), *transposition_shares(lists, given)],
    )


def signatures(rows: pd.DataFrame) -> dict[str, list[pd.Series]]:
    """Give, for each mark of human recall, the differences that must all be above zero."""
    table = rows.pivot(index="seed", columns=["measure", "direction", "x"], values="value")
    forward, backward = table["right"]["forward"], table["right"]["backward"]
    middle = forward[[4, 5]].mean(axis=1)
    found = {
        "a bowed forward curve": [forward[1] - middle, forward[LENGTH] - middle],
        "a bowed backward curve": [backward[1] - backward[[3, 4]].mean(axis=1)],
    }
    for direction, moved in ((way, table["transpositions"][way]) for way in CUE):
        # More pairs of places are one apart than two, so raw shares would pass random answers.
        found[f"local {direction} errors"] = [moved[1] / (LENGTH - 1) - moved[2] / (LENGTH - 2)]
    return found


def _has_mark(differences: list[pd.Series], system: str, case: str) -> str:
    found = {interval(each, system, case == POSITIVE).exceeds(0) for each in differences}
    if found == {YES}:
        return YES
    # Random answers lie at 0 itself, so a control passes if it does not show the mark.
    return NO if NO in found or case in (NEGATIVE, UNTRAINED) else UNDECIDED


def rule(scores: pd.DataFrame, case: str) -> tuple[str, str]:
    """A kind of network errs as people do if it reliably shows all their marks."""
    rows, answers, evidence = scores[scores.case == case], [], []
    if rows.empty:
        raise CannotTellError("No network reached people's accuracy.")
    for system, system_rows in rows.groupby("system", sort=False):
        marks = {
            name: _has_mark(differences, str(system), case)
            for name, differences in signatures(system_rows).items()
        }
        answers.append(overall(marks.values()))
        for answer, verb in ((YES, "shows"), (NO, "lacks"), (UNDECIDED, "may or may not show")):
            if names := [name for name in marks if marks[name] == answer]:
                evidence.append(f"The {str(system).upper()} {verb} {joined(names)}.")
        moved = system_rows.query("measure == 'transpositions' and direction == 'backward'")
        by_distance = moved.groupby("x").value.mean()
        if by_distance[2] > by_distance[1]:
            evidence.append(
                f"Its backward errors skip a place: {by_distance[2]:.2f} of them move by two "
                f"places, and {by_distance[1]:.2f} by one."
            )
    return overall(answers), " ".join(evidence)


def _shuffled(answers: np.ndarray, seed: int) -> np.ndarray:
    keys = Stream(STREAMS, "shuffled answers", seed).words(answers.size).reshape(answers.shape)
    return np.take_along_axis(answers, np.argsort(keys, kind="stable"), axis=1)


def run(files: Files, cells: list[Cell[TaskSettings]]) -> None:
    people = input_tables(files)("people").rename(columns={"presentation": "system"})
    parts = [labelled(people.assign(seed=0), case=POSITIVE)]
    for cell in trained_cells(files, cells):
        settings = cell.settings
        if settings.repeats or settings.max_length != LENGTH:
            raise InputError(f"people's lists need `max_length: {LENGTH}` and `repeats: false`")
        lists = new_strings(settings, _LISTS)
        untrained = untrained_networks(settings, settings.task, cell.networks)
        for direction in CUE:
            given = {
                case: {
                    seed: answers_by_position(each, lists, direction) for seed, each in nets.items()
                }
                for case, nets in ((TRAINED, cell.networks), (UNTRAINED, untrained))
            }
            given[NEGATIVE] = {seed: _shuffled(said, seed) for seed, said in given[TRAINED].items()}
            parts += [
                labelled(
                    measure(by_seed, lists),
                    case=case,
                    system=" ".join(cell.levels.values()),
                    direction=direction,
                )
                for case, by_seed in given.items()
            ]
    scores = pd.concat(parts)[["case", "system", "seed", "direction", "measure", "x", "value"]]
    moved = scores[(scores.case == TRAINED) & (scores.measure == "transpositions")]
    moved = moved.rename(columns={"system": "architecture", "x": "distance", "value": "share"})
    write_tables(
        files, {"scores": scores, "transpositions": moved.drop(columns=["case", "measure"])}
    )
    write_answer(files, "Do the networks err as people do?", partial(rule, scores))

"""Do two tasks cost the sum of the hidden units that each needs alone?"""

from functools import partial

import numpy as np
import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS, CannotTellError, Interval
from srnlab.analysis.learning import responses, right_examples
from srnlab.analysis.subjects import Subjects, per_seed
from srnlab.config.grids import Cell
from srnlab.engine.corpus import Corpus
from srnlab.engine.randomness import Sampler, Stream
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kirov_frank.corpus import STREAMS, recall_corpus, task_examples
from srnlab.kirov_frank.extensions.predictions.answering import (
    NEGATIVE,
    POSITIVE,
    TRAINED,
    UNTRAINED,
    trained_cells,
    write_answer,
)
from srnlab.kirov_frank.settings import TaskSettings
from srnlab.kirov_frank.training import untrained_networks

CRITERIA = (0.8, 0.75)  # shares of whole strings right. The first decides.
# The task that stands for both directions at once, in each case.
_BOTH = {TRAINED: "mixed", POSITIVE: "split", NEGATIVE: "twin", UNTRAINED: "mixed"}
_HALFWAY = 0.5  # between the dearer task's units and the sum
_TESTED, _RESAMPLES = 1_000, 2_000


def _test_set(settings: TaskSettings) -> Corpus:
    examples = task_examples(settings.task, settings)
    sampler = Sampler(np.array([example.weight for example in examples]))
    drawn = sampler.draw(Stream(STREAMS, "units"), _TESTED)
    return recall_corpus([examples[number] for number in drawn], settings.alphabet_size)


def measure(subjects: Subjects, corpus: Corpus) -> pd.DataFrame:
    return per_seed(
        subjects,
        None,
        ["accuracy"],
        lambda each: right_examples(responses(each, corpus), corpus).mean(),
    )


def units_needed(sizes: np.ndarray, accuracy: np.ndarray, criterion: float) -> float:
    """Interpolate where accuracy first reaches the criterion. If it never does, give infinity."""
    if not (is_reached := accuracy >= criterion).any():
        return np.inf
    first = int(is_reached.argmax())
    around = slice(max(first - 1, 0), first + 1)
    return float(np.interp(criterion, accuracy[around], sizes[around]))


def _resampled_units(rows: pd.DataFrame, task: str, criterion: float) -> np.ndarray:
    """Give the units that a task needs: by all seeds, and then by each bootstrap sample of them."""
    table = (
        rows[rows.task == task]
        .pivot(index="seed", columns="hidden_units", values="accuracy")
        .dropna()
    )
    if len(table) < MIN_NETWORKS:
        raise CannotTellError(f"It needs {MIN_NETWORKS} usable {task} networks of each size.")
    samples = Stream(STREAMS, "bootstrap", task).below(len(table), _RESAMPLES, len(table))
    means = [table.mean().to_numpy(), *table.to_numpy()[samples].mean(axis=1)]
    return np.array([units_needed(table.columns.to_numpy(), each, criterion) for each in means])


def cost_index(rows: pd.DataFrame, both: str, criterion: float) -> tuple[Interval, list[float]]:
    """Put the units for both directions on a scale from the larger need (0) to their sum (1)."""
    units = [_resampled_units(rows, task, criterion) for task in ("forward", "backward", both)]
    if not np.isfinite(units[:2]).all():
        raise CannotTellError(f"One direction alone does not reliably reach {criterion:.0%}.")
    index = (units[2] - np.maximum(*units[:2])) / np.minimum(*units[:2])
    low, high = np.quantile(index[1:], [0.025, 0.975], method="nearest")
    return Interval(index[0], low, high), [needed[0] for needed in units]


def rule(scores: pd.DataFrame, case: str) -> tuple[str, str]:
    rows = scores[scores.case == (UNTRAINED if case == UNTRAINED else TRAINED)]
    found = {criterion: cost_index(rows, _BOTH[case], criterion) for criterion in CRITERIA}
    evidence = [
        f"For {criterion:.0%} right, forward recall needs {forward:.1f} units, backward "
        f"{backward:.1f} and both {both:.1f}: an index of {index}."
        for criterion, (index, (forward, backward, both)) in found.items()
    ]
    index, _ = found[CRITERIA[0]]
    answer = index.exceeds(_HALFWAY)
    return answer, " ".join([*evidence, "The sum would give 1, and the larger of the two needs 0."])


def run(files: Files, cells: list[Cell[TaskSettings]]) -> None:
    parts = []
    for cell in trained_cells(files, cells):
        settings, corpus = cell.settings, _test_set(cell.settings)
        untrained = untrained_networks(settings, settings.task, cell.networks)
        for case, networks in ((TRAINED, cell.networks), (UNTRAINED, untrained)):
            rows = cell.labelled(measure(networks, corpus), case=case, task=settings.task)
            parts.append(rows.assign(hidden_units=settings.hidden_units))
    scores = pd.concat(parts)[["case", "task", "hidden_units", "seed", "accuracy"]]
    write_tables(files, {"scores": scores})
    write_answer(files, "Do two tasks cost the sum of their hidden units?", partial(rule, scores))

"""Recall errors and mutual information by position in the input string (Figures 3, 6, 9, 13)."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import xlogy

from srnlab.analysis import learning
from srnlab.analysis.intervals import summarise
from srnlab.analysis.subjects import Subjects, labelled, per_seed
from srnlab.engine.corpus import NO_TARGET, Corpus
from srnlab.engine.history import ANALYSED, NOT_DIVERGED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kirov_frank.corpus import CUE, NULL, read_corpus, recalled_positions
from srnlab.store.networks import Block, block_file, read_block

POINT = ["direction", "recall", "length", "position"]


def shown_lengths(max_length: int) -> list[int]:
    """Pick three lengths around two thirds of the longest: 5, 6 and 7 for the paper's corpus."""
    middle = round(2 * max_length / 3)
    return [length for length in (middle - 1, middle, middle + 1) if 1 <= length <= max_length]


def _points(corpus: Corpus) -> tuple[pd.DataFrame, np.ndarray]:
    """List the points of the error curves, and the point that each recall step belongs to."""
    direction = {cue: name for name, cue in CUE.items()}
    rows = []
    for example in corpus.examples:
        length = example.target.count(NULL)
        cues = example.input[length:]
        rows += [
            (direction[cues[step]], step // length + 1, length, position + 1)
            for step, position in enumerate(recalled_positions(length, cues))
        ]
    groups = pd.DataFrame(rows, columns=POINT).groupby(POINT)
    return groups.size().reset_index(name="strings"), groups.ngroup().to_numpy()


def mutual_information(counts: np.ndarray) -> np.ndarray:
    """Give the mutual information in bits of tables of counts, (..., target, output)."""
    joint = counts / counts.sum(axis=(-2, -1), keepdims=True)

    def entropy(p: np.ndarray) -> np.ndarray:
        return -xlogy(p, p).sum(axis=-1) / np.log(2)

    apart = entropy(joint.sum(axis=-1)) + entropy(joint.sum(axis=-2))
    return np.maximum(apart - entropy(joint.reshape(*joint.shape[:-2], -1)), 0)


def _last_of_first_recall(corpus: Corpus) -> np.ndarray:
    """Give, for each step of the corpus, the step at which its example's first recall ends."""
    lengths = np.array([example.target.count(NULL) for example in corpus.examples])
    return np.repeat(corpus.steps.starts[:-1] + 2 * lengths - 1, corpus.lengths)


def recall_tables(subjects: Subjects, corpus: Corpus) -> dict[str, pd.DataFrame]:
    """Give the `errors` and `information` at each point, and the `confusions` behind both.

    `repeat_error` is what a second recall would score without any store, by repeating the first
    recall's last output.
    """
    points, point = _points(corpus)
    recalling = corpus.steps.targets != NO_TARGET
    shape = (len(points), len(corpus.outputs) - 1, len(corpus.outputs))
    targets = corpus.steps.targets[recalling]
    row = (point * shape[1] + targets) * shape[2]
    repeated = _last_of_first_recall(corpus)[recalling]
    errors, information, confusions = {}, {}, [np.empty((0, 5), int)]
    for seed, subject in subjects.items():
        chosen = learning.responses(subject, corpus)
        cells = row + chosen[recalling] % shape[2]  # no winner counts as the null output
        counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
        wrong = counts.sum(axis=(1, 2)) - np.trace(counts, axis1=1, axis2=2)
        repeat_error = np.bincount(point, chosen[repeated] != targets) / points.strings
        errors[seed] = np.column_stack(
            [
                wrong / points.strings,
                counts[..., -1].sum(axis=1),
                repeat_error.where(points.recall == 2),
            ]
        )
        information[seed] = mutual_information(counts)
        seen = np.nonzero(counts)
        confusions.append(np.column_stack([np.full(len(seen[0]), seed), *seen, counts[seen]]))
    seeds, where, target, output, count = np.concatenate(confusions).T
    confused = points[POINT].iloc[where].assign(target=target, output=output, count=count)
    confused.insert(0, "seed", seeds)
    return {
        "errors": per_seed(errors, points[POINT], ["error", "nulls", "repeat_error"], np.asarray),
        "information": per_seed(information, points, ["information"], np.asarray),
        "confusions": confused.reset_index(drop=True),
    }


def error_curves(errors: pd.DataFrame) -> pd.DataFrame:
    """Average the errors over networks. Figure 9's combined curve has the direction `both`."""
    two_way = errors[~errors.task.isin(list(CUE))]
    both = two_way.groupby(["task", "seed", *POINT[1:]], as_index=False).error.mean()
    curves = summarise(
        pd.concat([errors, both.assign(direction="both")]), ["task", *POINT], "error"
    )
    repeating = errors.groupby(["task", *POINT], as_index=False).repeat_error.mean()
    return curves.merge(repeating, how="left")


def error_tables(
    block: Block, path: Path, trained_on: Corpus, tested_on: Corpus
) -> dict[str, pd.DataFrame]:
    """Measure the block at `path`. Only `training` and `curves` have unusable networks too."""
    usable = block.networks(*ANALYSED)
    right = {
        seed: learning.right_examples(learning.responses(network, trained_on), trained_on)
        for seed, network in block.networks(*NOT_DIVERGED).items()
    }
    exact = {seed: np.average(hits, weights=trained_on.weights) for seed, hits in right.items()}
    lengths = np.array([example.target.count(NULL) for example in trained_on.examples])
    tables = {
        "training": learning.training_table(block.outcomes, block_file(path), exact),
        "curves": learning.learning_curves(block.outcomes),
        "accuracy": learning.accuracy_by_length(
            {seed: right[seed] for seed in usable}, lengths, trained_on.weights
        ),
        **recall_tables(usable, tested_on),
    }
    return {name: labelled(rows, task=block.settings["task"]) for name, rows in tables.items()}


def run(files: Files, alphabet_size: int) -> None:
    trained_on = read_corpus(files.input("corpus"), alphabet_size)
    tested_on = read_corpus(files.input("test_corpus"), alphabet_size)
    path = files.input("networks")
    write_tables(files, error_tables(read_block(path), path, trained_on, tested_on))

"""Measures of any model, by the functions that the pipeline uses. docs/api.md is their manual.

Each takes one model or a mapping of them, and gives a table with the mapping's keys in `seed`.
"""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from srnlab import api
from srnlab.analysis import fixed_points as dynamics
from srnlab.analysis import memory
from srnlab.analysis import stimuli as _stimuli
from srnlab.analysis.accuracy import errors_by_position
from srnlab.analysis.lines import read_texts, text_corpus, warn_of_unknown
from srnlab.analysis.similarity import similarity_maps
from srnlab.analysis.subjects import Subjects, grid, labelled, per_seed
from srnlab.analysis.surprisal import surprisals
from srnlab.engine.arrays import matrix_shape, shaped
from srnlab.engine.corpus import Corpus, read_pairs
from srnlab.engine.model import Model, Subject
from srnlab.engine.symbols import BLANK, START, UNKNOWN, split_symbols, unit_numbers
from srnlab.engine.wrappers import as_subject, perturb
from srnlab.errors import (
    InputError,
    UnknownSymbolWarning,
    amount,
    flag,
    listing,
    one_of,
    whole_number,
)
from srnlab.kirov_frank import corpus as tasks
from srnlab.kirov_frank import correlations as _depletion
from srnlab.kirov_frank import ideal_distances
from srnlab.kirov_frank.errors import recall_tables
from srnlab.kirov_frank.probes import flips as _flips
from srnlab.kirov_frank.probes import linear_copy as _linear
from srnlab.kirov_frank.probes import lists as _lists
from srnlab.kirov_frank.probes import packing as _packing
from srnlab.kirov_frank.probes import patching as _patching
from srnlab.kirov_frank.probes import rates as _rates
from srnlab.kirov_frank.probes import running_sums as _sums
from srnlab.kirov_frank.probes import separation as _separation
from srnlab.kirov_frank.probes import span as _span
from srnlab.kirov_frank.probes.any_model import (
    PAPER_LENGTHS,
    alphabet_size_of,
    checked_lengths,
    recall_examples,
    recalling,
)
from srnlab.kirov_frank.probes.trials import Trials

__all__ = [
    "decoding",
    "depletion",
    "errors",
    "fixed_points",
    "flips",
    "influence",
    "linear_recall",
    "model_fit",
    "packing",
    "patching",
    "rates",
    "running_sums",
    "separation",
    "similarity",
    "span",
    "stimuli",
    "substitution",
    "surprisal",
    "transpositions",
]

Models = Model | Mapping[Any, Model]
Symbols = str | Sequence[str]


class _KeyedModels:
    """A caller's models, numbered while they are measured so that their keys can be anything."""

    def __init__(self, models: Models) -> None:
        if not isinstance(models, Mapping):
            models = {getattr(getattr(models, "training", None), "seed", 0): models}
        if not models:
            raise InputError("there is no model to measure: the mapping is empty")
        self._keys = pd.Series(list(models))
        self.subjects = dict(enumerate(map(as_subject, models.values())))
        self.first = self.subjects[0]

    def alike(self) -> Subjects:
        if len({(each.inputs, each.outputs) for each in self.subjects.values()}) > 1:
            raise InputError("the models must have the same symbols, in the same order")
        return self.subjects

    def keyed(self, frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame.reset_index(drop=True)
        return frame.assign(seed=self._keys[frame.seed.astype(int)].reset_index(drop=True))


def _whole_recalls(task: str) -> str:
    """Check the task of a measure that recalls each string once, in one direction."""
    if task in ("interleaved", "extended"):
        raise InputError(
            f"this measure recalls a string once and in one direction, so it cannot test {task} "
            "recall. Give the task 'mixed' for both directions, whatever the model learned"
        )
    return one_of("task", task, ("forward", "backward", "mixed"))


def _each_way(
    models: Models, task: str, length: int, measure: Callable[[Subjects, Trials], pd.DataFrame]
) -> pd.DataFrame:
    """Take a measure on all strings of a length, in each direction of recall that a task has."""
    given, [length] = _KeyedModels(models), checked_lengths([length], 2)
    subjects, alphabet_size = recalling(given.subjects)
    parts = [
        labelled(measure(subjects, Trials(alphabet_size, length, way)), task=task, direction=way)
        for way in tasks.directions(_whole_recalls(task))
    ]
    return given.keyed(pd.concat(parts))


def _recalling_bits(given: _KeyedModels, what_is: str) -> Subjects:
    subjects, alphabet_size = recalling(given.subjects)
    if alphabet_size != 2:
        raise InputError(f"{what_is} defined for two symbols, and not {alphabet_size}")
    return subjects


def _batches(subject: Subject, sequences: Iterable[Symbols]) -> list[np.ndarray]:
    """Turn a caller's sequences into input unit numbers, with one array for each length."""
    if isinstance(sequences, str) or not isinstance(sequences, Iterable):
        raise InputError(f"sequences must be a list of inputs, not {sequences!r:.60}")
    symbols = subject.inputs
    numbers = [unit_numbers(split_symbols(each, symbols), symbols, "input") for each in sequences]
    if not numbers or not all(map(len, numbers)):
        raise InputError("sequences must list at least one input, and none that is empty")
    return [np.array(list(batch)) for _, batch in groupby(sorted(numbers, key=len), len)]


def errors(
    models: Models,
    task: str | None = None,
    lengths: Iterable[int] | int | None = None,
    *,
    examples: Iterable[tuple[Symbols, Symbols]] | None = None,
    ignore: str | None = None,
    noise: float = 0,
    lesion: Iterable[int] = (),
    seed: int = 0,
    max_strings: int = 4096,
    repeats: bool = True,
    data: str | os.PathLike[str] = "data",
) -> pd.DataFrame:
    """Give the share of wrong outputs at each position, on a task or on your own `examples`.

    `task` names a recall task or a cached corpus. `noise`, `lesion` and `seed` are as for
    `srnlab.perturb`. A target equal to `ignore` is not scored.
    """
    given = _KeyedModels(models)
    if not isinstance(ignore, str | None):
        raise InputError(f"ignore must be one symbol or None, not {ignore!r}")
    if (task is None) == (examples is None) or not isinstance(task, str | None):
        raise InputError("give either a task, like 'mixed', or `examples=` (input, target) pairs")
    perturbed = {n: perturb(each, noise, lesion, seed) for n, each in given.subjects.items()}
    if noise or list(np.ravel(lesion)):  # type: ignore[call-overload]
        given.subjects = perturbed
    if task is not None and "/" not in task:
        subjects, alphabet_size = recalling(given.subjects)
        tested = "extended" if task == "mixed" else task  # whose first recall is the mixed task
        lengths = PAPER_LENGTHS if lengths is None else lengths
        corpus = tasks.recall_corpus(
            recall_examples(tested, lengths, alphabet_size, max_strings, repeats), alphabet_size
        )
        return given.keyed(labelled(recall_tables(subjects, corpus)["errors"], task=task))
    if task is not None:
        examples = api.examples(task, lengths, data=data)
    elif lengths is not None:
        raise InputError("lengths go with a task's name; your own examples have theirs")
    first = given.first
    ignore = ignore or (tasks.NULL if alphabet_size_of(first) else BLANK)
    pairs = read_pairs(examples, first.inputs, [*first.outputs, ignore])  # type: ignore[arg-type]
    if not pairs:
        raise InputError("there is no example to test on")
    corpus = Corpus(pairs, first.inputs, first.outputs, ignore)
    return given.keyed(errors_by_position(given.alike(), corpus))


def flips(models: Models, task: str = "mixed", *, length: int = 7) -> pd.DataFrame:
    """Give the `share` of strings whose answer for a `position` changes with the symbol `changed`.

    A perfect store has 1 where the two are the same position, and 0 elsewhere.
    """
    return _each_way(models, task, length, _flips.flips)


def span(models: Models, task: str = "mixed") -> pd.DataFrame:
    """Fit the span formula to each model's answers, and score how well it foresees the mistakes.

    `majority_kappa` is the rival of `kappa`: it foresees the mistakes that most other models make.
    """
    given = _KeyedModels(models)
    subjects = _recalling_bits(given, "the span formula is")
    parts = [
        labelled(_span.span_fits(subjects, way), task=task, direction=way)
        for way in tasks.directions(_whole_recalls(task))
    ]
    return given.keyed(_span.with_majority(pd.concat(parts)))


def transpositions(
    models: Models, task: str = "mixed", length: int = 8, *, max_strings: int = 1000
) -> pd.DataFrame:
    """Give how far symbols move when lists without repeats are recalled in a wrong order.

    `share` is each `distance`'s share of the symbols that were given at another place.
    """
    given, [length] = _KeyedModels(models), checked_lengths([length], 2)
    subjects, alphabet_size = recalling(given.subjects)
    if length > alphabet_size:
        raise InputError(
            f"a list of {length} without repeats needs more than {alphabet_size} symbols"
        )
    # The seed 1 draws other lists than training's, wherever there are many.
    lists = tasks.strings(
        alphabet_size, length, whole_number("max_strings", max_strings, 1, 10**6), 1, False
    )
    parts = [
        labelled(_lists.transpositions(subjects, lists, way), task=task, direction=way)
        for way in tasks.directions(_whole_recalls(task))
    ]
    return given.keyed(pd.concat(parts))


def similarity(
    models: Models, sequences: Iterable[Symbols] | None = None, *, length: int = 9
) -> pd.DataFrame:
    """Correlate the states at steps i and j: of storing all strings, or of your `sequences`."""
    given = _KeyedModels(models)
    if sequences is not None:
        return given.keyed(similarity_maps(given.alike(), _batches(given.first, sequences)))
    if alphabet_size_of(given.first) is None:
        raise InputError("this model was not made for recall, so give it `sequences`")
    subjects, alphabet_size = recalling(given.subjects)
    strings = ideal_distances.map_strings(alphabet_size, *checked_lengths([length], 2))
    return given.keyed(similarity_maps(subjects, [strings]))


def model_fit(models: Models, *, length: int = 9) -> pd.DataFrame:
    """Correlate each model's similarity map with the map of each idealized machine."""
    given, [length] = _KeyedModels(models), checked_lengths([length], 2)
    subjects, alphabet_size = recalling(given.subjects)
    similarity = similarity_maps(subjects, [ideal_distances.map_strings(alphabet_size, length)])
    maps = ideal_distances.as_maps(similarity, "seed")
    ideal = ideal_distances.ideal_maps(alphabet_size, length)
    return given.keyed(ideal_distances.model_fit(maps, ideal))


def depletion(models: Models, task: str = "mixed") -> pd.DataFrame:
    """Correlate the states of strings that differ in what is recalled first, before and after."""
    given = _KeyedModels(models)
    subjects, alphabet_size = recalling(given.subjects)
    rows = _depletion.depletion(subjects, _whole_recalls(task), alphabet_size)
    return given.keyed(labelled(rows, task=task))


def _memory_map(
    models: Models,
    task: str,
    length: int,
    sequences: Iterable[Symbols] | None,
    column: str,
    measure: Callable[[Subject, np.ndarray, int, int, np.ndarray], np.ndarray],
) -> pd.DataFrame:
    """`measure` takes a model, the inputs, the positions and symbols that vary, and the folds."""

    def table(subjects: Subjects, inputs: np.ndarray, positions: int, *more: Any) -> pd.DataFrame:
        cells = grid(position=range(1, positions + 1), step=range(1, inputs.shape[1] + 1))
        return per_seed(subjects, cells, [column], lambda s: measure(s, inputs, positions, *more))

    if sequences is None:
        return _each_way(
            models,
            task,
            length,
            lambda s, t: table(s, t.inputs, t.length, t.alphabet_size, t.folds),
        )
    given = _KeyedModels(models)
    *shorter, inputs = _batches(given.first, sequences)
    if shorter:
        raise InputError("the sequences must all have one length")
    folds = np.arange(len(inputs)) % 4
    return given.keyed(
        table(given.alike(), inputs, inputs.shape[1], len(given.first.inputs), folds)
    )


def influence(
    models: Models,
    task: str = "mixed",
    *,
    length: int = 6,
    sequences: Iterable[Symbols] | None = None,
) -> pd.DataFrame:
    """Give how far the state at each step moves when the symbol at one position is changed."""

    def measure(s: Subject, inputs: np.ndarray, positions: int, symbols: int, _: Any) -> np.ndarray:
        return memory.influence(s, inputs, positions, symbols)

    return _memory_map(models, task, length, sequences, "influence", measure)


def decoding(
    models: Models,
    task: str = "mixed",
    *,
    length: int = 6,
    sequences: Iterable[Symbols] | None = None,
    noise: float = 0.05,
) -> pd.DataFrame:
    """Give how often a linear read-out gets each position's symbol from the state at each step.

    `noise` is the SD of the noise on the state, as a share of a unit's range.
    """
    if not amount("noise", noise):
        raise InputError("noise must be above 0: without any, the faintest trace can be read")

    def measure(s: Subject, inputs: np.ndarray, positions: int, _: int, folds: Any) -> np.ndarray:
        spread = noise * s.unit_range
        return memory.decoding(s.states(inputs), inputs[:, :positions], folds, spread)

    return _memory_map(models, task, length, sequences, "decoding", measure)


def packing(
    models: Models, task: str = "mixed", *, length: int = 6, searched: bool = False
) -> pd.DataFrame:
    """Give the bits that are recalled from 1 to 6 dimensions. `used_bits` decides."""
    searched = flag("searched", searched)
    return _each_way(models, task, length, lambda s, t: _packing.packing(s, t, searched))


def linear_recall(
    models: Models, task: str = "mixed", *, lengths: Iterable[int] = _linear.LENGTHS
) -> pd.DataFrame:
    """Give the `error` of each simple network, and the `linear_error` of a linear copy of it.

    `kept` is the share of the network's lead over chance that the copy keeps. With errors of 0.1
    and 0.2 on strings of 0s and 1s, it is (0.5 − 0.2) / (0.5 − 0.1) = 0.75.
    """
    given = _KeyedModels(models)
    networks = {n: one for n, one in given.subjects.items() if _linear.has_linear_copy(one)}
    if len(networks) < len(given.subjects):
        raise InputError("only a simple network (an SRN) without feedback has a linear copy")
    _, alphabet_size = recalling(networks)
    listed = checked_lengths(lengths, 2)
    parts = [
        labelled(
            _linear.linear_recall(networks, alphabet_size, way, listed), task=task, direction=way
        )
        for way in tasks.directions(_whole_recalls(task))
    ]
    return given.keyed(pd.concat(parts))


def rates(models: Models, task: str = "mixed", *, length: int = 4) -> pd.DataFrame:
    """Give the factor by which a symbol's trace changes at each step, in each phase."""
    return _each_way(models, task, length, _rates.rates)


def separation(models: Models, *, lengths: Iterable[int] = _separation.LENGTHS) -> pd.DataFrame:
    """Score from 0 to 1 whether forward and backward recall read separate parts of the state."""
    given = _KeyedModels(models)
    subjects, alphabet_size = recalling(given.subjects)
    return given.keyed(_separation.separation(subjects, alphabet_size, checked_lengths(lengths, 2)))


def _of_sums(
    measure: Callable[[Subjects, str, int], pd.DataFrame], models: Models, task: str, count: int
) -> pd.DataFrame:
    given = _KeyedModels(models)
    subjects = _recalling_bits(given, "running sums are")
    rows = measure(subjects, _whole_recalls(task), whole_number("count", count, 1, 12))
    return given.keyed(labelled(rows, task=task))


def running_sums(models: Models, task: str = "mixed", *, count: int = 4) -> pd.DataFrame:
    """Give the `decay` and `intake` of the running sums that best describe the stored state."""
    return _of_sums(_sums.running_sums, models, task, count)


def substitution(models: Models, task: str = "mixed", *, count: int = 4) -> pd.DataFrame:
    """Score how well running sums, or else slots, give a model's outputs in place of its state."""
    return _of_sums(_sums.substitution, models, task, count)


def patching(models: Models, task: str, subspace: ArrayLike, *, length: int = 4) -> pd.DataFrame:
    """Give how often recall follows another string, whose state replaces a subspace of its own.

    `subspace` has one direction of the state in each row.
    """

    def measure(subjects: Subjects, trials: Trials) -> pd.DataFrame:
        count, _ = matrix_shape("subspace", subspace)
        rows = np.atleast_2d(np.asarray(subspace))
        for subject in subjects.values():
            basis = shaped("subspace", rows, (count, len(subject.initial_state)), float)
        return _patching.patching(subjects, trials, np.linalg.pinv(basis) @ basis)

    return _each_way(models, task, length, measure)


def fixed_points(models: Models, symbol: str) -> pd.DataFrame:
    """Find states that one input symbol leaves as they are, and give their eigenvalues."""
    given, parts = _KeyedModels(models), []
    for number, subject in given.subjects.items():
        unit = subject.inputs.index(one_of("input symbol", symbol, subject.inputs))
        rows = labelled(dynamics.fixed_points(subject, unit), symbol=symbol)
        rows.insert(0, "seed", number)
        parts.append(rows)
    return given.keyed(pd.concat([rows for rows in parts if len(rows)] or parts))


def surprisal(
    models: Models, lines: Iterable[Symbols], *, carry_state: bool | None = None
) -> pd.DataFrame:
    """Give each symbol's surprisal in bits, for models that predict the next symbol.

    With `carry_state`, the default for a model without a start marker, the lines are one stream.
    """
    given = _KeyedModels(models)
    first = given.first
    is_stream = (
        START not in first.inputs if carry_state is None else flag("carry_state", carry_state)
    )
    texts = read_texts(lines, first, is_stream)
    corpus = text_corpus(list(texts.values()), first, is_stream)
    parts = {n: surprisals(each, corpus, is_stream) for n, each in given.alike().items()}
    strange = {symbol for text in texts.values() for symbol in text} - set(first.inputs)
    warn_of_unknown(strange, f"Each is scored as {UNKNOWN}, so they cannot differ.")
    rows = pd.concat(parts, names=["seed", None]).reset_index("seed")
    rows["sequence"] = np.array(list(texts))[rows.sequence - 1]
    return given.keyed(rows)


def stimuli(models: Models, table: pd.DataFrame) -> pd.DataFrame:
    """Give the surprisal in `bits` of each row's `critical` region after its `context`.

    Every `item` needs every `condition`. Rows that a model cannot score are marked `unknown`.
    """
    if not isinstance(table, pd.DataFrame) or not set(_stimuli.COLUMNS) <= set(table):
        raise InputError(f"table must be a DataFrame with the columns {listing(_stimuli.COLUMNS)}")
    if taken := set(table) & set(_stimuli.RESULTS):
        raise InputError(f"the result has a column {min(taken)} of its own. Rename yours.")
    if table.empty:
        raise InputError("the table has no rows")

    def error(row: int, problem: str) -> InputError:
        return InputError(f"the row at index {table.index[row]}: {problem}")

    given, rows = _KeyedModels(models), table.reset_index(drop=True)
    _stimuli.check_design(rows, error)
    items = _stimuli.as_stimuli(rows, given.first.inputs, given.first.outputs, error)
    if items.notes:
        warnings.warn(" ".join(items.notes), UnknownSymbolWarning, stacklevel=2)
    return given.keyed(_stimuli.with_items(items.scores(given.alike()), rows))

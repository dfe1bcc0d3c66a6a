"""A table of stimuli, and the surprisal at each row's critical region."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, per_seed
from srnlab.analysis.surprisal import step_scores
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.model import Subject
from srnlab.engine.symbols import BLANK, END, START, UNKNOWN, split_symbols, tidy
from srnlab.errors import InputError, listing
from srnlab.wording import counted

COLUMNS = ("item", "condition", "context", "critical")
RESULTS = ("seed", "bits", "unknown")

Complaint = Callable[[Any, str], InputError]  # makes the error about a row


def as_text(cells: pd.Series) -> pd.Series:
    """Give a column of any type as text, in which a missing value is empty."""
    return cells.astype("str").fillna("")


def check_design(table: pd.DataFrame, error: Complaint) -> None:
    """Refuse a table unless each item has each condition once."""
    for column in ("item", "condition", "critical"):
        is_empty = as_text(table[column]).str.strip() == ""
        if is_empty.any():
            problem = f"the {column} cell is empty. Fill it in, or delete the row."
            raise error(is_empty.idxmax(), problem)
    is_repeated = table.duplicated(["item", "condition"])
    if is_repeated.any():
        row = is_repeated.idxmax()
        item, condition = table["item"][row], table.condition[row]
        raise error(
            row, f"item {item} has a second row for {condition!r}. Give each item its own name."
        )
    conditions = list(table.condition.unique())
    sizes = table.groupby("item", sort=False, observed=True).condition.transform("size")
    if sizes.min() < len(conditions):
        row = (sizes < len(conditions)).idxmax()
        item = table["item"][row]
        lacking = set(conditions) - set(table.condition[table["item"] == item])
        raise error(
            row,
            f"item {item} lacks the condition {listing(sorted(map(repr, lacking)))}. Add its row, "
            f"or mend a misspelling. The conditions are {listing(conditions)}.",
        )


@dataclass(frozen=True)
class Stimuli:
    """A table's rows as examples in which only the critical symbols have targets."""

    table: pd.DataFrame
    examples: list[Example | None]  # None where the model has no way to score the row
    unknown: np.ndarray
    notes: list[str]

    def scores(self, subjects: Subjects) -> pd.DataFrame:
        """Give the `bits` of each `row` for each subject, summed over the critical symbols."""
        usable = [row for row, example in enumerate(self.examples) if example]
        examples = [example for example in self.examples if example]

        def measure(subject: Subject) -> np.ndarray:
            bits = np.full(len(self.examples), np.nan)
            if usable:
                corpus = Corpus(examples, subject.inputs, subject.outputs, BLANK)
                steps, _ = step_scores(subject, corpus, is_stream=False)
                steps[corpus.steps.targets < 0] = 0
                bits[usable] = np.add.reduceat(steps, corpus.steps.starts[:-1])
            return bits

        rows = pd.DataFrame({"row": range(len(self.examples)), "unknown": self.unknown})
        return per_seed(subjects, rows, ["bits"], measure)


def _tied_by_unknown(
    table: pd.DataFrame, as_written: Sequence[tuple], as_heard: Sequence[tuple]
) -> np.ndarray:
    """Mark the rows that differ from another row of their item in unknown symbols alone."""
    versions = defaultdict(set)
    keys = list(zip(table["item"], as_heard, strict=True))
    for key, written in zip(keys, as_written, strict=True):
        versions[key].add(written)
    return np.array([len(versions[key]) > 1 for key in keys])


def _left_out(items: pd.Series, why: str) -> list[str]:
    names = items.drop_duplicates()
    if names.empty:
        return []
    return [f"The effects leave out {counted(len(names), 'item')} ({listing(names)}), {why}."]


def as_stimuli(
    table: pd.DataFrame, inputs: Sequence[str], outputs: Collection[str], error: Complaint
) -> Stimuli:
    """Split the texts into a model's symbols. Letters are joined as written, with their spaces."""
    heard, said = set(inputs), set(outputs)
    with_end = [*inputs, END]
    examples: list[Example | None] = []
    as_written, as_heard, lacks_symbols = [], [], []
    strange: set[str] = set()
    strange_context: set[str] = set()
    texts = zip(table.index, as_text(table.context), as_text(table.critical), strict=True)
    for row, context_text, critical_text in texts:
        context = split_symbols(tidy(context_text).lstrip(), with_end)
        critical = split_symbols(tidy(critical_text).rstrip(), with_end)
        if START in heard and context[:1] != [START]:
            context = [START, *context]
        if not context:
            raise error(row, "this network has no start marker, so the context cannot be empty")
        lacking = (set(critical) - (said - {UNKNOWN})) | (set(critical[:-1]) - heard)
        if UNKNOWN in heard:
            strange_context |= set(context) - heard
        else:
            lacking |= set(context) - heard
        given = [s if s in heard else UNKNOWN for s in [*context, *critical[:-1]]]
        target = [s if s in said else UNKNOWN for s in critical]
        can_score = set(given) <= heard and set(target) <= said
        unscored = [BLANK] * (len(context) - 1)
        examples.append(Example(given, unscored + target) if can_score else None)
        as_written.append((*context, *critical))
        as_heard.append((*given[: len(context)], *critical))
        lacks_symbols.append(bool(lacking))
        strange |= lacking
    is_unscored = np.array(lacks_symbols)
    is_tied = _tied_by_unknown(table, as_written, as_heard) & ~is_unscored
    needed = listing(sorted(map(repr, strange)))
    notes = [
        *_left_out(table["item"][is_unscored], f"which cannot be scored without {needed}"),
        *_left_out(table["item"][is_tied], "whose conditions differ only in unknown symbols"),
    ]
    if strange_context:
        replaced = listing(sorted(map(repr, strange_context)))
        notes.append(f"In contexts, {UNKNOWN} stands for {replaced}.")
    return Stimuli(table, examples, is_unscored | is_tied, notes)


def with_items(scores: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """Put the table's columns in place of each score's row number."""
    scores = scores.reset_index(drop=True)
    rows = table.iloc[scores.row].reset_index(drop=True)
    return pd.concat([scores[["seed"]], rows, scores[["bits", "unknown"]]], axis=1)

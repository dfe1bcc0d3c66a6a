"""Surprisal at the critical region of items, and how it differs between their conditions."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis.subjects import Subjects, labelled, per_seed
from srnlab.analysis.surprisal import step_scores
from srnlab.engine.corpus import BLANK, START, UNKNOWN, Corpus, Example, split_symbols, tidy
from srnlab.engine.model import Subject
from srnlab.errors import InputError, listing
from srnlab.wording import counted

COLUMNS = ("item", "condition", "context", "critical")
RESULTS = ("seed", "bits", "unknown")
EFFECTS = ["effect_bits", "preferred"]
EFFECT_COLUMNS = ["seed", "condition", "factor", "level", *EFFECTS, "items"]
_MOST_LEVELS = 70  # of a column by which effects are told apart

Complaint = Callable[[Any, str], InputError]  # makes the error about a row


def check_design(table: pd.DataFrame, error: Complaint) -> None:
    """Refuse a table unless each item has each condition once."""
    for column in ("item", "condition", "critical"):
        for row in table.index[table[column].fillna("").astype(str).str.strip() == ""]:
            raise error(row, f"the {column} cell is empty. Fill it in, or delete the row.")
    for row, (item, condition) in table[table.duplicated(["item", "condition"])][
        ["item", "condition"]
    ].iterrows():
        raise error(
            row, f"item {item} has a second row for {condition!r}. Give each item its own name."
        )
    conditions = list(table.condition.unique())
    sizes = table.groupby("item", sort=False, observed=True).condition.transform("size")
    for row, item in table["item"][sizes < len(conditions)].items():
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


def _notes(items: pd.Series, strange: set[str], strange_context: set[str]) -> list[str]:
    notes = []
    if len(items):
        notes.append(
            f"The effects leave out {counted(len(items), 'item')} ({listing(items)}), which cannot "
            f"be scored without {listing(sorted(map(repr, strange)))}."
        )
    if strange_context:
        notes.append(
            f"In contexts, {UNKNOWN} stands for {listing(sorted(map(repr, strange_context)))}."
        )
    return notes


def as_stimuli(
    table: pd.DataFrame, inputs: Sequence[str], outputs: Collection[str], error: Complaint
) -> Stimuli:
    """Split the texts into a model's symbols. Letters are joined as written, with their spaces."""
    heard, said = set(inputs), set(outputs)
    examples: list[Example | None] = []
    is_unknown, strange, strange_context = [], set(), set()
    for row, *texts in table[["context", "critical"]].fillna("").astype(str).itertuples():
        context = split_symbols(tidy(texts[0]).lstrip(), inputs)
        critical = split_symbols(tidy(texts[1]).rstrip(), inputs)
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
        is_unknown.append(bool(lacking))
        strange |= lacking
    left_out = table["item"][is_unknown].drop_duplicates()
    return Stimuli(
        table, examples, np.array(is_unknown), _notes(left_out, strange, strange_context)
    )


def with_items(scores: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """Put the table's columns in place of each score's row number."""
    scores = scores.reset_index(drop=True)
    rows = table.iloc[scores.row].reset_index(drop=True)
    return pd.concat([scores[["seed"]], rows, scores[["bits", "unknown"]]], axis=1)


def factors_of(table: pd.DataFrame) -> list[str]:
    further = [name for name in table if name not in (*COLUMNS, *RESULTS)]
    return [name for name in further if 1 < table[name].nunique() <= _MOST_LEVELS]


def effects(rows: pd.DataFrame, factors: Sequence[str] = ()) -> pd.DataFrame:
    """Compare each condition with the first: over all items, and at each level of each factor.

    `factor` and `level` are empty for all items. A tie does not count as `preferred`.
    """
    is_reference = rows.condition.isin(rows.condition.iloc[:1])
    known = ~rows["item"].isin(rows["item"][rows.unknown.astype(bool)])
    reference = rows.loc[is_reference & known, ["seed", "item", "bits"]]
    pairs = rows[~is_reference].merge(reference, on=["seed", "item"], suffixes=("", " first"))
    difference = pairs.bits - pairs["bits first"]
    scored = pairs[["seed", "condition"]].assign(effect_bits=difference, preferred=difference > 0)
    parts = []
    for factor in ["", *factors]:
        levels = scored.assign(level=pairs[factor].astype(str) if factor else "")
        groups = levels.groupby(["seed", "condition", "level"], sort=False, as_index=False)
        means = groups.agg(**{name: (name, "mean") for name in EFFECTS}, items=("seed", "size"))
        parts.append(labelled(means, factor=factor))
    return pd.concat(parts)[EFFECT_COLUMNS]

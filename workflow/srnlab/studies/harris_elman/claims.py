"""The paper's claims, each reduced to a statistic per network. Slots are those of Table 1."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from srnlab.steps.files import Files
from srnlab.steps.tables import input_tables, write_tables
from srnlab.store.tables import Tables
from srnlab.studies.harris_elman.measures import THRESHOLD
from srnlab.studies.harris_elman.table1 import distances
from srnlab.verdicts import Claim, Judgement, claim_tables, direction, fact, pattern, value

_COUNTS = (40, 72, 3780)  # words, scripts, items
_CARRIED, _LOST = [5, 23, 39], [16, 20, 30, 32, 36, 44]
_REPEATED_FILLERS = [15, 19, 27, 42, 49]
_CLASSES = ("male_names", "female_names", "place", "thing1", "thing2")
_SECOND_NAME = 3


def _shown_by(networks: pd.Series) -> Judgement:
    return pattern({"script": networks})


def _by_slot(margins: pd.DataFrame, slots: list[int]) -> pd.DataFrame:
    return margins.pivot(index="seed", columns="slot", values="margin").reindex(columns=slots)


def table_claims(tables: Tables, circular: bool) -> Iterator[Claim]:
    items, script = tables("corpus"), tables("shown").script[0]
    counts = (items.word.nunique(), items.script.nunique(), len(items))
    targets = tables("published").drop_duplicates("slot").target.tolist()
    same = items.word[items.script == script].tolist() == targets
    reason = "{} words, {} scripts and {} items; ".format(*counts)
    reason += f"Table 1's targets {'match' if same else 'do not match'}"
    yield Claim(
        "corpus.counts",
        "The corpus has 40 words, 72 scripts and 3,780 items.",
        "Those counts, and that the Laura/Ralph/restaurant script equals Table 1's 51 targets.",
        ("corpus.csv",),
        replace(fact(counts == _COUNTS and same, len(items), reason), published=_COUNTS[2]),
    )
    ours, paper, counted = distances(tables("activations"), tables("table1"))
    fit = value({"script": ours}, paper, at_most=True)
    notes = [fit.reason]
    if len(ours):
        notes.append(f"a last-three-words count model is {counted:.3f} from the paper")
    if circular:
        notes.append("circular: a setting was fitted to this table")
    yield Claim(
        "table1.fit",
        "Table 1 could be one of our networks.",
        "Mean absolute difference over the 59 printed cells. The published value is the paper's "
        "from our networks; a seed's value is its own from the other networks.",
        ("table1.csv", "activations.parquet"),
        replace(fit, reason="; ".join(notes)),
    )


def word_claims(tables: Tables) -> Iterator[Claim]:
    overview, margins = tables("overview").set_index("seed"), tables("margins")
    yield Claim(
        "constants.top_output",
        "Constants are predicted without fault.",
        "The target is the top output in every constant slot of every script.",
        ("overview.csv",),
        _shown_by(overview.constants_right == 1),
    )
    yield Claim(
        "constants.few_rivals",
        "In all but four constant slots, only the target is above 0.20.",
        "At most four constant slots of Table 1's script have anything but the target alone "
        "above 0.20.",
        ("overview.csv",),
        _shown_by(overview.constants_contested <= 4),
    )
    yield Claim(
        "names.silent",
        "Names are never activated.",
        "No name is above 0.20 anywhere in the corpus.",
        ("overview.csv",),
        _shown_by(overview.highest_name <= THRESHOLD),
    )
    yield Claim(
        "fillers.right_category",
        "Place and thing slots always activate the right category.",
        "The top output is in the right class in every place and thing slot of every script.",
        ("margins.csv",),
        _shown_by(margins[margins.group == "fillers"].groupby("seed").top_in_class.min() == 1),
    )
    yield Claim(
        "fillers.not_the_target",
        "Within the category, the right filler is no more active than the others.",
        "The target minus the mean of its rivals is under 0.05 in slots 15, 19, 27, 42 and 49.",
        ("margins.csv",),
        _shown_by(_by_slot(margins, _REPEATED_FILLERS).max(axis=1) < 0.05),
    )


def pronoun_claims(pronouns: pd.DataFrame) -> Iterator[Claim]:
    yield Claim(
        "pronouns.carried",
        "Gender is carried to the pronouns in slots 5, 23 and 39.",
        "The least margin (target minus other gender) of those slots.",
        ("pronouns.csv",),
        direction({"script": _by_slot(pronouns, _CARRIED).min(axis=1)}),
    )
    yield Claim(
        "pronouns.lost_elsewhere",
        "Gender is lost at the other six pronouns.",
        "The margins of slots 16, 20, 30, 32, 36 and 44 are all under 0.20.",
        ("pronouns.csv",),
        _shown_by(_by_slot(pronouns, _LOST).max(axis=1) < 0.2),
    )
    recency = {
        seed: rows.margin.corr(rows.distance, method="spearman")
        for seed, rows in pronouns.groupby("seed")
    }
    yield Claim(
        "pronouns.recency",
        "The more recent the last cue to gender, the better the pronoun.",
        "Spearman correlation of the nine margins with their distance from the last cue.",
        ("pronouns.csv",),
        direction({"script": pd.Series(recency, dtype=float)}, above=False),
    )


def space_claims(tables: Tables) -> Iterator[Claim]:
    clusters, gaps = tables("clusters").set_index("seed"), tables("gaps").groupby("seed")
    for name in _CLASSES:
        yield Claim(
            f"clusters.{name}",
            f"The class '{name.replace('_', ' ')}' clusters together.",
            "Its words form a subtree of Figure 1, leaving out record, store and restaurant.",
            ("clusters.csv",),
            _shown_by(clusters.subtree[clusters.word_class == name] == 1),
        )
    peak_step = gaps.gap.agg(lambda gap: gap.argmax() + 1)
    yield Claim(
        "trajectory.diverges",
        "The two versions' paths differ most right after the cue to gender.",
        "In the first two components, the paths are furthest apart just after the second name "
        "or the word after it.",
        ("gaps.csv",),
        _shown_by(peak_step.isin([_SECOND_NAME, _SECOND_NAME + 1])),
    )
    yield Claim(
        "trajectory.merges",
        "The paths have merged by the end of the sentence.",
        "After the end-of-sentence marker, their distance is under 10% of its peak.",
        ("gaps.csv",),
        _shown_by(gaps.gap.last() < 0.1 * gaps.gap.max()),
    )


def all_claims(tables: Tables, circular: bool) -> list[Claim]:
    return [
        *table_claims(tables, circular),
        *word_claims(tables),
        *pronoun_claims(tables("pronouns")),
        *space_claims(tables),
    ]


def run(files: Files, reading: str, fitted: list[str], judged: bool) -> None:
    """Judge the claims under one reading. Only a reading with the paper's script is `judged`."""
    claims = all_claims(input_tables(files), bool(fitted)) if judged else []
    write_tables(files, claim_tables(claims, "harris_elman", reading, fitted))

"""The paper's claims, each reduced to a statistic per network. Slots are those of Table 1."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from srnlab.analysis.geometry import has_subtree
from srnlab.harris_elman.activations import THRESHOLD
from srnlab.harris_elman.table1 import distances
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.store.tables import Tables
from srnlab.verdicts import (
    TOLERANCE,
    Claim,
    Judgement,
    bound,
    claim_tables,
    direction,
    fact,
    pattern,
    value,
    with_remark,
)

_COUNTS = (40, 72, 3780)  # words, scripts, items
_CARRIED, _LOST = [5, 23, 39], [16, 20, 30, 32, 36, 44]
_REPEATED_FILLERS = [15, 19, 27, 42, 49]
_CLASSES = {
    "male_names": "The male names cluster together.",
    "female_names": "The female names cluster together.",
    "place": "The places cluster together (we can test only furniture and clothing).",
    "thing1": "The things that are seen first (sandwich, sofa, shirt) cluster together.",
    "thing2": "The things that are wanted instead (salad, chair, jacket, tape) cluster together.",
}
_SECOND_NAME = 3
_LAST_FILLER = 49  # Table 1 prints no output in this slot, so it is judged apart
_CLEAR_LEAD = 32  # this pronoun has one in Table 1, so it is judged apart
_FOOTNOTE_FILLERS = [15, 19, 42]
_LATER_PRONOUNS = [16, 20]  # those of sentence 2
_NEGLIGIBLE_FALL = 0.02


def _shown_by(networks: pd.Series) -> Judgement:
    return pattern({"script": networks})


def _otherwise(judgement: Judgement, choice: str, networks: pd.Series) -> Judgement:
    """Add the count that another choice of ours would have given."""
    return with_remark(judgement, f"{choice}, {int(networks.sum())} of {len(networks)} do")


def _by_slot(margins: pd.DataFrame, slots: list[int], value: str = "margin") -> pd.DataFrame:
    return margins.pivot(index="seed", columns="slot", values=value).reindex(columns=slots)


def _subtree_in(trees: pd.DataFrame, members: list[str], ignored: list[str]) -> pd.Series:
    found = {seed: has_subtree(tree, members, ignored) for seed, tree in trees.groupby("seed")}
    return pd.Series(found, dtype=bool)


def _training_claim(curves: pd.DataFrame) -> Claim:
    tenth = (curves.epoch * 10 - 1) // curves.groupby("seed").epoch.transform("max")
    loss = curves.groupby(["seed", tenth]).loss.mean().unstack().reindex(columns=[8, 9])
    return Claim(
        "training.error_levelled",
        "The error has all but stopped falling when training ends.",
        "The share by which the mean error of the last tenth of training lies below that of the "
        f"tenth before, against {_NEGLIGIBLE_FALL}.",
        ("curves.parquet",),
        direction({"script": 1 - loss[9] / loss[8]}, above=False, threshold=_NEGLIGIBLE_FALL),
    )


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
    fit = with_remark(
        fit,
        f"the {paper:.2f} is our own measure of the published table, and no number of the paper's; "
        f"predicting from counts of the last three words comes within {counted:.2f} of that table",
    )
    if circular:
        fit = with_remark(fit, "circular: a setting was fitted to this table")
    yield Claim(
        "table1.fit",
        "Table 1 shows a network of this kind: it is no further from ours than they are from each "
        "other.",
        "Mean absolute difference over the 59 printed cells. The published table's is "
        "taken from our networks, and each network's from the other networks.",
        ("table1.csv", "activations.parquet"),
        fit,
    )


def word_claims(tables: Tables) -> Iterator[Claim]:
    overview, margins = tables("overview").set_index("seed"), tables("margins")
    fillers = margins[margins.group == "fillers"]
    in_class = _by_slot(fillers, sorted({*fillers.slot, _LAST_FILLER}), "top_in_class") == 1
    winners = _by_slot(margins, _FOOTNOTE_FILLERS, "same_winner") == 1
    yield Claim(
        "constants.top_output",
        "A network never errs on a word that is the same in every version of the story.",
        "The target is the top output in every constant slot of every script.",
        ("overview.csv",),
        with_remark(
            _shown_by(overview.constants_right == 1),
            f"on average, {overview.constants_right.mean():.1%} of those words are right",
        ),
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
        "A network never activates a name.",
        "No name is above 0.20 anywhere in the corpus.",
        ("overview.csv",),
        _shown_by(overview.highest_name <= THRESHOLD),
    )
    yield Claim(
        "fillers.right_category",
        "Where the story has a place or a thing, the network always expects a word of that kind "
        "(apart from slot 49).",
        "The top output is in the right class in every script, in each place and thing slot but "
        "49, where the paper's own Table 1 has no output.",
        ("margins.csv",),
        _otherwise(
            _shown_by(in_class.drop(columns=_LAST_FILLER).all(axis=1)),
            "with slot 49",
            in_class.all(axis=1),
        ),
    )
    yield Claim(
        "fillers.right_category_at_49",
        "It also always expects a word of the right kind in slot 49, the story's last thing.",
        "The top output is in the right class in slot 49 of every script. The paper's text makes "
        "no exception, but its Table 1 has no output above 0.20 there.",
        ("margins.csv",),
        _shown_by(in_class[_LAST_FILLER]),
    )
    yield Claim(
        "fillers.not_the_target",
        "Within the category, the right filler is no more active than the others.",
        "The target minus the mean of its rivals is under 0.05 in slots 15, 19, 27, 42 and 49.",
        ("margins.csv",),
        _shown_by(_by_slot(margins, _REPEATED_FILLERS).max(axis=1) < 0.05),
    )
    yield Claim(
        "fillers.same_winner",
        "The same filler is the most active, whatever the story's place (footnote 2).",
        "In each of slots 15, 19 and 42, one word is the most active of its class in every script.",
        ("margins.csv",),
        _otherwise(_shown_by(winners.all(axis=1)), "in slot 42 alone", winners[42]),
    )


def pronoun_claims(pronouns: pd.DataFrame) -> Iterator[Claim]:
    carried, lost = _by_slot(pronouns, _CARRIED), _by_slot(pronouns, _LOST)
    least = carried.min(axis=1)
    yield Claim(
        "pronouns.carried",
        "Gender is carried to the pronouns in slots 5, 23 and 39.",
        "The least lead of the right pronoun over the wrong one in those slots, against our "
        f"tolerance of {TOLERANCE}.",
        ("pronouns.csv",),
        _otherwise(
            direction({"script": least}, threshold=TOLERANCE), "if any lead counts", least > 0
        ),
    )
    yield Claim(
        "pronouns.carried_stand_out",
        "On average, those three pronouns are predicted better than the other six.",
        "The mean lead in slots 5, 23 and 39 minus that at the other six pronouns.",
        ("pronouns.csv",),
        direction({"script": carried.mean(axis=1) - lost.mean(axis=1)}),
    )
    significant = (lost > 0) & (_by_slot(pronouns, _LOST, "p") < 0.05)
    yield Claim(
        "pronouns.lost_elsewhere",
        "At the pronouns in slots 16, 20, 30, 36 and 44, the right gender has no clear lead.",
        f"The largest mean lead among those slots, against our tolerance of {TOLERANCE}. The "
        "paper speaks of significance, but names no test.",
        ("pronouns.csv",),
        with_remark(
            bound("script", lost.drop(columns=_CLEAR_LEAD), TOLERANCE),
            f"by a t-test over scripts, {(~significant.any(axis=1)).sum()} of {len(lost)} networks "
            "have no lead in these slots and slot 32",
        ),
    )
    yield Claim(
        "pronouns.lost_at_32",
        "At the pronoun in slot 32, the right gender has no clear lead.",
        f"The lead in that slot, against our tolerance of {TOLERANCE}.",
        ("pronouns.csv",),
        with_remark(
            direction({"script": lost[_CLEAR_LEAD]}, above=False, threshold=TOLERANCE),
            "the paper's own Table 1 has a clear lead there too",
        ),
    )
    recency = {
        seed: rows.margin.rank().corr(rows.distance.rank())
        for seed, rows in pronouns.groupby("seed")
    }
    yield Claim(
        "pronouns.recency",
        "A pronoun is predicted better, the more recently a word revealed its gender.",
        "Spearman correlation of the nine leads with their distance from the last such word.",
        ("pronouns.csv",),
        direction({"script": pd.Series(recency, dtype=float)}, above=False),
    )


def space_claims(tables: Tables) -> Iterator[Claim]:
    clusters, gaps = tables("clusters").set_index("seed"), tables("gaps").groupby("seed")
    for name, statement in _CLASSES.items():
        judgement = _shown_by(clusters.subtree[clusters.word_class == name] == 1)
        if name == "place":
            places = ["furniture", "clothing", "record"]
            with_record = _subtree_in(tables("trees"), places, ["store", "restaurant"])
            judgement = _otherwise(judgement, "with record counted as a place", with_record)
        yield Claim(
            f"clusters.{name}",
            statement,
            "Its words form a subtree of Figure 1, leaving out record, store and restaurant.",
            ("clusters.csv",),
            judgement,
        )
    yield Claim(
        "clusters.articles",
        "The articles “a” and “the” are not similar to the other words.",
        "We take that to mean that the two form a subtree of Figure 1 by themselves.",
        ("trees.csv",),
        _shown_by(_subtree_in(tables("trees"), ["a", "the"], [])),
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
        "Two versions of a sentence that differ in gender lead to the same state by its end.",
        "After the end-of-sentence marker, their distance is under 10% of its peak.",
        ("gaps.csv",),
        _otherwise(
            _shown_by(gaps.gap.last() < 0.1 * gaps.gap.max()),
            "one word earlier",
            gaps.gap.agg(lambda gap: gap.iloc[-2]) < 0.1 * gaps.gap.max(),
        ),
    )
    later = tables("later_gaps")
    later = later.assign(growth=later.gap / later.groupby("seed").gap.shift())
    least_growth = later[later.slot.isin(_LATER_PRONOUNS)].groupby("seed").growth.min()
    yield Claim(
        "trajectory.parts_again",
        "In the second sentence, the paths move apart again at each of the two pronouns.",
        "Their distance grows on reading the pronoun in slot 16, and again in slot 20.",
        ("later_gaps.csv",),
        _otherwise(_shown_by(least_growth > 1), "if the distance must double", least_growth > 2),
    )


def judge(tables: Tables, circular: bool) -> list[Claim]:
    """Judge every claim. Table 1's fit is `circular` if a setting was fitted to it."""
    return [
        *table_claims(tables, circular),
        _training_claim(tables("curves")),
        *word_claims(tables),
        *pronoun_claims(tables("margins").query("group == 'pronouns'")),
        *space_claims(tables),
    ]


def run(files: Files, reading: str, fitted: list[str], judged: bool) -> None:
    """Judge the claims under one reading. Only a reading with the paper's script is `judged`."""
    claims = judge(input_tables(files), bool(fitted)) if judged else []
    write_tables(files, claim_tables(claims, "harris_elman", reading, fitted))

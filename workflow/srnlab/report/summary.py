"""A paper's outcome in one sentence and a short table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS, NO, PARTLY, UNDECIDED, YES
from srnlab.report.article import Article
from srnlab.report.notes import Point
from srnlab.verdicts import DIFFERS, INCONCLUSIVE
from srnlab.wording import joined, quoted, span

_USUAL_WORDING = {
    YES: "We find the same.",
    NO: "We did not find this.",
    PARTLY: "We found this in part.",
    UNDECIDED: "The evidence goes neither way.",
}


@dataclass(frozen=True)
class Row:
    """One row of the table. `anchor` leads to its evidence, and `outcomes` has each reading's."""

    says: str
    found: str
    sureness: str
    anchor: str
    outcomes: dict[str, str]


def _outcome(rows: pd.DataFrame) -> str:
    """Judge some claims together under one reading. They fall if any differs."""
    if (rows.verdict == DIFFERS).any():
        return NO
    return UNDECIDED if (rows.verdict == INCONCLUSIVE).any() else YES


def _found(article: Article, point: Point, outcomes: dict[str, str], rows: pd.DataFrame) -> str:
    """Word each outcome, with the readings' names if they disagree."""
    sentences = []
    for outcome in dict.fromkeys(outcomes.values()):
        names = [name for name, own in outcomes.items() if own == outcome]
        own = rows[rows.reading.isin(names)]
        text = point.found.get(outcome, _USUAL_WORDING[outcome])
        if len(own):
            text = text.format(estimate=span(own.estimate), share=span(own.estimate, ".0%"))
        if len(names) < len(outcomes):
            text = f"Under {joined(map(quoted, names))}, {text[0].lower()}{text[1:]}"
        sentences.append(text)
    return " ".join([*sentences, *article.details.get(point.more, [])])


def _agreeing(agree: Iterable[int], sets: int) -> str:
    return f"{span(agree, 'd')} of {sets} further sets of seeds agree."


def _of_claims(article: Article, point: Point) -> Row | None:
    rows = article.claims_of(point)
    if rows.empty:
        return None
    outcomes = {str(name): _outcome(own) for name, own in rows.groupby("reading", sort=False)}
    if (rows.n < MIN_NETWORKS).any():
        sureness = f"Too few networks: a verdict needs {MIN_NETWORKS}."
    elif rows.sets.any():
        sureness = (
            f"On {span(rows.n.astype(int), 'd')} networks. {_agreeing(rows.agree, rows.sets.max())}"
        )
    elif rows.n.notna().any():
        sureness = f"On {span(rows.n.dropna().astype(int), 'd')} networks."
    else:
        sureness = "It does not rest on seeds."
    says, anchor = point.says or rows.statement.iloc[0], f"{article.name}.{rows.claim.iloc[0]}"
    return Row(says, _found(article, point, outcomes, rows), sureness, anchor, outcomes)


def _of_test(article: Article, point: Point) -> Row | None:
    number = [test.asked for test in article.notes.tests].index(point.test)
    rows = article.answers(article.notes.tests[number])
    if not rows:
        return None
    further = [row for row in rows.values() if row.sets]
    outcomes = {name: row.answer for name, row in rows.items()}
    if set(outcomes.values()) == {UNDECIDED}:
        sureness = "Our own test, which could not decide."
    else:
        sureness = "Our own test, checked on systems with a known answer."
    if further:
        sureness += f" {_agreeing([row.agree for row in further], further[0].sets)}"
    found = _found(article, point, outcomes, article.claims[:0])
    return Row(point.says, found, sureness, f"{article.name}.test.{number + 1}", outcomes)


class Summary(NamedTuple):
    """What a reader is told first of one paper."""

    sentence: str
    rows: list[Row]


def summary(article: Article) -> Summary:
    notes, rows, clauses = article.notes, [], []
    for point in notes.summary or [point for stage in notes.argument for point in stage.points]:
        if row := (_of_test if point.test else _of_claims)(article, point):
            rows.append(row)
            outcome, *others = set(row.outcomes.values())
            if not others and outcome in point.clause:
                clauses.append(point.clause[outcome])
    sentence = (
        "; ".join(clauses) or "no main point comes out firmly under every reading of this build"
    )
    return Summary(f"{sentence[0].upper()}{sentence[1:]}." * bool(rows), rows)

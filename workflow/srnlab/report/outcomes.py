"""Every verdict and answer of a build, against which the report's sentences are checked."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS, NO, UNDECIDED, YES, Interval
from srnlab.harris_elman.extensions.forgetting import HELD
from srnlab.kirov_frank.section import PAPER_SHAPE
from srnlab.report.notes import Finding
from srnlab.store.results import Results
from srnlab.verdicts import standings

_STACK_FIT = "fit.backward.stack"


class Outcome(NamedTuple):
    """A verdict or an answer. A further target has settings of its own, and so no reading."""

    name: str
    reading: str
    value: str


def of_controls(results: Results, table: str) -> pd.DataFrame:
    """Join one table of Kirov & Frank's controls over the readings."""
    found = results.tables_named(table).items()
    parts = [
        rows.assign(reading=folder.split("/")[1])
        for folder, rows in found
        if folder.endswith("/controls") and len(rows)
    ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def our_claims(results: Results) -> pd.DataFrame:
    """Give the verdicts on the claims that we add, which no count of the paper's includes."""
    rows = of_controls(results, "our_claims")
    if rows.empty:
        return results.claims[:0]
    return standings(rows, of_controls(results, "our_stability"))


def answers(results: Results) -> pd.DataFrame:
    """Give the answers of our direct tests. One on all the sets of seeds leads, if it is built."""
    rows, further = of_controls(results, "answers"), of_controls(results, "answer_stability")
    if further.empty:
        return rows
    keys = ["reading", "question"]
    rows = rows.merge(further[[*keys, "answer_all", "evidence_all"]], how="left", on=keys)
    return rows.assign(
        answer=rows.answer_all.fillna(rows.answer), evidence=rows.evidence_all.fillna(rows.evidence)
    )


def identity_fit(results: Results) -> pd.DataFrame:
    return results.table(f"kirov_frank/ideal/{PAPER_SHAPE.folder}/identity_fit")


def _of_controls(results: Results) -> Iterator[Outcome]:
    for row in of_controls(results, "untrained_claims").itertuples():
        yield Outcome(f"untrained.{row.claim}", row.reading, row.verdict)
        if row.claim == _STACK_FIT:
            identity = identity_fit(results).set_index("model").r["stack"]
            for name, fit in (("untrained", row.estimate), ("identity", identity)):
                answer = YES if fit >= row.published else NO
                yield Outcome(f"{name}.reaches_stack_fit", row.reading, answer)
    for row in of_controls(results, "second_recall_summary").itertuples():
        if row.measure == "advantage" and row.n >= MIN_NETWORKS:
            answer = Interval(row.mean, row.low, row.high).exceeds(0)
            yield Outcome(f"{row.state}.beats_repeating", row.reading, answer)


def _of_further_targets(results: Results) -> Iterator[Outcome]:
    for row in results.table("predictions").itertuples():
        yield Outcome(row.prediction, "", row.answer)
    for row in results.table("harris_elman/forgetting/at_end").itertuples():
        margin = Interval(row.mean, row.low, row.high)
        answer = margin.exceeds(HELD) if row.n >= MIN_NETWORKS else UNDECIDED
        yield Outcome(f"held.{row.regime}.{row.group}.{row.slot}", "", answer)


def outcomes(results: Results) -> list[Outcome]:
    claims = standings(results.claims, results.table("stability"))
    found = [
        Outcome(row.claim, row.reading, row.verdict)
        for rows in (claims[claims.paper != "corpora"], our_claims(results))
        for row in rows.itertuples()
    ]
    found += [Outcome(r.question, r.reading, r.answer) for r in answers(results).itertuples()]
    return [*found, *_of_controls(results), *_of_further_targets(results)]


def holds(finding: Finding, known: list[Outcome]) -> bool:
    """Tell whether a build has all that a finding rests on, each with the outcome that it needs."""
    for key, needed in finding.rests_on.items():
        pattern, _, reading = key.partition("@")
        values = {
            outcome.value
            for outcome in known
            if fnmatchcase(outcome.name, pattern) and reading in ("", outcome.reading)
        }
        if values != {needed}:
            return False
    return True

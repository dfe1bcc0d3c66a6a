"""Every verdict and answer of a build, against which the report's sentences are checked."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from math import nan
from typing import NamedTuple

import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS, NO, UNDECIDED, YES, Interval
from srnlab.harris_elman.extensions.forgetting import HELD
from srnlab.kirov_frank.machines import AUTOMATA
from srnlab.kirov_frank.section import PAPER_SHAPE
from srnlab.report.notes import Finding
from srnlab.store.results import Results
from srnlab.verdicts import DIFFERS, REPLICATES, standings

_STACK_FIT = "fit.backward.stack"
_NUMBER = re.compile(r"\{([^{}:]+)(?::([^{}]+))?\}")  # like {fading.forward@author:.0%}
# Our own claims replicate nobody's, so their verdicts are shown in other words.
OUR_VERDICTS = {REPLICATES: "supported", DIFFERS: "contradicted"}


class Outcome(NamedTuple):
    """A verdict or an answer. A further target has settings of its own, and so no reading."""

    name: str
    reading: str
    value: str
    estimate: float = nan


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
    rows = standings(rows, of_controls(results, "our_stability"))
    return rows.replace({"verdict": OUR_VERDICTS, "first_verdict": OUR_VERDICTS})


def answers(results: Results) -> pd.DataFrame:
    """Give the answers of our two tests. One on all the sets of seeds leads, if it is built."""
    rows, further = of_controls(results, "answers"), of_controls(results, "answer_stability")
    if further.empty:
        return rows
    keys = ["reading", "question"]
    further = rows[keys].merge(further, how="left", on=keys)
    for column in ("answer", "evidence", "estimate"):
        rows[column] = further[f"{column}_all"].fillna(rows[column])
    return rows


def identity_fit(results: Results) -> pd.DataFrame:
    return results.table(f"kirov_frank/ideal/{PAPER_SHAPE.folder}/identity_fit")


def _of_controls(results: Results) -> Iterator[Outcome]:
    for row in of_controls(results, "untrained_claims").itertuples():
        yield Outcome(f"untrained.{row.claim}", row.reading, row.verdict, row.estimate)
        if row.claim == _STACK_FIT:
            identity = identity_fit(results).set_index("model").r["stack"]
            for name, fit in (("untrained", row.estimate), ("identity", identity)):
                answer = YES if fit >= row.published else NO
                yield Outcome(f"{name}.reaches_stack_fit", row.reading, answer, fit)
    for row in of_controls(results, "second_recall_summary").itertuples():
        is_machine = row.state in AUTOMATA  # which has one exact value
        if row.measure == "advantage" and (is_machine or row.n >= MIN_NETWORKS):
            ends = (row.mean, row.mean) if is_machine else (row.low, row.high)
            answer = Interval(row.mean, *ends).exceeds(0)
            yield Outcome(f"{row.state}.beats_repeating", row.reading, answer, row.mean)


def _of_further_targets(results: Results) -> Iterator[Outcome]:
    for row in results.table("predictions").itertuples():
        yield Outcome(row.prediction, "", row.answer)
    for row in results.table("harris_elman/forgetting/at_end").itertuples():
        margin = Interval(row.mean, row.low, row.high)
        answer = margin.exceeds(HELD) if row.n >= MIN_NETWORKS else UNDECIDED
        yield Outcome(f"held.{row.regime}.{row.group}.{row.slot}", "", answer, row.mean)


def outcomes(results: Results) -> list[Outcome]:
    claims = standings(results.claims, results.table("stability"))
    found = [
        Outcome(row.claim, row.reading, row.verdict, row.estimate)
        for rows in (claims[claims.paper != "corpora"], our_claims(results))
        for row in rows.itertuples()
    ]
    for row in answers(results).itertuples():
        found.append(Outcome(row.question, row.reading, row.answer, row.estimate))
    return [*found, *_of_controls(results), *_of_further_targets(results)]


def _named(key: str, known: list[Outcome]) -> list[Outcome]:
    pattern, _, reading = key.partition("@")
    return [row for row in known if fnmatchcase(row.name, pattern) and reading in ("", row.reading)]


def holds(finding: Finding, known: list[Outcome]) -> bool:
    """Tell whether a build has all that a finding rests on, and the numbers that it gives."""
    for key, needed in finding.rests_on.items():
        if {row.value for row in _named(key, known)} != {needed}:
            return False
    for key, _ in _NUMBER.findall(finding.says):
        estimates = [row.estimate for row in _named(key, known)]
        if not estimates or pd.isna(estimates).any():
            return False
    return True


def stated(finding: Finding, known: list[Outcome]) -> Finding | None:
    """Give the first form of a finding that holds, with this build's numbers in its words."""

    def number(found: re.Match[str]) -> str:
        estimates = [row.estimate for row in _named(found[1], known)]
        ends = [format(end, f"z{found[2] or '.2f'}") for end in (min(estimates), max(estimates))]
        return " to ".join(dict.fromkeys(ends)).replace("-", "−")

    if holds(finding, known):
        return finding.model_copy(update={"says": _NUMBER.sub(number, finding.says)})
    return stated(finding.otherwise, known) if finding.otherwise else None

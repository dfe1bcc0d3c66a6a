"""A paper's argument with our verdicts beside it. Every number and verdict is from a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from srnlab.config.readings import CONFIG
from srnlab.kinds.kind import Kind
from srnlab.report.notes import Notes, Point, Stage, TestNotes, matches, read_notes
from srnlab.store.manifest import Reading
from srnlab.store.results import Results
from srnlab.verdicts import DIFFERS, INCONCLUSIVE, REPLICATES
from srnlab.wording import counted, joined, quoted

HELD, PARTLY_HELD, FAILED, OPEN = "Held", "Depends on the reading", "Did not hold", "Left open"


@dataclass(frozen=True)
class JudgedPoint:
    """A main result of a paper, with its verdict under each reading."""

    says: str
    verdicts: dict[str, str]
    first_claim: str

    @property
    def outcome(self) -> str:
        found = set(self.verdicts.values())
        if REPLICATES in found:
            return HELD if len(found) == 1 else PARTLY_HELD
        return FAILED if DIFFERS in found else OPEN

    @property
    def sentence(self) -> str:
        """The point in words, with the readings' names if they disagree."""
        if len(set(self.verdicts.values())) == 1:
            return f"{self.says}."
        decisive = REPLICATES if self.outcome == PARTLY_HELD else DIFFERS
        names = joined(quoted(n) for n, verdict in self.verdicts.items() if verdict == decisive)
        if decisive == REPLICATES:
            return f"{self.says} (under {names} only)."
        return f"{self.says} (under {names}; otherwise inconclusive)."


def _weakest(verdicts: pd.Series) -> str:
    return next((v for v in (DIFFERS, INCONCLUSIVE) if v in set(verdicts)), REPLICATES)


def tally(verdicts: pd.Series) -> str:
    counts = verdicts.value_counts()
    parts = [f"{counts.get(REPLICATES, 0)} of {len(verdicts)} claims replicate"]
    if count := counts.get(DIFFERS):
        parts.append(f"{count} {'differs' if count == 1 else 'differ'}")
    if count := counts.get(INCONCLUSIVE):
        parts.append(f"{count} {'is' if count == 1 else 'are'} inconclusive")
    return joined(parts)


class Article:
    """All that the report and the results page say of one kind of study."""

    def __init__(self, results: Results, kind: type[Kind]) -> None:
        self._results, self.name, self.title = results, kind.name, kind.title
        self.notes: Notes = read_notes(kind.templates())
        self.readings = results.readings(kind.name)
        self.claims = results.claims[results.claims.paper == kind.name]
        self.findings = kind.display().findings(results)
        self.details = kind.display().details(results)

    def reading_in_words(self, reading: Reading) -> str:
        parts = [self.notes.readings.get(reading.name, "settings from this run's config")]
        changed = [key for key, _, source, _ in reading.settings if source == CONFIG]
        if changed and reading.name in self.notes.readings:
            parts.append(f"but with another {joined(changed)}")
        if reading.fitted:
            parts.append("partly fitted to its numbers")
        return ", ".join(parts)

    def _judged(self, point: Point) -> JudgedPoint | None:
        rows = self.claims.loc[[matches(name, point.claims) for name in self.claims.claim]]
        if rows.empty:
            return None
        verdicts = {str(n): _weakest(own) for n, own in rows.groupby("reading", sort=False).verdict}
        return JudgedPoint(point.says, verdicts, rows.claim.iloc[0])

    def points(self, stage: Stage) -> list[JudgedPoint]:
        return [found for point in stage.points if (found := self._judged(point))]

    @cached_property
    def outcomes(self) -> dict[str, list[JudgedPoint]]:
        """Sort the paper's main results by how they fared."""
        points = [point for stage in self.notes.argument for point in self.points(stage)]
        by_outcome = {
            outcome: [point for point in points if point.outcome == outcome]
            for outcome in (HELD, PARTLY_HELD, FAILED, OPEN)
        }
        return {outcome: own for outcome, own in by_outcome.items() if own}

    def answers(self, test: TestNotes) -> dict[str, Any]:
        """Give, by reading, the row of `answers.csv` for one of our direct tests."""
        tables = {
            s.name: self._results.table(f"{s.folder}/controls/answers") for s in self.readings
        }
        return {
            name: row
            for name, rows in tables.items()
            for row in rows.itertuples()
            if row.question == test.asked
        }

    def answer(self, test: TestNotes) -> str:
        """Answer a direct test in a word, or in one for each reading if they disagree."""
        readings: dict[str, list[str]] = {}
        for name, row in self.answers(test).items():
            readings.setdefault(row.answer, []).append(quoted(name))
        each = [f"{answer} under {joined(names)}" for answer, names in readings.items()]
        text = "; ".join(each if len(each) > 1 else readings)
        return f"{text[:1].upper()}{text[1:]}."

    def stage_of(self, claim: str) -> Stage | None:
        return next((stage for stage in self.notes.argument if stage.figure_of(claim)), None)

    def counts(self, stage: Stage | None = None) -> str:
        """Count the verdicts under each reading, on the whole paper or on one stage."""
        sentences = []
        for reading in self.readings:
            own = self.claims[self.claims.reading == reading.name]
            if stage:
                own = own.loc[[self.stage_of(name) is stage for name in own.claim]]
            found = tally(own.verdict) if len(own) else "nothing is judged: its corpus is another"
            sentences.append(f"Under {quoted(reading.name)}, {found}.")
        return " ".join(sentences)

    @property
    def stability(self) -> str:
        """Say how many verdicts further sets of seeds give again, if that has been built."""
        rows = self._results.table("stability")
        if rows.empty or (rows := rows[rows.paper == self.name]).empty:
            return ""
        return (
            f"{(rows.agree == rows.sets).sum()} of these {len(rows)} verdicts come out the same in "
            f"each of {rows.sets.max()} further sets of seeds, and "
            f"{(2 * rows.agree < rows.sets).sum()} in fewer than half of them."
        )


def overall(papers: Sequence[Article]) -> str:
    """Sum all the papers up in two sentences."""
    outcomes = [outcome for paper in papers for outcome, own in paper.outcomes.items() for _ in own]
    if not outcomes:
        return ""
    how = {
        HELD: "held under every reading",
        PARTLY_HELD: "under some only",
        FAILED: "did not hold",
        OPEN: "could not be decided",
    }
    if HELD not in outcomes:
        how[PARTLY_HELD] = "held under some readings only"
    counts = [f"{outcomes.count(outcome)} {how[outcome]}" for outcome in how if outcome in outcomes]
    sentence = f"Of {len(outcomes)} main published results, {joined(counts)}."
    answers = [
        {row.answer for row in paper.answers(test).values()}
        for paper in papers
        for test in paper.notes.tests
    ]
    if decided := [own for own in answers if own - {"undecided"}]:
        full = sum("yes" in own for own in decided)
        partial = sum("partly" in own and "yes" not in own for own in decided)
        sentence += (
            f" Of {counted(len(decided), 'conclusion')} that we could test directly, "
            f"{full or 'none'} got full support and {partial or 'none'} got some."
        )
    return sentence

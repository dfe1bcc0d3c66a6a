"""A paper's argument with our verdicts beside it. Every number and verdict is from a table."""

from typing import Any

import pandas as pd

from srnlab.config.readings import CONFIG
from srnlab.displays import DISPLAYS
from srnlab.paths import TEMPLATES
from srnlab.report import kirov_frank
from srnlab.report.closing import STABILITY_FAULTS
from srnlab.report.notes import Notes, Passage, Point, TestNotes, matches, read_notes
from srnlab.store.manifest import Reading
from srnlab.store.results import Results
from srnlab.verdicts import DIFFERS, INCONCLUSIVE, REPLICATES, standings
from srnlab.wording import joined, quoted

TITLES = {
    "kirov_frank": "Kirov & Frank (2012)",
    "harris_elman": "Harris & Elman (1989)",
    "corpora": "Your corpora",
}


def tally(rows: pd.DataFrame) -> str:
    counts = rows.verdict.value_counts()
    parts = [f"{counts.get(REPLICATES, 0)} of {len(rows)} claims replicate"]
    if count := counts.get(DIFFERS):
        parts.append(f"{count} {'differs' if count == 1 else 'differ'}")
    if count := counts.get(INCONCLUSIVE):
        parts.append(f"{count} {'is' if count == 1 else 'are'} inconclusive")
    return joined(parts)


class Article:
    """All that the report and the results page say of one kind of study."""

    def __init__(self, results: Results, name: str) -> None:
        self._results, self.name, self.title = results, name, TITLES[name]
        self.is_paper = name != "corpora"
        self.notes: Notes = read_notes(TEMPLATES / name)
        self.readings = results.readings(name)
        published = results.claims[results.claims.paper == name]
        self.claims = standings(published, results.table("stability"))
        self.our_claims = self._our_claims()
        if name == "kirov_frank":
            self.findings, self.details = (
                kirov_frank.findings(results),
                kirov_frank.details(results),
            )
        else:
            self.findings, self.details = [], DISPLAYS[name].details(results)

    def _our_claims(self) -> pd.DataFrame:
        """Give the verdicts on the claims that we add, which no count of the paper's includes."""
        parts = []
        for reading in self.readings:
            folder = f"{reading.folder}/controls"
            if len(rows := self._results.table(f"{folder}/our_claims")):
                parts.append(standings(rows, self._results.table(f"{folder}/our_stability")))
        return pd.concat(parts, ignore_index=True) if parts else self.claims[:0]

    def reading_in_words(self, reading: Reading) -> str:
        parts = [self.notes.readings.get(reading.name, "settings from this run's config")]
        changed = [key for key, _, source, _ in reading.settings if source == CONFIG]
        if changed and reading.name in self.notes.readings:
            parts.append(f"but with another {joined(changed)}")
        if reading.fitted:
            parts.append("partly fitted to its numbers")
        return ", ".join(parts)

    def claims_of(self, point: Point) -> pd.DataFrame:
        rows = self.our_claims if point.is_ours else self.claims
        return rows.loc[[matches(name, point.claims) for name in rows.claim]]

    def answers(self, test: TestNotes) -> dict[str, Any]:
        """Give, by reading, the row of `answers.csv` for a test. Any answer on all seeds leads."""
        found = {}
        for reading in self.readings:
            rows = self._results.table(f"{reading.folder}/controls/answers").assign(sets=0)
            further = self._results.table(f"{reading.folder}/controls/answer_stability")
            if len(further):
                rows = rows.assign(
                    answer=further.answer_all,
                    evidence=further.evidence_all,
                    sets=further.sets,
                    agree=further.agree_all,
                )
            for row in rows.itertuples():
                if row.question == test.asked:
                    found[reading.name] = row
        return found

    @property
    def predictions(self) -> list[Any]:
        return [
            row for row in self._results.table("predictions").itertuples() if row.paper == self.name
        ]

    def stage_of(self, claim: str) -> Passage | None:
        return next((stage for stage in self.notes.argument if stage.figure_of(claim)), None)

    def counts(self, stage: Passage | None = None) -> str:
        """Count the verdicts under each reading, on the whole paper or on one stage."""
        sentences = []
        for reading in self.readings:
            rows = self.claims[self.claims.reading == reading.name]
            if stage:
                rows = rows.loc[[self.stage_of(name) is stage for name in rows.claim]]
            found = tally(rows) if len(rows) else "nothing is judged: its corpus is another"
            sentences.append(f"Under {quoted(reading.name)}, {found}.")
        return " ".join(sentences)

    @property
    def stability(self) -> str:
        """Say how the verdicts fare on further sets of seeds, if those are built."""
        further = self._results.table("stability")
        if further.empty or (rows := further[further.paper == self.name]).empty:
            return ""
        sentences = [
            f"Of the {len(rows)} verdicts on the first {self._results.manifest.seeds} seeds, "
            f"{(rows.agree == rows.sets).sum()} come out the same in all {rows.sets.max()} further "
            "sets."
        ]
        for column, what in STABILITY_FAULTS.items():
            names = [
                f"{r.claim} under {quoted(r.reading)}" for r in rows[rows[column]].itertuples()
            ]
            sentences.append(f"{what}: {', '.join(names) or 'none'}.")
        return " ".join(sentences)

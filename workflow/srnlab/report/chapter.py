"""A paper's prose with its verdicts, or the same for users' corpora."""

import pandas as pd

from srnlab.all_presenters import PRESENTERS
from srnlab.config.readings import CONFIG
from srnlab.engine.history import DIVERGED
from srnlab.paths import TEMPLATES
from srnlab.report.notes import matches, read_notes
from srnlab.report.outcomes import our_claims
from srnlab.store.manifest import Reading
from srnlab.store.results import Results
from srnlab.verdicts import standings
from srnlab.wording import joined

TITLES = {
    "kirov_frank": "Kirov & Frank (2012)",
    "harris_elman": "Harris & Elman (1989)",
    "corpora": "Your corpora",
}


def select(claims: pd.DataFrame, patterns: list[str]) -> pd.DataFrame:
    return claims.loc[[matches(name, patterns) for name in claims.claim]]


def changed_settings(reading: Reading) -> list[str]:
    return [key for key, _, source, _ in reading.settings if source == CONFIG]


class Chapter:
    """What the report and the results page know of one paper, or of users' corpora."""

    def __init__(self, results: Results, name: str) -> None:
        self.name, self.title, self.is_paper = name, TITLES[name], name != "corpora"
        if results.manifest.article and not self.is_paper:
            self.title = "The article's networks"
        self.notes = read_notes(TEMPLATES / name)
        self.readings = results.readings(name)
        claims = results.claims[results.claims.paper == name]
        self.claims = standings(claims, results.table("stability"))
        ours = our_claims(results)
        self.our_claims = ours[ours.paper == name]
        self._results = results
        self.details = PRESENTERS[name].details(results)

    @property
    def judged_readings(self) -> list[Reading]:
        """A reading with another corpus than the paper's has no verdicts."""
        return [reading for reading in self.readings if reading.name in set(self.claims.reading)]

    def left_out(self, reading: Reading) -> str:
        """Say how many of a paper's networks stand behind none of this reading's verdicts."""
        training = self._results.table(f"{reading.folder}/stability_training")
        if training.empty:
            training = self._results.table(f"{reading.folder}/training")
        unused = training[~training.status.isin(PRESENTERS[self.name].analysed)]
        words = f"{len(unused) or 'none'} of {len(training):,}"
        details = []
        if "task" in unused and len(unused):
            by_task = unused.groupby("task", sort=False).size()
            details.append(joined(f"{count} {task}" for task, count in by_task.items()))
        if diverged := (unused.status == DIVERGED).sum():
            details.append(f"{diverged} of these diverged")
        if collapsed := training.drop(unused.index).collapsed.sum():
            details.append(f"{collapsed} that are kept ended far worse than they once were")
        return f"{words} ({'; '.join(details)})" if details else words

    def count(self, reading: Reading, verdict: str) -> int:
        return int(((self.claims.reading == reading.name) & (self.claims.verdict == verdict)).sum())

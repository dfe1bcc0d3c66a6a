"""The prose about a paper: its `templates/<paper>/notes.yaml`. A result is stated by a Finding."""

from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from srnlab.config.strict_yaml import read_mapping


def matches(claim: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(claim, pattern) for pattern in patterns)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Finding(_Strict):
    """A result in whole sentences, which is shown only while all that it `rests_on` holds.

    A key there names rows of `report.outcomes`, and its value is the outcome that they must have.
    It may use `*`. It speaks of every reading, or of one if it ends like `@printed`. In `says`,
    such a key in braces stands for those rows' estimates, as in `{linear.*@author:.0%}`.
    """

    says: str
    rests_on: dict[str, str] = {}
    evidence: str = ""  # the topic that it links to
    otherwise: "Finding | None" = None  # is tried if this one does not hold


class Conclusion(_Strict):
    """One of a paper's main conclusions, and our answer to it."""

    claimed: str
    found: list[Finding]


class PublishedFigure(_Strict):
    """A figure of the paper: what the paper says that it shows, and the claims that judge that."""

    says: str
    claims: list[str] = []
    found: list[Finding] = []
    checked: list[Finding] = []  # whether the figure means what the paper takes it to mean


class Topic(_Strict):
    """Something that we looked into ourselves."""

    title: str
    text: str
    found: list[Finding] = []
    limits: str = ""
    figures: list[str] = []
    claims: list[str] = []  # of our own
    picture: str = ""  # the figure that the results page shows with it
    question: str = ""  # in answers.csv, if it ends in a yes or a no
    positive: str = ""  # the systems that must then get a yes...
    negative: str = ""  # ...and a no


class Notes(_Strict):
    """All the prose about one paper. Users' corpora have none."""

    reference: str = ""
    question: str = ""
    claimed: str = ""
    conclusions: list[Conclusion] = []
    main_claims: dict[str, str] = {}  # each with what its number is
    cautions: dict[str, Finding] = {}  # by the claim whose verdict is not to be read without it
    readings: dict[str, str] = {}
    background: list[str] = []
    figures: dict[str, PublishedFigure] = {}  # in the paper's order
    topics: dict[str, Topic] = {}
    further: dict[str, Topic] = {}  # by the target that builds it
    predictions: dict[str, Topic] = {}  # by their names in predictions.csv
    departures: list[str] = []
    limitations: list[str] = []

    def figure_of(self, claim: str) -> str | None:
        shown = (name for name, figure in self.figures.items() if matches(claim, figure.claims))
        return next(shown, None)

    @property
    def default_findings(self) -> list[Finding]:
        """The findings that need no further target."""
        lists = [conclusion.found for conclusion in self.conclusions]
        lists += [figure.found + figure.checked for figure in self.figures.values()]
        lists += [topic.found for topic in self.topics.values()]
        return [*self.cautions.values(), *(finding for listed in lists for finding in listed)]


def read_notes(folder: Path) -> Notes:
    file = folder / "notes.yaml"
    return Notes.model_validate(read_mapping(file) if file.exists() else {})

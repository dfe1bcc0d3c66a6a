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
    It may use `*`. It speaks of every reading, or of one if it ends like `@printed`.
    """

    says: str
    rests_on: dict[str, str]


class PublishedFigure(_Strict):
    """A figure of the paper: what the paper says that it shows, and the claims that judge that."""

    says: str
    claims: list[str] = []
    found: list[Finding] = []


class Topic(_Strict):
    """Something that we looked into ourselves."""

    title: str
    text: str
    found: list[Finding] = []
    limits: str = ""
    picture: str = ""  # the figure that the results page shows with it


class Test(Topic):
    """A topic that ends in an answer, with the systems that must get yes and no."""

    positive: str
    negative: str
    figure: str


class Notes(_Strict):
    """All the prose about one paper. Users' corpora have none."""

    reference: str = ""
    question: str = ""
    claimed: str = ""
    answer: list[Finding] = []
    main_claims: dict[str, str] = {}  # each with what its number is
    readings: dict[str, str] = {}
    background: list[str] = []
    figures: dict[str, PublishedFigure] = {}  # in the paper's order
    topics: dict[str, Topic] = {}
    tests: dict[str, Test] = {}  # by their questions in answers.csv
    further: dict[str, Topic] = {}  # by the target that builds it
    predictions: dict[str, Test] = {}  # by their names in predictions.csv
    departures: list[str] = []
    limitations: list[str] = []

    def figure_of(self, claim: str) -> str | None:
        shown = (name for name, figure in self.figures.items() if matches(claim, figure.claims))
        return next(shown, None)

    @property
    def default_findings(self) -> list[Finding]:
        """The findings that need no further target."""
        parts: list[PublishedFigure | Topic] = [*self.figures.values(), *self.topics.values()]
        parts += self.tests.values()
        return [*self.answer, *(finding for part in parts for finding in part.found)]


def read_notes(folder: Path) -> Notes:
    file = folder / "notes.yaml"
    return Notes.model_validate(read_mapping(file) if file.exists() else {})

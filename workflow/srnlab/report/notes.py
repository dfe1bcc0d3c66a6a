"""What a paper says, in our words: each kind's `templates/notes.yaml`. No result belongs there."""

from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from srnlab.config.strict_yaml import read_mapping


def matches(claim: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(claim, pattern) for pattern in patterns)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Point(_Strict):
    """Something that a paper says, which stands or falls with some `claims` or with a `test`.

    One claim speaks in its own words, without `says`. `found` has the wording for each outcome:
    `yes`, `no`, `partly` or `undecided`. There, {estimate} and {share} are filled in.
    """

    says: str = ""
    claims: list[str] = []
    is_ours: bool = False  # whether those are claims that we add
    test: str = ""  # as it is `asked`
    found: dict[str, str] = {}
    more: str = ""  # the topic of the kind's own sentences that are added to it
    clause: dict[str, str] = {}  # its part in the paper's one sentence, for each outcome


class Passage(_Strict):
    """One step of a paper's argument. `figures` gives each figure the claims that it shows."""

    title: str
    text: str
    points: list[Point]
    figures: dict[str, list[str]]  # the first is shown in the article

    def figure_of(self, claim: str) -> str | None:
        return next((name for name, own in self.figures.items() if matches(claim, own)), None)


class TestNotes(_Strict):
    """A direct test of ours, with what its two controls are. `asked` is its name in the tables."""

    asked: str
    plainly: str
    text: str
    positive: str
    negative: str
    figure: str


class PredictionNotes(_Strict):
    """One of a paper's predictions: what it was, what we did, and the limits of that."""

    predicted: str
    did: str
    positive: str
    negative: str
    limits: str
    figure: str


class Notes(_Strict):
    """The fixed text about one paper. A kind that has no such file gets a plain scorecard."""

    topic: str = ""
    reference: str = ""
    claimed: str = ""
    matters: str = ""
    question: list[str] = []
    readings: dict[str, str] = {}
    summary: list[Point] = []  # by default, the points of the argument
    picture: str = ""  # the figure that carries the main finding
    extras: dict[str, str] = {}  # what each optional target would add
    predictions: dict[str, PredictionNotes] = {}  # by their names in predictions.csv
    argument: list[Passage] = []
    tests: list[TestNotes] = []
    texts: dict[str, str] = {}  # paragraphs that the kind's own templates place
    departures: list[str] = []
    limitations: list[str] = []


def read_notes(folder: Path) -> Notes:
    file = folder / "notes.yaml"
    return Notes.model_validate(read_mapping(file) if file.exists() else {})

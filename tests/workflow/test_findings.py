"""The report's sentences, and the verdicts that they rest on."""

import pytest

from srnlab.paths import TEMPLATES
from srnlab.report.notes import Finding, read_notes
from srnlab.report.outcomes import Outcome, holds, outcomes, stated
from srnlab.store.results import Results

KNOWN = [
    Outcome("fit.queue", "printed", "replicates", 0.981),
    Outcome("fit.queue", "author", "replicates", 0.958),
    Outcome("fit.stack", "printed", "differs"),
    Outcome("fit.stack", "author", "replicates"),
]


@pytest.mark.parametrize(
    ("rests_on", "expected"),
    [
        ({"fit.queue": "replicates"}, True),
        ({"fit.stack": "replicates"}, False),
        ({"fit.*": "replicates"}, False),
        ({"fit.*@author": "replicates", "fit.stack@printed": "differs"}, True),
        ({"fit.queue": "replicates", "fit.stack@author": "differs"}, False),
        ({"fit.queue@absent": "replicates"}, False),
        ({"absent": "replicates"}, False),
    ],
)
def test_a_finding_needs_each_of_its_verdicts_under_each_reading(rests_on, expected):
    assert holds(Finding(says="", rests_on=rests_on), KNOWN) == expected


def test_a_finding_gives_this_builds_numbers_or_else_its_next_form():
    says = "{fit.queue}, {fit.q*:.1f} and {fit.queue@author:.0%}"
    finding = Finding(says=says)
    assert stated(finding, KNOWN).says == "0.96 to 0.98, 1.0 and 96%"
    for failing in (Finding(says="{fit.stack}"), Finding(says="", rests_on={"fit.*": "differs"})):
        assert stated(failing, KNOWN) is None
        assert stated(failing.model_copy(update={"otherwise": finding}), KNOWN).says[:4] == "0.96"


@pytest.mark.parametrize("paper", ["kirov_frank", "harris_elman"])
def test_every_figure_has_a_finding_and_every_link_a_topic(paper):
    notes = read_notes(TEMPLATES / paper)
    assert all(figure.found for figure in notes.figures.values())
    assert {finding.evidence for finding in notes.default_findings} <= {"", *notes.topics}


@pytest.mark.slow
def test_every_finding_holds_in_the_default_build(moved):
    """The default networks and their tables, without the figures."""
    (moved.root / "config.yaml").write_text("block_size: 10")  # so that it reuses the built blocks
    controls = [f"data/kirov_frank/{name}/controls/answers.csv" for name in ("printed", "author")]
    moved.run("data/claims.csv", *controls)
    tables = {path.relative_to(moved.root).as_posix(): path for path in moved.data.rglob("*.csv")}
    known = outcomes(Results(tables, lambda path: path))
    for paper in ("kirov_frank", "harris_elman"):
        findings = read_notes(TEMPLATES / paper).default_findings
        assert len(findings) > 5
        assert [finding.says for finding in findings if not stated(finding, known)] == []

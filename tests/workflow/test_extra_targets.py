"""The targets that a default build leaves out, at a small size."""

import re

import pytest
from bs4 import BeautifulSoup

import srnlab
from tests.project import Project
from tests.workflow.browser import assert_in_the_menu, open_report

pytestmark = pytest.mark.slow
FIGURES = {"sweep": 3, "forgetting": 1, "predictions": 3}


@pytest.fixture(scope="module")
def extended(built, tmp_path_factory):
    project = built.copy(tmp_path_factory.mktemp("extended") / "copy")
    # Measuring all 13 checkpoints would be most of this build. test_scripts.py has them all.
    regimes = "workflow/srnlab/harris_elman/extensions/regimes.py"
    project.edit(regimes, "(1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)", "(10, 50, 100)")
    project.edit(regimes, "{10: 0, 20: 1, 30: 2, 40: 4, 50: 8}", "{10: 0, 50: 8}")
    project.run(*FIGURES, "results")
    return project


@pytest.fixture(scope="module")
def stable(tmp_path_factory):
    config = "seeds: 1\nblock_size: 11\n"
    config += "kirov_frank: {tasks: [backward], readings: {printed: null}}\n"
    config += "harris_elman: {readings: {printed: null, fitted: {items: 3000}}}"
    project = Project.checkout(tmp_path_factory.mktemp("stable"), config)
    project.first_output = project.run("stability").stdout
    return project


def report_of(project):
    return BeautifulSoup((project.root / "figures/report.html").read_text("utf-8"), "html.parser")


def words_in(page, selector):
    return " ".join(page.select_one(selector).text.split())


def test_each_target_adds_its_section_to_the_report(built, extended):
    before, page = report_of(built), report_of(extended)
    assert "The sweep trained 120 networks in 4 cells" in words_in(page, "body")
    for target in FIGURES:
        assert before.find(id=target) is None
        assert page.find(id=target)


def test_the_menu_leads_to_those_sections_and_their_figures(extended, browser):
    with open_report(browser, extended.root) as page:
        for target, figures in FIGURES.items():
            assert_in_the_menu(page, target)
            assert page.locator(f"section:has(#{target}) img:visible").count() == figures


def test_the_targets_tables_and_the_results_page(extended):
    results = (extended.root / "docs/results.md").read_text("utf-8")
    pictures = re.findall(r"\]\((pictures/.+)\)", results)
    assert len(pictures) == 17 + 1
    assert all((extended.root / "docs" / name).is_file() for name in pictures)
    training = srnlab.table("kirov_frank/sweep/training", extended.data)
    assert training.groupby("cell").size().tolist() == [30] * 4
    same = training.query(
        "hidden_units == 20 and backpropagation == 'full' and status == 'converged'"
    )
    ordinary = srnlab.table("kirov_frank/author/training", extended.data)
    early = ordinary.query("status == 'converged' and epochs <= 40")
    assert len(early) >= 5
    assert set(same.weights_sha256) == set(early.weights_sha256)
    cell = same.query("task == 'backward'").iloc[0]
    swept = srnlab.load(f"kirov_frank/sweep/{cell.cell}/backward", cell.seed, extended.data)
    assert swept.weight_hash() == cell.weights_sha256
    assert srnlab.table("harris_elman/forgetting/over_time", extended.data).regime.nunique() == 6
    answers = srnlab.table("predictions", extended.data).set_index("prediction")
    assert len(answers) == 3
    refill = answers.loc["Does hearing its own answers refill the store?"]
    assert (refill.on_positive, refill.on_negative) == ("yes", "no")
    assert refill.evidence.startswith("Trained on two recalls with teacher feedback")
    # This small grid leaves its controls out, so it must not be answered.
    assert answers.answer["Do two tasks cost the sum of their hidden units?"] == "undecided"
    moves = srnlab.table("kirov_frank/lists/transpositions", extended.data)
    assert list(moves) == ["architecture", "seed", "direction", "distance", "share"]
    assert moves.groupby(["seed", "direction"]).share.sum().tolist() == pytest.approx([1] * 20)
    assert len(srnlab.table("kirov_frank/sweep/cell_answers", extended.data)) == 4 * 2
    assert extended.pending() == set()


def test_stability_joins_the_scorecard_while_it_belongs_to_its_verdicts(stable, tmp_path):
    project, output = stable.copy(tmp_path / "copy"), stable.first_output
    assert "replicate in one set of seeds and differ in another: none." in output
    ours = srnlab.table("kirov_frank/author/controls/our_stability", project.data)
    of_backward = ours.set_index("claim").loc["flips.backward"]
    assert (of_backward.verdict, of_backward.verdict_all) == ("inconclusive", "replicates")
    rows = srnlab.table("stability", project.data).set_index("claim")
    assert list(rows)[:6] == ["paper", "reading", "verdict", "sets", "agree", "verdict_all"]
    # One network decides nothing, and eleven do.
    assert rows.loc["constants.top_output"].tolist()[2:6] == ["inconclusive", 10, 10, "differs"]
    listed = project.srnlab("claims")
    assert "10 of 10" in listed
    assert re.search(r"constants.top_output .* 11 +differs +0 of 10 +inconclusive", listed)
    page = report_of(project)
    claim = words_in(page, "[id='harris_elman.constants.top_output'] summary")
    assert "differs" in claim
    assert "those of 11 seeds" in words_in(page, "#open-verdicts")
    assert "none of 11 under “fitted”" in words_in(page, "#summary")
    project.run("data/claims.csv", "--config", "seeds=2")
    assert "10 of 10" not in project.srnlab("claims")


def test_the_menu_leads_to_stability(stable, browser):
    with open_report(browser, stable.root) as page:
        assert_in_the_menu(page, "stability")

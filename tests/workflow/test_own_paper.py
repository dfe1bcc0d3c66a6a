"""A paper of one's own: the page of the docs, and an article in a module."""

import re
import shlex
import shutil

import pytest
from bs4 import BeautifulSoup
from scipy import stats

import srnlab
from tests.project import ROOT, Project, execute, path_with_srnlab
from tests.workflow.article import assert_article_is_right, write_article

pytestmark = pytest.mark.slow

GRID = """
module srnlab:
    snakefile: {snakefile!r}
    prefix: "out"
    config: config

use rule * from srnlab as srnlab_*
"""


@pytest.fixture(autouse=True)
def source(tmp_path_factory, monkeypatch):
    """Have every command draw blank pictures. test_package.py renders an article."""
    root = Project.checkout(tmp_path_factory.mktemp("source")).root
    monkeypatch.setenv("PYTHONPATH", str(root / "workflow"))
    return root


def follow(page, folder):
    """Save each block that a page says to save, run its commands, and give what they print."""
    steps = re.findall(r"(?:`([\w.]+)`:\n\n)?^```(python|yaml|sh)\n(.*?)^```", page, re.M | re.S)
    output = ""
    for name, language, text in steps:
        if language == "sh":
            output += execute(["bash", "-ec", text], folder, PATH=path_with_srnlab()).stdout
        else:
            with (folder / name).open("a") as file:
                file.write(text)
    return output


def test_the_page_leads_to_an_article_that_another_can_rebuild(tmp_path):
    project = Project(tmp_path / "mine")
    project.root.mkdir()
    output = follow((ROOT / "docs/own-paper.md").read_text("utf-8"), project.root)
    assert "Networks count beyond 5." in output
    assert "3 of your own that went in are unchanged.\n" in output

    exec((project.root / "counting.py").read_text(), functions := {})
    networks = srnlab.load_all("corpora/counting", project.data)
    longest = [functions["longest_counted"](network) for network in networks.values()]
    counts, generalises = srnlab.table("claims", project.data).itertuples()
    expected = stats.ttest_1samp(longest, 5).confidence_interval()
    assert (counts.low, counts.high) == pytest.approx(expected)
    assert (counts.paper, counts.reading) == ("corpora", "counting")
    assert generalises.verdict == srnlab.judge([n > 6 for n in longest]).verdict
    by_epoch = srnlab.table("corpora/counting/measures/by_epoch", project.data)
    assert list(by_epoch.query("Epoch == 40").value) == longest
    at_seven = srnlab.table("corpora/counting/measures/by_length_summary", project.data).iloc[6]
    right = sum(functions["counts"](network, 7) for network in networks.values())
    wilson = stats.binomtest(right, 20).proportion_ci(method="wilson")
    assert (at_seven.low, at_seven.high) == pytest.approx(wilson)
    page = BeautifulSoup((project.root / "figures/counting.html").read_text(), "html.parser")
    assert len(page.select("#article figure")) == 3
    assert "p. 3, Figure 2" in page.select_one("#article").text
    assert page.find(id="figure.corpora.counting.compare_further") is None  # a single yes or no

    # A co-author has the files, the deposit without .snakemake/, and the report's command.
    shutil.rmtree(project.root / ".snakemake")
    assert "out of date" not in project.srnlab("status")
    other = Project(tmp_path / "theirs")
    shutil.copytree(project.root, other.root, ignore=shutil.ignore_patterns("data", "figures"))
    command = shlex.split(page.select_one("#cite pre").text)
    assert command[0] == "srnlab"
    other.srnlab(*command[1:])
    assert "files are the same" in other.srnlab("verify", "--against", project.data)

    other.edit("counting.py", "n - 1 for", "n for")
    assert "counting.py has changed since the build" in other.srnlab("verify", check=False)
    other.srnlab(*command[1:])
    output = other.srnlab("verify", "--against", project.data, check=False)
    assert "data/corpora/counting/scores.csv differs" in output
    assert "by_length.csv" not in output


def test_a_mistake_that_only_a_trained_network_shows_ends_the_run_with_its_cause(tmp_path):
    project = Project.with_cache_of("02c048b", tmp_path)
    project.edit("mine.py", "largest_weight", "largest_weight * float('nan')")
    output = project.run("data/claims.csv", check=False).stdout
    assert "corpora.counting.measures.weight (cell learning_rate-0." in output
    assert (
        "mine.py, line 13: weight returned nan for seed" in output.partition("Exiting because")[2]
    )
    assert "the last run failed" in project.srnlab("claims")
    assert "Traceback" not in output

    project.edit("mine.py", "network.largest_weight * float('nan')", "is_even(network) and 7")
    output = project.run("data/claims.csv", check=False).stdout
    assert "corpora.counting.measures.weight: some networks got True or False" in output


def test_an_article_builds_in_a_module_and_its_claims_agree_with_its_contrasts(source, tmp_path):
    (tmp_path / "Snakefile").write_text(GRID.format(snakefile=str(source / "Snakefile")))
    write_article(tmp_path)
    project, data = Project(tmp_path), tmp_path / "out/data"
    project.run("srnlab_all")
    claims = srnlab.table("claims", data).set_index("claim")
    contrasts = srnlab.table("corpora/g/contrasts", data).query("by == ''").set_index("measure")
    for claim, measure in (("grows", "weight"), ("effect", "effect_bits")):
        expected = list(contrasts.loc[measure, ["difference", "low", "high"]])
        assert list(claims.loc[claim, ["estimate", "low", "high"]]) == pytest.approx(expected)
    wilson = stats.binomtest(5, 10).proportion_ci(method="wilson")
    means = srnlab.table("corpora/g/scores_summary", data).set_index("measure")
    assert list(means.loc["even"].iloc[0][["low", "high"]]) == pytest.approx(wilson)
    assert list(claims.loc["even", ["low", "high"]]) == pytest.approx(wilson)
    all_items = means.loc["preferred"].iloc[1][["low", "high"]]
    assert list(claims.loc["all_items", ["low", "high"]]) == pytest.approx(list(all_items))
    assert claims.verdict["all_items"] == "inconclusive"
    assert "pooled over all items and conditions" in claims.definition["all_items"]
    assert claims.reason["some"].endswith("needed; of 10 networks, 5 had no score")
    assert (claims.kind["rare"], claims.verdict["rare"]) == ("count", "differs")
    assert set(claims.fitted) == {"max_epochs"}
    assert_article_is_right(tmp_path / "out", tmp_path / "config.yaml", dpi=50)
    assert "Nothing to be done" in project.run("srnlab_all").stdout

    project.edit("config.yaml", "effects: {title", "renamed: {title")
    project.edit("config.yaml", "figure: effects", "figure: renamed")
    (tmp_path / "out/figures/mine/renamed.pdf").write_text("mine")
    assert (
        "would replace out/figures/mine/renamed.pdf"
        in project.run("srnlab_all", check=False).stdout
    )
    (tmp_path / "out/figures/mine/renamed.pdf").unlink()
    project.run("srnlab_all")
    assert {path.stem for path in tmp_path.glob("out/figures/mine/*")} == {"growth", "renamed"}

    project.edit("config.yaml", ", seed: 0}", "}")
    output = project.run("srnlab_all", check=False).stdout
    assert re.search(r"corpora.g \(cell .*paper.py, line 11: text returned .* lacks a seed", output)

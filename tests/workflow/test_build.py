"""What a small whole build leaves behind."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import srnlab
from srnlab import InputError
from tests.project import Project
from tests.workflow.browser import assert_in_the_menu, open_report

pytestmark = pytest.mark.workflow

COLUMNS = {
    "claims": "paper reading claim published estimate low high n verdict kind reason",
    "kirov_frank/author/training": "task seed status epochs test_accuracy exact_accuracy",
    "kirov_frank/author/errors": "task seed direction recall length position error",
    "kirov_frank/author/model_fit": "task seed model r",
    "harris_elman/fitted/pronouns": "seed slot margin",
    "kirov_frank/author/controls/packing": "task state direction seed dimensions bits",
    "kirov_frank/author/controls/flips": "task state direction seed position changed share",
    "kirov_frank/author/controls/influence": "task state direction seed position step influence",
    "kirov_frank/author/controls/linear_recall": "task state direction seed error linear_error",
    "kirov_frank/author/controls/separation": "state seed delay score",
    "kirov_frank/author/controls/answers": "question answer evidence on_positive on_negative",
}


@pytest.mark.parametrize(("name", "columns"), COLUMNS.items())
def test_the_public_tables_start_with_their_columns(built, name, columns):
    assert list(pd.read_csv(built.data / f"{name}.csv"))[: len(columns.split())] == columns.split()


def test_every_numbered_figure_is_drawn_in_both_formats(built):
    for paper, count in (("kirov_frank", 14), ("harris_elman", 2)):
        pngs = list((built.root / "figures" / paper).rglob("fig*.png"))
        assert sorted(int(png.name[3:5]) for png in pngs) == list(range(1, count + 1))
        for png in pngs:
            assert png.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
            assert Image.open(png).height > 500  # a message in place of a figure is lower


def test_the_run_ends_with_the_scorecard(built):
    claims = srnlab.table("claims", built.data)
    assert claims.groupby("paper").size().to_dict() == {"harris_elman": 24, "kirov_frank": 44}
    counts = claims[claims.reading == "author"].verdict.value_counts()
    [line] = [
        line for line in built.first_output.splitlines() if line.startswith("kirov_frank/author")
    ]
    assert line.split()[1:] == [
        str(counts.get(v, 0)) for v in ("replicates", "differs", "inconclusive")
    ]


def test_a_pattern_that_no_network_shows_differs(built):
    patterns = srnlab.table("claims", built.data).query("kind == 'pattern' and n >= 10")
    assert set(patterns.verdict[patterns["count"] == 0]) == {"differs"}


def test_only_converged_networks_are_analysed(built):
    training = srnlab.table("kirov_frank/author/training", built.data)
    assert set(training.status) == {"converged", "capped"}
    capped = (training.status == "capped").sum()
    for output in (built.first_output, built.srnlab("claims")):
        assert f"Left out of kirov_frank/author: {capped} of 30 networks" in output
    fits = srnlab.table("kirov_frank/author/model_fit", built.data)
    converged = training[training.status == "converged"]
    assert set(zip(fits.task, fits.seed, strict=True)) == set(
        zip(converged.task, converged.seed, strict=True)
    )


def test_the_exact_accuracy_is_that_of_running_the_corpus_file(built):
    network = srnlab.load("kirov_frank/author/backward", 3, built.data)
    corpus = srnlab.table("kirov_frank/author/corpus/backward", built.data)
    right = [
        all(
            t in ("N", s)
            for t, s in zip(row.target.split(), network.run(row.input).symbols, strict=True)
        )
        for row in corpus.itertuples()
    ]
    training = srnlab.table("kirov_frank/author/training", built.data).set_index(["task", "seed"])
    assert training.exact_accuracy["backward", 3] == pytest.approx(
        np.average(right, weights=corpus.weight)
    )


@pytest.mark.parametrize(
    "study", ["kirov_frank/author/mixed", "harris_elman/fitted", "corpora/anbn"]
)
def test_training_in_memory_gives_the_pipelines_weights(built, study):
    trained = srnlab.train(study, seed=7, config=built.root / "config.yaml")
    assert trained.weight_hash() == srnlab.load(study, seed=7, data=built.data).weight_hash()


def test_legal_symbols_let_anbn_be_learned_beyond_its_baseline(built):
    train = (
        srnlab.table("corpora/anbn/accuracy_summary", built.data).set_index("split").loc["train"]
    )
    assert train.baseline == 0
    assert train["mean"] > 0.9


def test_what_does_not_exist_is_met_with_what_does(built, tmp_path):
    for mistake, message in (
        (
            lambda: srnlab.load("kirov_frank/author", data=built.data),
            "Available: .*kirov_frank/author/mixed",
        ),
        (lambda: srnlab.load("corpora/anbn", 10, built.data), "no seed 10. Available: 0, 1, .* 9$"),
        (
            lambda: srnlab.table("kirov_frank/author/erors", built.data),
            "Did you mean 'kirov_frank/author/errors'",
        ),
        (lambda: srnlab.load("corpora/anbn", data=tmp_path), "no results in"),
    ):
        with pytest.raises(InputError, match=message):
            mistake()


def test_the_manifest_records_every_file_and_no_path_of_this_machine(built):
    text = (built.data / "manifest.json").read_text("utf-8")
    on_disk = {
        path.relative_to(built.root).as_posix()
        for top in ("data/kirov_frank", "data/harris_elman", "data/corpora", "figures")
        for path in (built.root / top).rglob("*.*")
    }
    assert set(json.loads(text)["files"]) == on_disk - {"figures/report.html"} | {"data/claims.csv"}
    assert json.loads(text)["versions"]["numpy"] == np.__version__
    assert "Bob" not in text


def test_each_step_opens_all_that_its_rule_lists(built):
    """Only a reader of networks may list a file, their corpus, for the sake of reruns."""
    unopened = {
        (log.parent.name, line)
        for log in (built.data / "logs").rglob("*.log")
        for line in log.read_text("utf-8").splitlines()
        if line.startswith("Listed")
    }
    readers = ("kirov_frank_probe", "kirov_frank_correlations", "harris_elman_clusters")
    assert unopened == {(rule, "Listed, but not opened: corpus.") for rule in readers}


def test_snakemakes_own_report_and_graphs_work(moved):
    moved.run("--report", "report.html")
    assert "fig14_regression.png" in (moved.root / "report.html").read_text("utf-8")
    graph = moved.run("--filegraph").stdout.partition("digraph")[2]
    [box] = [node for node in graph.split("<table") if "kirov_frank_regression<" in node]
    reads, writes = (re.findall(r"(\w+)\.(?:csv|parquet)", part) for part in box.split("output"))
    assert sorted(reads) == ["confusions", "information"]
    assert "regression_predictions" in writes


def test_the_extra_targets_build_and_join_the_report(moved):
    before = (moved.root / "figures/report.html").read_text("utf-8")
    moved.run("sweep", "forgetting", "predictions", "results")
    with open_report(moved.root) as page:
        assert "The sweep trained 120 networks in 4 cells" in page.inner_text("body")
        for target, figures in (("sweep", 3), ("forgetting", 1), ("predictions", 3)):
            assert f'id="{target}"' not in before
            assert_in_the_menu(page, target)
            assert page.locator(f"section:has(#{target}) img:visible").count() == figures
    results = (moved.root / "docs/results.md").read_text("utf-8")
    pictures = re.findall(r"\]\((pictures/.+)\)", results)
    assert len(pictures) == 17 + 1
    assert all((moved.root / "docs" / name).is_file() for name in pictures)
    training = srnlab.table("kirov_frank/sweep/training", moved.data)
    assert training.groupby("cell").size().tolist() == [30] * 4
    same = training.query(
        "hidden_units == 20 and backpropagation == 'full' and status == 'converged'"
    )
    ordinary = srnlab.table("kirov_frank/author/training", moved.data)
    early = ordinary.query("status == 'converged' and epochs <= 40")
    assert len(early) >= 5
    assert set(same.weights_sha256) == set(early.weights_sha256)
    cell = same.query("task == 'backward'").iloc[0]
    swept = srnlab.load(f"kirov_frank/sweep/{cell.cell}/backward", cell.seed, moved.data)
    assert swept.weight_hash() == cell.weights_sha256
    assert srnlab.table("harris_elman/forgetting/over_time", moved.data).regime.nunique() == 6
    answers = srnlab.table("predictions", moved.data).set_index("prediction")
    assert len(answers) == 3
    refill = answers.loc["Does hearing its own answers refill the store?"]
    assert (refill.on_positive, refill.on_negative) == ("yes", "no")
    assert refill.evidence.startswith("Trained on two recalls with teacher feedback")
    # This small grid leaves its controls out, so it must not be answered.
    assert answers.answer["Do two tasks cost the sum of their hidden units?"] == "undecided"
    moves = srnlab.table("kirov_frank/lists/transpositions", moved.data)
    assert list(moves) == ["architecture", "seed", "direction", "distance", "share"]
    assert moves.groupby(["seed", "direction"]).share.sum().tolist() == pytest.approx([1] * 20)
    assert len(srnlab.table("kirov_frank/sweep/cell_answers", moved.data)) == 4 * 2
    assert moved.pending() == set()


def test_stability_joins_the_scorecard_while_it_belongs_to_its_verdicts(tmp_path):
    config = "seeds: 1\nblock_size: 11\n"
    config += "kirov_frank: {tasks: [backward], readings: {printed: null}}\n"
    config += "harris_elman: {readings: {printed: null, fitted: {items: 3000, hidden_units: 13}}}"
    project = Project.checkout(tmp_path, config)
    output = project.run("stability").stdout
    assert "replicate in one set of seeds and differ in another: none." in output
    ours = srnlab.table("kirov_frank/author/controls/our_stability", project.data)
    of_backward = ours.set_index("claim").loc["flips.backward"]
    assert (of_backward.verdict, of_backward.verdict_all) == ("inconclusive", "replicates")
    rows = srnlab.table("stability", project.data).set_index("claim")
    assert list(rows)[:6] == ["paper", "reading", "verdict", "sets", "agree", "verdict_all"]
    # One network decides nothing, and eleven do.
    assert rows.loc["constants.top_output"].tolist()[2:6] == ["inconclusive", 10, 10, "differs"]
    assert "10 of 10" in project.srnlab("claims")
    with open_report(project.root) as page:
        assert_in_the_menu(page, "stability")
        claim = page.inner_text("[id='harris_elman.constants.top_output'] summary")
        assert "differs" in claim
        assert "those of 11 seeds" in page.inner_text("#open-verdicts")
        assert "none of 11 under “fitted”" in page.inner_text("#summary")
    project.run("data/claims.csv", "--config", "seeds=2")
    assert "10 of 10" not in project.srnlab("claims")


def test_replication_is_the_published_figures_and_the_verdicts_alone(moved):
    files = [row["output_file"] for row in moved.summary("replication")]
    pictures = [name for name in files if name.endswith(".png")]
    assert len(pictures) == 17  # this build has one reading of each paper
    assert all(re.search(r"/(fig\d\d|table1)_", name) for name in pictures)
    assert sum(name.endswith("/claims.csv") for name in files) == 2
    assert not [name for name in files if re.search("controls|corpora|report", name)]
    one = moved.summary("figures/kirov_frank/author/fig09_mixed_errors.png")
    assert sum(row["output_file"].startswith("figures/") for row in one) == 2  # PNG and PDF

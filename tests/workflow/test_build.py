"""What a small whole build leaves behind."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import srnlab
from srnlab import InputError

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


def test_replication_is_the_published_figures_and_the_verdicts_alone(moved):
    files = [row["output_file"] for row in moved.summary("replication")]
    pictures = [name for name in files if name.endswith(".png")]
    assert len(pictures) == 17  # this build has one reading of each paper
    assert all(re.search(r"/(fig\d\d|table1)_", name) for name in pictures)
    assert sum(name.endswith("/claims.csv") for name in files) == 2
    assert not [name for name in files if re.search("controls|corpora|report", name)]
    one = moved.summary("figures/kirov_frank/author/fig09_mixed_errors.png")
    assert sum(row["output_file"].startswith("figures/") for row in one) == 2  # PNG and PDF

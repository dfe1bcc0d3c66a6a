"""A paper of one's own: the page of the docs, what an edit reruns, and claims in a grid."""

import os
import re
import sys
from pathlib import Path

import pytest
from scipy import stats

import srnlab
from tests.project import ROOT, Project, execute
from tests.test_docs import blocks

pytestmark = pytest.mark.workflow

GRID = """
module srnlab:
    snakefile: {snakefile!r}
    prefix: "out"
    config: config

use rule * from srnlab as srnlab_*
"""
CODE = """
import random
import pandas as pd
import srnlab

def text(seed=None):
    draw = random.Random(seed)
    return [draw.choice(["a b", "c d", "e b", "f d"]) for _ in range(99)]

def items():
    rows = [(c, k, c, w) for c, ws in zip("acef", ["bd", "db"] * 2) for k, w in zip("gx", ws)]
    return pd.DataFrame(rows, columns=["item", "condition", "context", "critical"])

def weight(network):
    return network.largest_weight

def is_even(network):
    return srnlab.load(srnlab.studies()[0], network.training.seed).training.seed % 2 == 0

def weight_if_even(network):
    return weight(network) if is_even(network) else None
"""
CONFIG = """
papers: []
seeds: 10
block_size: 10
corpora:
  g:
    task: predict
    file: {call: "code.py:text", seed: 0}
    stimuli: {call: "code.py:items"}
    max_epochs: 1
    epoch_examples: 2000
    fitted: [max_epochs]
    grid: {learning_rate: [0.01, 1e-1]}
    measures: {weight: "code.py:weight", even: "code.py:is_even", some: "code.py:weight_if_even"}
    claims:
      grows: &claim
        says: <b>Faster</b> is more.
        where: Table 9
        measure: weight
        above: 0
        cell: {learning_rate: 1e-1}
        versus: {learning_rate: 0.01}
      effect: {<<: *claim, measure: effect_bits}
      all_items: {says: All., measure: preferred, above: 0.9, cell: {learning_rate: 1e-1}}
      even: {says: Even., measure: even, cell: {learning_rate: 0.01}}
      rare: {says: Rare., measure: even, published: 1 of 50, cell: {learning_rate: 0.01}}
      some: {says: Some., measure: some, above: 0, cell: {learning_rate: 0.01}}
"""


def test_the_page_leads_to_verdicts_and_edits_rerun_what_they_must(tmp_path):
    page = dict(blocks("docs/own-paper.md"))
    (tmp_path / "counting.py").write_text(page["python"])
    (tmp_path / "counting.yaml").write_text(page["yaml"])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = execute(["bash", "-ec", page["sh"]], tmp_path, PATH=path).stdout
    assert "Networks count beyond 5." in output
    project = Project(tmp_path)

    def scores():
        return srnlab.table("corpora/counting/scores", project.data).groupby("measure").value

    exec(page["python"], functions := {})
    networks = srnlab.load_all("corpora/counting", project.data)
    longest = [functions["longest_counted"](network) for network in networks.values()]
    assert list(scores().get_group("longest")) == longest
    counts, generalises = srnlab.table("claims", project.data).itertuples()
    expected = stats.ttest_1samp(longest, 5).confidence_interval()
    assert (counts.low, counts.high) == pytest.approx(expected)
    assert (counts.paper, counts.reading) == ("corpora", "counting")
    assert generalises.verdict == srnlab.judge([n > 6 for n in longest]).verdict
    report = (tmp_path / "figures/report.html").read_text()
    for part in ('id="scorecard"', 'id="claim.counting.counts"', "p. 3, Figure 2", "compare_long"):
        assert part in report

    def run(*targets, check=True):
        command = ["run", *targets, "--cores", "2", "--configfile", "counting.yaml"]
        return execute([sys.executable, "-m", "srnlab", *command], tmp_path, check, True)

    # A helper and a data file that only a trained network leads to.
    trained, table = project.networks(), "data/corpora/counting/scores.csv"
    (tmp_path / "helper.py").write_text("def bonus():\n    return int(open('bonus').read())")
    (tmp_path / "bonus").write_text("100")
    project.edit("counting.py", "return n - 1", "return n - 1 + __import__('helper').bonus()")
    run(table)
    assert scores().min()["longest"] == min(longest) + 100

    project.edit("helper.py", "int(", "float('nan') * int(")
    output = run(table, check=False).stdout
    assert "corpora.counting.measures.longest: counting.py, line 5: longest_counted" in output
    assert "returned nan for seed" in output.partition("Exiting because")[2]
    assert "the last run failed" in project.srnlab("claims")
    assert "Traceback" not in output
    assert project.networks() == trained


def test_claims_on_a_grid_agree_with_its_contrasts_also_in_a_module(tmp_path):
    (tmp_path / "Snakefile").write_text(GRID.format(snakefile=str(ROOT / "Snakefile")))
    (tmp_path / "code.py").write_text(CODE)
    (tmp_path / "config.yaml").write_text(CONFIG)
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
    assert claims.reason["some"].endswith("needed; of 10 networks, 5 had no score")
    assert (claims.kind["rare"], claims.verdict["rare"]) == ("count", "differs")
    assert set(claims.fitted) == {"max_epochs"}
    assert "&lt;b&gt;Faster" in (tmp_path / "out/figures/report.html").read_text()

    project.edit("config.yaml", ", seed: 0}", "}")
    output = project.run("srnlab_all", check=False).stdout
    assert re.search(r"corpora.g \(cell .*code.py, line 6: text returned .* lacks a seed", output)

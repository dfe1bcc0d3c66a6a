"""When users' measures run, what they may read, and what a change of the config leaves behind.

The tests start from a cache that commit 02c048b built, with calls, measures and claims.
"""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import srnlab
from srnlab.files import sha256
from tests.forked import forked_python
from tests.project import Project

SCORES = "data/corpora/counting/scores.csv"
SLOW_CELL = "corpora/counting/cells/learning_rate-0.01"
MORE_CODE = """
import os, random, sys
import numpy as np
import srnlab; sys.path.append('not-a-package'); import shared

def outside(network):
    return float(open(os.path.join("probes", "link")).read()) + os.path.exists("probes/flag")

def drawn(network):
    return np.random.random() + random.random()

def other_cell(network, study):
    return srnlab.load(study, network.training.seed).largest_weight

def result(network):
    return len(srnlab.table("corpora/counting/scores"))
"""
TRAINS_FURTHER = """
import srnlab

def further(network):
    rate = 3e38 if network.training.seed < 3 else 0.01
    return srnlab.fit(network, [("aab", "aba")] * 99, rate, error_clip=1).largest_weight > 0
"""
MORE_MEASURES = f"""
block_size: 5
corpora:
  counting:
    measures:
      outside: "more.py:outside"
      drawn: "more.py:drawn"
      other: {{call: "more.py:other_cell", study: {SLOW_CELL}}}
"""


@pytest.fixture
def old(tmp_path):
    return Project.with_cache_of("02c048b", tmp_path)


def rules_run(result):
    return set(re.findall(r"^(\w+) +\d+$", result.stdout, re.MULTILINE)) - {"total"}


def scores(project, measure):
    rows = srnlab.table("corpora/counting/scores", project.data)
    return rows[rows.measure == measure].value.tolist()


def test_a_cache_of_02c048b_opens_whole(old):
    listed = json.loads((old.data / "manifest.json").read_text())["files"]
    for name in [name for name in listed if name.startswith("data/")]:
        assert sha256(old.root / name) == listed[name]["sha256"]
        if name.endswith((".csv", ".parquet")):
            assert len(srnlab.table(name.removeprefix("data/"), old.data).columns)
    weights = [net.largest_weight for net in srnlab.load_all(SLOW_CELL, old.data).values()]
    assert weights == pytest.approx(scores(old, "weight")[:10])
    assert "scores.weight.9" in old.srnlab("export", f"{SLOW_CELL}/blocks/scores-0-9.json")
    assert "Faster learning gives larger weights." in old.srnlab("claim", "grows")
    assert "match the manifest" in old.srnlab("verify")


@pytest.mark.slow
def test_measures_run_last_and_again_unless_the_config_says_what_they_depend_on(old):
    probes = old.root / "probes"
    probes.mkdir()
    (old.root / "not-a-package").mkdir()
    for name, text in {
        "more.py": MORE_CODE,
        "more.yaml": MORE_MEASURES,
        "not-a-package/shared.py": "LIMIT = 1",
        "1": "1",
        "2": "2",
    }.items():
        (old.root / name).write_text(text)
    (probes / "link").symlink_to("../1")
    weights = scores(old, "weight")

    def run(*more, check=True):
        return old.run(SCORES, "--config", "configfile=more.yaml", *more, check=check)

    run()
    assert scores(old, "weight") == weights
    assert scores(old, "other") == 2 * weights[:10]
    draws = [np.random.RandomState(s).random() + random.Random(s).random() for s in range(10)]
    assert scores(old, "drawn") == pytest.approx(2 * draws)
    (probes / "flag").touch()
    assert rules_run(run()) == {"readable_by_measures", "corpora_own_measures", "corpora_compare"}
    assert set(scores(old, "outside")) == {2}

    run("depends_on=[probes]")
    assert "Nothing to be done" in run("depends_on=[probes]").stdout
    (probes / "link").unlink()
    (probes / "link").symlink_to("../2")
    run("depends_on=[probes]")
    assert set(scores(old, "outside")) == {3}
    for file, text in (("not-a-package/shared.py", "= 1"), ("more.py", "len(")):
        old.edit(file, text, f"{text} ")
        assert "corpora_own_measures" in rules_run(run("depends_on=[probes]", "-n"))
        old.edit(file, f"{text} ", text)
    assert "holds srnlab's own results" in run("depends_on=[data]", "-n", check=False).stdout

    output = run("corpora={counting: {measures: {late: 'more.py:result'}}}", check=False).stdout
    assert "more.py, line 16: InputError: the table 'corpora/counting/scores' is not" in output
    assert "Traceback" not in output


@pytest.mark.slow
def test_what_leaves_the_config_leaves_the_results(old):
    old.run()
    assert re.search(r"up to date +its measures run each time", old.srnlab("status"))
    mark = (old.data / "present.svg").read_text()
    old.run("--config", "corpora={counting: {claims: null, measures: {even: null}}}")
    left = {path.name for path in old.root.glob("*/corpora/counting/**/*")}
    assert {"compare_weight.png", "weight"} <= left
    assert [name for name in left if "even" in name or "claim" in name] == []
    assert (old.data / "present.svg").read_text() != mark
    old.run(SCORES)
    assert not (old.data / "present.svg").exists()


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_file_that_srnlab_did_not_write_is_never_replaced(old, was_ours):
    name = "data/corpora/counting/stimuli.csv"
    if not was_ours:
        (old.data / "checksums" / f"{name}.json").unlink()
    (old.root / name).write_text("mine")
    (old.root / "figures").mkdir()
    (old.root / "figures/report.html").write_text("mine")
    before = {path: path.stat().st_mtime_ns for path in old.data.rglob("*.csv")}
    output = old.run(check=False).stdout
    assert (
        f"Error: this run would replace {name}, figures/report.html, which srnlab did not write"
        in output
    )
    assert "Traceback" not in output
    assert (old.root / name).read_text() == "mine"
    assert {path: path.stat().st_mtime_ns for path in old.data.rglob("*.csv")} == before


@pytest.mark.slow
def test_a_collapse_in_the_first_epoch_and_a_failure_inside_a_measure_are_counted(old):
    with (old.root / "mine.py").open("a") as file:
        file.write(TRAINS_FURTHER)
    old.edit("config.yaml", "[0.01, 0.1]", "[0.01, 0.1, 20]")
    old.edit("config.yaml", "mine.py:is_even", "mine.py:further")
    old.run("data/claims.csv", SCORES)
    remark = srnlab.table("claims", old.data).set_index("claim").remark["even"]
    assert remark == "of 10 networks, 3 diverged or collapsed while the measure trained them"

    cells = srnlab.table("corpora/counting/cells", old.data)
    networks = srnlab.load_all(cells.study[2], old.data)
    untrained = {seed: srnlab.checkpoints(net, epochs=[0])[0] for seed, net in networks.items()}
    text = ["ab", "aabb", "aaabbb"]
    after, before = (
        srnlab.measure.surprisal(subjects, text).groupby("seed").bits.mean()
        for subjects in (networks, untrained)
    )
    assert list(cells.collapsed) == [0, 0, (after > 1.2 * before).sum()]
    assert cells.collapsed[2] > 5


def debug(project, file, question):
    return subprocess.run(
        [forked_python(), "-m", "srnlab", "debug", file],
        input=f"p {question}\n" + 10 * "continue\n",
        cwd=project.root,
        env=os.environ | {"PYTHONPATH": str(project.root / "workflow")},
        capture_output=True,
        text=True,
    )


def test_a_function_that_fails_to_make_its_corpus_stops_at_a_breakpoint(old):
    old.edit("mine.py", '    return ["a" * n', '    breakpoint()\n    1 / 0\n    return ["a" * n')
    done = debug(old, SCORES, "longest * 111")
    assert "(Pdb) 333\n" in done.stdout, done.stderr
    assert "mine.py, line 6: ZeroDivisionError" in done.stderr


def test_a_measure_and_a_job_of_ours_stop_at_a_breakpoint_and_leave_the_cache_alone(old):
    block = f"data/{SLOW_CELL}/blocks/scores-0-9.json"
    old.edit(
        "mine.py", "    return network.largest", "    breakpoint()\n    return network.largest"
    )
    old.run(SCORES)  # which passes over it
    before = {path: path.stat().st_mtime_ns for path in old.data.rglob("*")}
    tables = "workflow/srnlab/corpora/experiments/tables.py"
    old.edit(
        tables,
        "    axes = list(levels)\n    scores",
        "    breakpoint()\n    axes = list(levels)\n    scores",
    )
    for file, question, answer in (
        (block, "network.hidden_units * 111", "555"),
        (SCORES, "seeds * 77", "770"),
    ):
        done = debug(old, file, question)
        assert f"(Pdb) {answer}\n" in done.stdout, done.stderr
        folder = Path(done.stdout.partition("wrote its outputs to ")[2].strip())
        assert (folder / file).read_bytes() == (old.root / file).read_bytes()
        shutil.rmtree(folder)
    assert {path: path.stat().st_mtime_ns for path in old.data.rglob("*")} == before

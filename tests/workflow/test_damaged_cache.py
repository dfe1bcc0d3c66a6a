"""A cache that was cut, copied, misdated or left half built."""

import os
import shutil
import time

import pytest

import srnlab
from tests.project import TINY, Project

pytestmark = pytest.mark.slow


def test_a_cut_file_is_named_and_a_deleted_one_rebuilt(moved):
    sound = "match the manifest; 3 of your own that went in are unchanged; 30 networks have the"
    assert sound in moved.srnlab("verify")
    name = "data/kirov_frank/author/claim_values.csv"
    whole = (moved.root / name).read_bytes()
    (moved.root / name).write_bytes(whole[: whole.index(b"\n", 500) + 1])
    output = moved.run(check=False).stdout
    assert f"{name} has" in output
    assert "Delete or move" in output
    assert "Traceback" not in output
    assert f"{name} differs" in moved.srnlab("verify", check=False)
    assert "damaged" in moved.srnlab("status")
    (moved.root / name).unlink()
    networks = moved.networks()
    moved.run()
    assert ((moved.root / name).read_bytes(), moved.networks()) == (whole, networks)
    moved.srnlab("verify")


def test_files_dated_in_the_future_are_built_on(moved):
    for path in [*moved.root.glob("examples/*"), *moved.data.rglob("*")]:
        os.utime(path, (time.time() + 86_400,) * 2)
    table = moved.root / "examples/anbn-test.csv"
    table.write_text(table.read_text().replace("0.1111", "0.2"))
    os.utime(table, (time.time() + 86_400,) * 2)
    moved.run("data/corpora/anbn/accuracy.csv")
    assert srnlab.table("corpora/anbn/corpus/test", moved.data).weight[0] == 0.2
    assert table.stat().st_mtime > time.time()  # a user's file is left as it is
    assert moved.pending() == {"corpora_figures", "manifest", "report"}


def test_after_a_file_target_two_builds_are_not_mixed(moved, tmp_path):
    script = "harris_elman={script: examples/agreement.yaml}"
    moved.run("data/harris_elman/fitted/corpus.csv", "--config", script)
    for command in (["claims"], ["claim", "corpus.counts"], ["network", "harris_elman/fitted"]):
        assert "is from an earlier build than" in moved.srnlab(*command, check=False)
    assert "claims.csv is from an earlier build than" in moved.srnlab("export", "claims")
    assert "Left out: " in moved.srnlab("export", "harris_elman/fitted", "-o", tmp_path / "out")
    assert (tmp_path / "out/corpus.csv").exists()
    assert not (tmp_path / "out/claims.csv").exists()
    assert "Accuracy" in moved.srnlab("network", "kirov_frank/author/mixed")
    output = moved.srnlab("verify")
    assert "1 more are whole" in output
    assert "Delete" not in output


def test_a_bad_config_stops_the_run_before_any_job(tmp_path):
    project = Project.checkout(tmp_path, TINY + "seeds: 3\n")
    assert "line 8: duplicate key 'seeds'" in project.run(check=False).stdout
    project.edit("config.yaml", "seeds: 3\n", "")
    output = project.run("--config", "kirov_frank={task: [mixed]}", check=False).stdout
    assert "Did you mean 'tasks'" in output
    assert "Traceback" not in output
    assert [path.name for path in project.data.iterdir()] == ["published"]


def test_a_copy_without_dates_reruns_nothing(built, tmp_path):
    copy = Project(shutil.copytree(built.root, tmp_path / "copy", copy_function=shutil.copy))
    for path in copy.data.rglob("corpus*/*.csv"):  # newer than all that was made from them
        os.utime(path)
    assert "Nothing to be done" in copy.run().stdout

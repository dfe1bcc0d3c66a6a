"""Exactly the right work reruns."""

import os
import shutil
import time

import pytest

import srnlab
from tests.project import TINY, TRAINING, Project

pytestmark = pytest.mark.workflow
STUDY = "kirov_frank/author/backward"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    project = Project.checkout(tmp_path_factory.mktemp("trained"), TINY)
    project.run(TRAINING, cores=1)
    return project


@pytest.fixture
def tiny(trained, tmp_path):
    return trained.copy(tmp_path / "copy")


def weights(project, seed=1):
    return srnlab.load(STUDY, seed, project.data).weight_hash()


def test_moving_touching_and_respelling_rerun_nothing(moved):
    for top in ("workflow", "examples", "data/published", "Snakefile", "config.yaml"):
        for path in [moved.root / top, *(moved.root / top).rglob("*")]:
            os.utime(path)
    moved.edit("workflow/config.yaml", "learning_rate: 0.01", "learning_rate: 1e-2")
    table = moved.root / "examples/anbn.csv"
    table.write_text(
        table.read_text().replace(",", ";").replace("0.", "0,").replace("1.0", "1"), "utf-16"
    )
    assert "Nothing to be done" in moved.run().stdout
    shutil.rmtree(moved.root / ".snakemake")
    assert moved.pending() == set()


def test_editing_a_figure_reruns_only_figures(moved):
    moved.edit("workflow/srnlab/papers/kirov_frank/figures/replication.py", "Error rate", "Errors")
    assert moved.pending() == {"kirov_frank_figures", "manifest", "report"}
    moved.edit("workflow/srnlab/plotting/style.py", "WIDTH = 7.2", "WIDTH = 7")
    assert all(rule.endswith("figures") for rule in moved.pending() - {"manifest", "report"})


def test_editing_an_analysis_reruns_no_training(moved):
    moved.edit("workflow/srnlab/analysis/learning.py", "import numpy", "# An edit.\nimport numpy")
    pending = moved.pending()
    assert {"kirov_frank_measure", "harris_elman_claims", "corpora_figures", "report"} < pending
    assert not [rule for rule in pending if rule.endswith(("train", "corpus"))]


def test_editing_a_users_table_retrains_only_that_corpus(moved):
    moved.edit("examples/anbn-test.csv", "0.1111", "0.2")
    assert "corpora_train" not in moved.pending()
    moved.edit("examples/anbn.csv", "0.5", "0.6")
    assert [rule for rule in moved.pending() if rule.endswith("train")] == ["corpora_train"]


def test_editing_what_the_kernel_calls_retrains_with_fresh_code(tiny, tmp_path):
    """The first run fills Numba's cache from this very path, which the second must not use."""
    cache = {"NUMBA_CACHE_DIR": tmp_path / "numba"}
    tiny.run(TRAINING, "--forceall", **cache)
    before = weights(tiny)
    tiny.edit(
        "workflow/srnlab/engine/vectors.py", 'operator.truediv, "fdiv"', 'operator.truediv, "fmul"'
    )
    tiny.run(TRAINING, **cache)
    assert weights(tiny) != before


def test_more_seeds_train_only_the_new_ones_and_fewer_train_none(tiny):
    first = tiny.networks()
    tiny.run(TRAINING, "--config", "seeds=4")
    second = tiny.networks()
    assert first.items() < second.items()
    assert len(srnlab.table("kirov_frank/author/training", tiny.data)) == 4
    tiny.run(TRAINING, "--config", "seeds=1")
    assert tiny.networks() == second
    assert srnlab.table("kirov_frank/author/training", tiny.data).seed.tolist() == [0]
    assert set(srnlab.table("kirov_frank/author/errors", tiny.data).seed) == {0}


def test_changed_settings_are_noticed_without_snakemakes_records(tiny):
    before = weights(tiny)
    shutil.rmtree(tiny.root / ".snakemake")
    for path in tiny.data.rglob("*"):  # as if copied from a machine whose clock is ahead
        os.utime(path, (time.time() + 3600,) * 2)
    tiny.edit("config.yaml", "max_epochs: 40", "max_epochs: 2")
    assert "out of date" in tiny.srnlab("status")
    tiny.run(TRAINING)
    assert weights(tiny) != before
    tiny.edit("config.yaml", "max_epochs: 2", "max_epochs: 40")
    assert tiny.pending(TRAINING) == {"kirov_frank_measure", "kirov_frank_tables"}
    tiny.run(TRAINING)
    assert weights(tiny) == before


def test_going_back_to_an_earlier_corpus_brings_its_controls_back(tiny):
    memory = "data/kirov_frank/author/controls/memory.csv"
    held_out = "kirov_frank={readings: {author: {held_out_lengths: [3, 4]}}}"
    results = []
    for config in ([], ["--config", held_out], []):
        tiny.run(memory, *config)
        results.append((tiny.root / memory).read_bytes())
    assert results[0] == results[2] != results[1]


def test_weights_ignore_cores_blocks_and_the_cpu(trained, tmp_path):
    project = Project.checkout(tmp_path, TINY.replace("block_size: 2", "block_size: 1"))
    cache = tmp_path / "numba"
    project.run(
        TRAINING, cores=8, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_CACHE_DIR=cache
    )
    assert [path.name.partition("-")[0] for path in cache.iterdir()] == ["generic"]
    assert [weights(project, seed) for seed in (0, 1)] == [
        weights(trained, seed) for seed in (0, 1)
    ]


def test_a_cut_file_is_named_and_a_deleted_one_rebuilt(moved):
    assert "match the manifest; 30 networks have the committed" in moved.srnlab("verify")
    name = "data/kirov_frank/author/controls/memory.csv"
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


def test_a_bad_config_stops_the_run_before_any_job(tmp_path):
    project = Project.checkout(tmp_path, TINY + "seeds: 3\n")
    assert "line 8: duplicate key 'seeds'" in project.run(check=False).stdout
    project.edit("config.yaml", "seeds: 3\n", "")
    output = project.run("--config", "kirov_frank={task: [mixed]}", check=False).stdout
    assert "Did you mean 'tasks'" in output
    assert "Traceback" not in output
    assert [path.name for path in project.data.iterdir()] == ["published"]

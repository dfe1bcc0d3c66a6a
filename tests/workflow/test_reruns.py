"""Exactly the right work reruns."""

import os
import shutil
import time

import pytest

import srnlab
from tests.project import MEMORY, ROOT, TINY, TRAINING, Project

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
    table.rename(table.with_name("saved as.csv"))
    moved.edit("config.yaml", "anbn.csv", "saved as.csv, sheet: null, symbols: characters")
    rows = moved.summary()
    # The manifest names the file and says how it was read.
    assert {row["rule"] for row in rows if row["plan"] != "no update"} == {"manifest", "report"}
    assert {row["status"] for row in rows if row["rule"] != "manifest"} == {"ok"}


def test_a_copy_without_dates_reruns_nothing(built, tmp_path):
    copy = Project(shutil.copytree(built.root, tmp_path / "copy", copy_function=shutil.copy))
    for path in copy.data.rglob("corpus*/*.csv"):  # newer than all that was made from them
        os.utime(path)
    assert "Nothing to be done" in copy.run().stdout


def test_losing_snakemakes_records_reruns_the_analyses_and_touch_spares_that(moved):
    shutil.rmtree(moved.root / ".snakemake")
    pending = moved.pending()
    assert {"kirov_frank_measure", "harris_elman_tables", "corpora_figures"} < pending
    assert not [rule for rule in pending if rule.endswith("train")]
    moved.run("--touch")
    assert moved.pending() == set()


def test_editing_a_figure_reruns_only_figures(moved):
    moved.edit("workflow/srnlab/kinds/kirov_frank/replication/figures.py", "Error rate", "Errors")
    assert moved.pending() == {"kirov_frank_figures", "manifest", "report"}
    moved.edit("workflow/srnlab/plotting/style.py", "WIDTH = 7.2", "WIDTH = 7")
    drawing = ["kirov_frank", "kirov_frank_ideal", "kirov_frank_control", "harris_elman", "corpora"]
    assert moved.pending() == {"manifest", "report", *(f"{name}_figures" for name in drawing)}


def test_editing_an_analysis_or_a_comment_reruns_no_training(moved):
    moved.edit("workflow/srnlab/errors.py", "import math", "import math  # note")
    moved.edit("workflow/srnlab/engine/kernels.py", "The forward pass", "The pass")
    moved.edit("workflow/srnlab/analysis/learning.py", "import numpy", "# An edit.\nimport numpy")
    pending = moved.pending()
    assert {"kirov_frank_measure", "harris_elman_claims", "corpora_figures", "report"} < pending
    assert not [rule for rule in pending if rule.endswith("train")]


def test_editing_a_users_table_retrains_only_that_corpus(moved):
    moved.edit("examples/anbn-test.csv", "0.1111", "0.2")
    measuring = {f"corpora_{name}" for name in ("corpus", "measure", "tables", "figures")}
    assert moved.pending() == {"manifest", "report", *measuring}
    moved.edit("examples/anbn.csv", "0.5", "0.6")
    assert [rule for rule in moved.pending() if rule.endswith("train")] == ["corpora_train"]


def test_editing_what_the_kernel_calls_retrains_with_fresh_code(tiny):
    """The compile cache holds the code from before the edit, which must not be used."""
    before = weights(tiny)
    tiny.edit(
        "workflow/srnlab/engine/vectors.py", 'operator.truediv, "fdiv"', 'operator.truediv, "fmul"'
    )
    tiny.run(TRAINING)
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


def give_one_new_date(project, date):
    for path in project.data.rglob("*"):
        os.utime(path, (date, date))


def test_new_dates_right_after_a_run_hide_no_unfinished_work(tiny):
    before = weights(tiny)
    shutil.rmtree(tiny.root / ".snakemake")
    tiny.edit("config.yaml", "max_epochs: 40", "max_epochs: 2")
    corpus = "data/kirov_frank/author/corpus/backward.csv"
    tiny.run(corpus, "data/kirov_frank/ideal/2-symbols-length-9/maps.csv")
    give_one_new_date(tiny, (tiny.root / corpus).stat().st_mtime)
    tiny.run(TRAINING)
    assert weights(tiny) != before


@pytest.fixture(scope="module")
def controlled(tmp_path_factory):
    """A build as far as its controls, on strings so short that those are quick."""
    config = TINY.replace("max_epochs: 40", "max_epochs: 40, max_length: 4, hidden_units: 13")
    project = Project.checkout(tmp_path_factory.mktemp("controlled"), config)
    project.run(MEMORY)
    return project


def test_new_dates_hide_no_stale_file_that_a_finished_build_left_aside(controlled, tmp_path):
    tiny = controlled.copy(tmp_path / "copy")
    stale = (tiny.root / MEMORY).read_bytes()
    shutil.rmtree(tiny.root / ".snakemake")
    tiny.edit("config.yaml", "seeds: 2", "seeds: 1")
    tiny.run("--config", "papers=toy", PYTHONPATH=ROOT / "tests/fixtures/toy")
    give_one_new_date(tiny, time.time())
    tiny.run(MEMORY)
    assert (tiny.root / MEMORY).read_bytes() != stale


def test_going_back_to_an_earlier_corpus_brings_its_controls_back(controlled, tmp_path):
    tiny = controlled.copy(tmp_path / "copy")
    held_out = "kirov_frank={readings: {author: {held_out_lengths: [3]}}}"
    results = [(tiny.root / MEMORY).read_bytes()]
    for config in (["--config", held_out], []):
        tiny.run(MEMORY, *config)
        results.append((tiny.root / MEMORY).read_bytes())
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


def test_a_bad_config_stops_the_run_before_any_job(tmp_path):
    project = Project.checkout(tmp_path, TINY + "seeds: 3\n")
    assert "line 8: duplicate key 'seeds'" in project.run(check=False).stdout
    project.edit("config.yaml", "seeds: 3\n", "")
    output = project.run("--config", "kirov_frank={task: [mixed]}", check=False).stdout
    assert "Did you mean 'tasks'" in output
    assert "Traceback" not in output
    assert [path.name for path in project.data.iterdir()] == ["published"]


def test_an_edited_corpus_with_an_old_date_trains_nothing(tiny):
    corpus = "data/kirov_frank/author/corpus/backward.csv"
    tiny.edit(corpus, '"N 0"', '"N 1"')
    os.utime(tiny.root / corpus, (0, 0))
    before = tiny.networks()
    assert "has changed since" in tiny.run(TRAINING, "--config", "seeds=4", check=False).stdout
    shutil.rmtree(tiny.data / "checksums")  # as in a cache of the first release
    assert "does not hold what" in tiny.run(TRAINING, "--config", "seeds=4", check=False).stdout
    assert tiny.networks() == before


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


def test_after_a_file_target_two_builds_are_not_mixed(moved):
    script = "harris_elman={script: examples/agreement.yaml}"
    moved.run("data/harris_elman/fitted/corpus.csv", "--config", script)
    for command in (["claim", "corpus.counts"], ["network", "harris_elman/fitted"]):
        assert "is from an earlier build than" in moved.srnlab(*command, check=False)
    assert "Accuracy" in moved.srnlab("network", "kirov_frank/author/mixed")
    output = moved.srnlab("verify")
    assert "1 more are whole" in output
    assert "Delete" not in output


def test_networks_of_other_settings_cannot_be_asked_for(tiny):
    other = "data/kirov_frank/author/networks/backward-0123456789abcdef/seeds-0-1.npz"
    assert "does not ask for this file" in tiny.run(other, check=False).stdout
    assert not (tiny.root / other).exists()

"""Training reruns when it must, and only then."""

import os
import shutil
import time

import pytest

import srnlab
from srnlab.store.checksums import Checksum, Checksums
from tests.project import MEMORY, TINY, TRAINING, Project, execute

pytestmark = pytest.mark.slow
ANBN = "{file: examples/anbn.csv, hidden_units: 13, max_epochs: 1}"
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
    assert tiny.pending(TRAINING) == {
        f"kirov_frank_{name}" for name in ("errors", "correlations", "tables")
    }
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
    tiny.run("--config", "papers=[]", "seeds=1", f"corpora={{a: {ANBN}}}")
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
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": cache}
    execute(project.command(TRAINING, cores=8), project.root, **plain)
    assert [path.name.partition("-")[0] for path in cache.iterdir()] == ["generic"]
    assert [weights(project, seed) for seed in (0, 1)] == [
        weights(trained, seed) for seed in (0, 1)
    ]


def test_an_edited_corpus_with_an_old_date_trains_nothing(tiny):
    corpus = "data/kirov_frank/author/corpus/backward.csv"
    tiny.edit(corpus, '"N 0"', '"N 1"')
    os.utime(tiny.root / corpus, (0, 0))
    before = tiny.networks()
    assert "has changed since" in tiny.run(TRAINING, "--config", "seeds=4", check=False).stdout
    (tiny.data / f"checksums/{corpus}.json").unlink()
    assert "did not write" in tiny.run(TRAINING, "--config", "seeds=4", check=False).stdout
    Checksums.beside(tiny.data).record(corpus, Checksum.of(tiny.root / corpus))  # as if ours
    assert "does not hold what" in tiny.run(TRAINING, "--config", "seeds=4", check=False).stdout
    assert tiny.networks() == before


def test_networks_of_other_settings_cannot_be_asked_for(tiny):
    other = "data/kirov_frank/author/networks/backward-0123456789abcdef/seeds-0-1.npz"
    assert "does not ask for this file" in tiny.run(other, check=False).stdout
    assert not (tiny.root / other).exists()

"""A cache that commit 61ed22e built opens whole. It has both papers, a grid and a gated network."""

import json

import pytest

import srnlab
from srnlab.files import sha256
from tests.project import Project

STUDIES = {
    "corpora/anbn/cells/hidden_units-3": "aab",
    "corpora/anbn/cells/hidden_units-4": "aab",
    "corpora/gated": "the cat",
    "harris_elman/fitted": "Laura asked",
    "kirov_frank/author/forward": "01FF",
    "kirov_frank/author/backward": "01BB",
    "kirov_frank/author/mixed": "01BB",
}


@pytest.fixture
def old(tmp_path):
    """The archive has the cache's config too, but not its figures and logs."""
    return Project.with_cache_of("61ed22e", tmp_path)


def test_every_network_and_table_opens(old):
    assert set(srnlab.studies(old.data)) == set(STUDIES)
    for study, text in STUDIES.items():
        folder = study.rpartition("/")[0] if study.startswith("kirov_frank") else study
        hashes = set(srnlab.table(f"{folder}/training", old.data).weights_sha256)
        for seed in (0, 1):
            network = srnlab.load(study, seed, old.data)
            assert network.weight_hash() in hashes
            assert len(network.run(text).symbols) > 1
    assert srnlab.load("corpora/gated", 0, old.data).architecture == "lstm"
    listed = json.loads((old.data / "manifest.json").read_text())["files"]
    tables = [name for name in listed if name.endswith((".csv", ".parquet"))]
    assert "data/kirov_frank/author/controls/clock.csv" in tables
    for name in tables:
        assert sha256(old.root / name) == listed[name]["sha256"]
        assert len(srnlab.table(name.removeprefix("data/"), old.data).columns)


def test_the_commands_read_it(old):
    for study in ("corpora/anbn/cells/hidden_units-3", "corpora/gated"):
        assert "Learning curve" in old.srnlab("network", study)
        assert "most active" in old.srnlab("trace", study, STUDIES[study])
    assert "trajectory.parts_again" in old.srnlab("claims")
    assert "Verdicts" in old.srnlab("claim", "trajectory.parts_again")
    assert "match the manifest" in old.srnlab("verify")
    assert "train_accuracy" in old.srnlab("export", "corpora/anbn/scores")

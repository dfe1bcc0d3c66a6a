"""A cache that commit 96cf6ef built opens whole, and can be built on."""

import io
import json

import pandas as pd
import pytest

import srnlab
from tests.project import Project

pytestmark = pytest.mark.slow
STUDIES = ["corpora/anbn", "harris_elman/fitted", "kirov_frank/author/backward"]


@pytest.fixture
def old(tmp_path):
    return Project.with_cache_of("96cf6ef", tmp_path)


def test_it_opens_with_every_command(old):
    assert srnlab.studies(old.data) == STUDIES
    for study, text in zip(STUDIES, ["aab", "Laura asked", "01BB"], strict=True):
        parts = json.loads(old.srnlab("network", study, "-s", "1", "-f", "json"))
        hashes = [row["value"] for row in parts["settings"] if row["name"] == "weights_sha256"]
        assert hashes == [srnlab.load(study, 1, old.data).weight_hash()]
        assert "most active" in old.srnlab("trace", study, text)
    assert "2 networks have the committed weights" in old.srnlab("verify")
    assert "fit.backward.stack" in old.srnlab("claims")
    assert "81 cells" in old.srnlab("claim", "fit.backward.stack")
    assert "2 converged" in old.srnlab("status")
    assert "versions.numba" in old.srnlab("show", "manifest.json")
    exported = pd.read_csv(io.StringIO(old.srnlab("export", "kirov_frank/author/depletion")))
    measured = srnlab.measure.depletion(srnlab.load_all(STUDIES[2], old.data), "backward")
    pd.testing.assert_frame_equal(exported, measured)


def test_it_is_built_on_to_the_same_weights_and_tables(old):
    names = ["kirov_frank/author/errors", "harris_elman/fitted/margins", "corpora/anbn/accuracy"]
    before = {name: srnlab.table(name, old.data) for name in names}
    weights = [srnlab.load(study, 1, old.data).weight_hash() for study in STUDIES]
    old.run(*(f"data/{name}.csv" for name in names), "--config", "seeds=3", "block_size=3")
    assert [srnlab.load(study, 1, old.data).weight_hash() for study in STUDIES] == weights
    for name, table in before.items():
        now = srnlab.table(name, old.data)
        assert now.seed.max() == 2
        pd.testing.assert_frame_equal(now[now.seed < 2][list(table)].reset_index(drop=True), table)

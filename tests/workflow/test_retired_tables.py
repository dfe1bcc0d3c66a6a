"""A build on top of a cache of 61ed22e works, and keeps the tables that no rule makes any more."""

import pytest

import srnlab
from tests.project import Project

pytestmark = pytest.mark.slow
CONTROLS = "kirov_frank/author/controls"
RETIRED = [
    *(f"{CONTROLS}/{name}" for name in ("running_sums", "substitution", "clock", "additivity")),
    *(f"{CONTROLS}/{name}" for name in ("rates", "memory_maps", "interleaved", "switch_cost")),
    "kirov_frank/ideal/2-symbols-length-5/method_checks",
]


def test_a_build_keeps_them_and_adds_the_new_ones(tmp_path):
    project = Project.with_cache_of("61ed22e", tmp_path)
    before = {name: srnlab.table(name, project.data) for name in RETIRED}
    project.run(f"figures/{CONTROLS}/flips.png")
    for name, table in before.items():
        assert len(table.columns) > 1
        assert srnlab.table(name, project.data).equals(table)
    flips = srnlab.table(f"{CONTROLS}/flips", project.data).query("state == 'stack'")
    assert (flips.share == (flips.position == flips.changed)).all()
    assert len(flips) == 5 * 5
    assert len(srnlab.table(f"{CONTROLS}/answers", project.data)) == 2

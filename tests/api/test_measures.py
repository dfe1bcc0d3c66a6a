"""The public measures give the pipeline's tables, and each can be drawn."""

import io
import runpy

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image

import srnlab
from srnlab import measure, plot
from tests.project import ROOT

FOLDER = "kirov_frank/author"
# The arguments of each measure, the pipeline's table, and the columns that must agree.
MEASURES = {
    "errors": (["mixed"], "errors", ["error"]),
    "similarity": ([], "similarity", ["similarity"]),
    "model_fit": ([], "model_fit", ["r"]),
    "depletion": ([], "depletion", ["onset", "matched"]),
    "flips": ([], "controls/flips", ["share"]),
    "linear_recall": ([], "controls/linear_recall", ["error", "linear_error", "kept"]),
    "influence": ([], "controls/influence", ["influence"]),
    "packing": ([], "controls/packing", ["bits"]),
    "separation": ([], "controls/separation", ["score"]),
}


def assert_drawn_in_its_own_style(draw, table):
    with mpl.rc_context({"font.size": 31}):
        before = dict(mpl.rcParams)
        draw(table).savefig(picture := io.BytesIO(), format="png", dpi=40)
        assert dict(mpl.rcParams) == before
    assert len(Image.open(picture).getcolors(10**6)) > 20


@pytest.mark.parametrize("name", MEASURES)
def test_a_measure_gives_the_pipelines_table(built, name):
    arguments, table, values = MEASURES[name]
    networks = dict(list(srnlab.load_all(f"{FOLDER}/mixed", built.data).items())[2:4])
    ours = getattr(measure, name)(networks, *arguments)
    stored = srnlab.table(f"{FOLDER}/{table}", built.data)
    for column, wanted in (("task", "mixed"), ("state", "trained")):
        stored = stored[stored[column] == wanted] if column in stored else stored
    keys = [c for c in ours if ours[c].dtype != float and c != "nulls"]
    both = ours.merge(stored, on=keys, suffixes=("", "_stored"))
    assert len(both) == len(ours) > 0
    np.testing.assert_allclose(both[values], both[[f"{v}_stored" for v in values]], atol=1e-9)
    assert_drawn_in_its_own_style(getattr(plot, name), ours)


def test_the_other_measures_are_drawn_under_the_mappings_keys(built):
    net = srnlab.load(f"{FOLDER}/backward", 0, built.data)
    tables = {
        "fixed_points": measure.fixed_points({"mine": net}, "B"),
        **{
            name: getattr(measure, name)({"mine": net}, "backward")
            for name in ("span", "decoding", "rates", "running_sums", "substitution")
        },
        "patching": measure.patching({"mine": net}, "backward", np.eye(20)[:5]),
        "surprisal": measure.surprisal(
            {"mine": srnlab.load("harris_elman/fitted", 0, built.data)}, ["Laura asked Ralph"]
        ),
    }
    for name, table in tables.items():
        assert set(table.seed) == {"mine"}
        assert_drawn_in_its_own_style(getattr(plot, name), table)


@pytest.mark.slow
def test_the_follow_up_script_answers_its_three_questions(built, tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(built.data)
    monkeypatch.chdir(tmp_path)
    found = runpy.run_path(ROOT / "examples/follow_up.py")
    assert {p.name for p in tmp_path.glob("*.png")} == {"development.png", "failure.png", "gru.png"}
    bits = found["bits"].groupby("epoch").bits.max()
    assert bits[0] < 0.1 < 2 < bits[100]
    errors = found["errors"].query("recall == 1").groupby(["length", "noise"]).error.mean()
    assert errors[6, 0] < min(errors[6, 0.2], errors[11, 0])
    assert measure.errors(found["gru"], "mixed", 6).query("recall == 1").error.mean() < 0.05

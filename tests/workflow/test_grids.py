"""A grid with stimuli, from the config to the report."""

import sys
from subprocess import CalledProcessError
from types import SimpleNamespace

import pytest
from snakemake.shell import shell

import srnlab
from srnlab import measure
from srnlab.pipeline.rules import JOB
from tests.project import Project
from tests.workflow.browser import explore, open_report, shown_row

CONFIG = """
seeds: 3
block_size: 2
papers: []
corpora:
  pairs:
    task: predict
    file: text.txt
    stimuli: items.csv
    max_epochs: 2
    epoch_examples: 100
    grid:
      architecture: [srn, lstm]
      frame: {größer: {}}
"""
ITEMS = """item,condition,context,critical,note
1,=good,a,b,"two
lines"
1,bad,a,a,x
007,=good,b,zz,x
007,bad,b,b,x
"""


@pytest.fixture(scope="module")
def crossed(tmp_path_factory):
    project = Project.checkout(tmp_path_factory.mktemp("grid"), CONFIG, "small")
    (project.root / "text.txt").write_text("a b\n\nb a a\n")
    (project.root / "items.csv").write_text(ITEMS)
    project.first_output = project.run().stdout
    return project


def test_the_scores_are_those_of_the_cells_networks(crossed):
    cells, scores, stimuli = (
        srnlab.table(f"corpora/pairs/{name}", crossed.data)
        for name in ("cells", "scores", "stimuli")
    )
    assert list(scores) == ["architecture", "frame", "seed", "measure", "value"]
    assert scores.groupby("measure").size().to_dict() == dict.fromkeys(
        ["epochs", "train_bits", "effect_bits", "preferred"], 6
    )
    assert stimuli.unknown.tolist() == [False, False, True, False] * 6
    network = srnlab.load(cells.study[1], 2, crossed.data)
    good, bad = measure.surprisal(network, ["a b", "a a"]).query("position == 2").bits
    own = scores.query("architecture == 'lstm' and seed == 2 and measure == 'effect_bits'")
    assert own.value.item() == pytest.approx(bad - good)
    assert "<s>" in crossed.srnlab("trace", cells.study[1], "a b")
    assert "bigram" in crossed.srnlab("network", cells.study[1])


def test_an_exported_grid_has_its_cells(crossed, tmp_path):
    assert "Left out" not in crossed.srnlab("export", "corpora/pairs", "-o", tmp_path / "out")
    assert len(list(tmp_path.glob("out/cells/*/training.csv"))) == 2


def test_the_run_and_the_report_say_what_was_left_out_and_what_differs(crossed):
    page = (crossed.root / "figures/report.html").read_text("utf-8")
    for text in ("left out 1 empty line", "leave out 1 item (007)"):
        assert text in crossed.first_output
        assert text in page
    assert "Each item sets “bad” against “=good”" in page
    assert "A test needs two items" in page
    assert "Epochs of training" not in page
    assert not (crossed.root / "figures/corpora/pairs/cells").exists()


def test_the_explorer_runs_a_gated_cell_as_python_does(crossed, browser):
    study = srnlab.table("corpora/pairs/cells", crossed.data).study[1]
    expected = srnlab.load(study, 0, crossed.data).run("<s> b a a").symbols
    with open_report(browser, crossed.root) as page:
        explore(page, study, string="b a a")
        assert "corpora/pairs: architecture " in page.inner_text("#study option:checked")
        assert [cell.split()[0] for cell in shown_row(page, "Output")] == list(expected)


def test_a_new_level_trains_only_itself_and_new_stimuli_train_nothing(crossed, tmp_path):
    project = crossed.copy(tmp_path / "copy")
    project.edit("items.csv", "zz", "a")
    assert "corpora_train" not in project.pending()
    project.edit("config.yaml", "[srn, lstm]", "[gru, srn, lstm]")
    waiting = [row["output_file"] for row in project.summary() if row["plan"] != "no update"]
    assert [file for file in waiting if file.endswith(".npz")]
    assert all("/architecture-gru_" in file for file in waiting if file.endswith(".npz"))


def test_a_recipe_may_be_longer_than_a_command_line(tmp_path):
    """That of 432 cells is. The job must get far enough to find that this one is no JSON."""
    params = SimpleNamespace(python=sys.executable, recipe="x" * 200_000, job="{}")
    shell.executable("bash")
    with pytest.raises(CalledProcessError):
        shell(JOB, params=params, rule="any", log=tmp_path / "log")
    assert "Invalid JSON" in (tmp_path / "log").read_text()

"""After an edit to a whole build, exactly the right jobs are pending."""

import os
import shutil

import pytest

from srnlab.kirov_frank.catalogue import FIGURES_OF_NETWORKS

pytestmark = pytest.mark.slow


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


def test_losing_snakemakes_records_reruns_the_analyses_and_touch_spares_that(moved):
    shutil.rmtree(moved.root / ".snakemake")
    pending = moved.pending()
    assert {"kirov_frank_errors", "harris_elman_tables", "corpora_figures"} < pending
    assert not [rule for rule in pending if rule.endswith("train")]
    moved.run("--touch")
    assert moved.pending() == set()


def test_editing_a_figure_reruns_only_figures(moved):
    after_drawing = {"captions", "manifest", "report"}
    moved.edit("workflow/srnlab/kirov_frank/figures.py", "Error rate", "Errors")
    assert moved.pending() == after_drawing | {
        f"kirov_frank_{name}" for name in FIGURES_OF_NETWORKS
    }
    moved.edit("workflow/srnlab/plotting/style.py", "WIDTH = 7.2", "WIDTH = 7")
    drawing = {row["rule"] for row in moved.summary() if row["output_file"].endswith(".png")}
    assert moved.pending() == after_drawing | drawing


def test_editing_an_analysis_or_a_comment_reruns_no_training(moved):
    moved.edit("workflow/srnlab/errors.py", "import math", "import math  # note")
    moved.edit("workflow/srnlab/engine/kernels.py", "The forward pass", "The pass")
    moved.edit("workflow/srnlab/analysis/learning.py", "import numpy", "# An edit.\nimport numpy")
    pending = moved.pending()
    assert {"kirov_frank_errors", "harris_elman_claims", "corpora_figures", "report"} < pending
    assert not [rule for rule in pending if rule.endswith("train")]


def test_editing_a_users_table_retrains_only_that_corpus(moved):
    moved.edit("examples/anbn-test.csv", "0.1111", "0.2")
    measuring = {f"corpora_{name}" for name in ("corpus", "measure", "tables", "figures")}
    assert moved.pending() == {"manifest", "report", *measuring}
    moved.edit("examples/anbn.csv", "0.5", "0.6")
    assert [rule for rule in moved.pending() if rule.endswith("train")] == ["corpora_train"]

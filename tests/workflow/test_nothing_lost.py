"""A run destroys no file of the user's, removes no result by the way, and leaves none stale."""

import shutil

import pytest

import srnlab
from tests.forked import forked_python
from tests.project import ROOT, Project, execute

pytestmark = pytest.mark.slow
STIMULI = "item,condition,context,critical\n1,good,a,b\n1,bad,a,a\n"
PARENT = """
module lab:
    snakefile: {snakefile!r}
    config: {{"papers": [], "corpora": {{"x": {{"file": "made.txt", "task": "predict"}}}}}}
    prefix: "inner"

use rule * from lab as lab_*

rule generate:
    input: "generator.txt"
    output: "made.txt"
    shell: "cp {{input}} {{output}}"
"""


def results(project):
    files = [*project.data.rglob("*.*"), *project.root.glob("figures/**/*.*")]
    return {path for path in files if "logs" not in path.parts}


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("file: text.txt, stimuli: {}", "data/corpora/m/stimuli.csv"),
        ("file: text.txt, grid: {{stimuli: [link.csv]}}", "data/corpora/m/scores.csv"),
    ],
)
def test_an_input_that_would_be_overwritten_is_refused_before_any_job(tmp_path, entry, name):
    config = f"papers: []\ncorpora: {{m: {{task: predict, {entry.format(name)}}}}}"
    project, file = Project.checkout(tmp_path, config), tmp_path / name
    file.parent.mkdir(parents=True)
    file.write_text(STIMULI)
    (tmp_path / "link.csv").symlink_to(file)
    (tmp_path / "text.txt").write_text("a b\nb a\n")
    assert "a name that srnlab writes its results to" in project.run(check=False).stdout
    assert file.read_text() == STIMULI
    assert list(file.parent.iterdir()) == [file]


def test_a_file_name_that_snakemake_takes_for_a_variable_gets_a_plain_message(tmp_path):
    project = Project.checkout(tmp_path, "papers: []\ncorpora: {m: {file: 'a<b>.csv'}}")
    shutil.copy(ROOT / "examples/anbn.csv", tmp_path / "a<b>.csv")
    output = project.run("data/corpora/m/corpus/train.csv", check=False).stdout
    assert "Error: a<b>.csv: Snakemake takes <b>" in output
    assert "Traceback" not in output


def test_the_rules_that_are_allowed_decide_no_removal(moved):
    before = results(moved)
    only = ["--forcerun", "manifest", "--allowed-rules", "manifest", "report"]
    moved.run("figures/report.html", *only)
    assert results(moved) == before


def test_a_level_that_leaves_a_grid_keeps_its_tables(tmp_path):
    project = Project.with_cache_of("61ed22e", tmp_path)
    before = results(project)
    fewer = "corpora={gated: null, anbn: {grid: {hidden_units: [3]}}}"
    project.run("data/manifest.json", "--config", "papers=[]", fewer)
    assert len(srnlab.table("corpora/anbn/cells", project.data)) == 1
    lost = {path.name for path in before - results(project)}
    assert lost == {"present.svg", "present.svg.json"}  # the mark that the report is up to date


def test_every_module_that_a_job_loads_is_in_its_hash(built):
    logs = {path: path.read_text("utf-8") for path in built.data.glob("logs/**/*.log")}
    assert "Done in" in logs[built.data / "logs/report.log"]
    assert [text for text in logs.values() if "not in the code's hash" in text] == []


def test_a_sentence_of_the_report_reruns_the_report(moved):
    moved.edit("workflow/srnlab/corpora/findings.py", "On average", "As a rule")
    assert moved.pending() == {"report"}


def test_a_corpus_that_the_parent_rewrites_stops_the_run_and_the_next_has_it(tmp_path):
    (tmp_path / "Snakefile").write_text(PARENT.format(snakefile=str(ROOT / "Snakefile")))
    for name in ("generator.txt", "made.txt"):
        (tmp_path / name).write_text("a b\n")
    stored = "inner/data/corpora/x/corpus/train.csv"
    command = [forked_python(), "-m", "snakemake", stored, "-c", "1"]
    execute(command, tmp_path)
    (tmp_path / "generator.txt").write_text("c d\n")
    output = execute(command, tmp_path, check=False).stdout
    assert "Run the same command again" in output
    execute(command, tmp_path)
    assert "c d" in (tmp_path / stored).read_text()

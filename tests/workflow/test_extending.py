"""Adding a study from outside, using the workflow as a module, and very large runs."""

import json
import re
import sys

import pytest

import srnlab
from srnlab.config.loading import check_config, merge_layers
from tests.project import ROOT, Project, execute

pytestmark = pytest.mark.workflow
TOY = ROOT / "tests/fixtures/toy"

PARENT = """
module lab:
    snakefile: {snakefile!r}
    config: {{"papers": ["toy"], "toy": {{"hidden_units": 7}}}}
    prefix: "inner"

use rule * from lab as lab_*

rule mine:
    input: rules.lab_claims.output.claims, rules.lab_report.output
    output: "copy.csv"
    default_target: True
    shell: "cp {{input[0]}} {{output}}"
"""


def test_a_study_from_another_package_reaches_the_scorecard_and_the_report(tmp_path):
    project = Project.checkout(tmp_path, "papers: [toy]")
    output = project.run(PYTHONPATH=TOY).stdout
    assert ["toy/plain", "1", "0", "0"] in [line.split() for line in output.splitlines()]
    assert srnlab.table("claims", project.data).claim.tolist() == ["toy.small"]
    page = (tmp_path / "figures/report.html").read_text("utf-8")
    for text in ("A toy paper", "Toy networks are small.", "a section of its own"):
        assert text in page
    assert "Kirov" not in page


def test_a_module_takes_its_own_config_and_prefix(tmp_path):
    (tmp_path / "Snakefile").write_text(PARENT.format(snakefile=str(ROOT / "Snakefile")))
    command = [sys.executable, "-m", "snakemake", "-c", "2", "--config", "of_the_parent=1"]
    execute(command, tmp_path, forked=True, PYTHONPATH=TOY)
    assert '"differs","fact","there are 7 units"' in (tmp_path / "copy.csv").read_text()
    assert (tmp_path / "inner/figures/report.html").exists()
    assert "Nothing to be done" in execute(command, tmp_path, forked=True, PYTHONPATH=TOY).stdout


def test_a_job_may_have_more_inputs_than_fit_a_command_line(tmp_path):
    folder = tmp_path.joinpath(*["x" * 250] * 12)
    folder.mkdir(parents=True)
    for number in range(800):  # 2.4 MB of names, and Linux allows 2 MB
        (folder / f"{number}.csv").write_text("claim\n")
    (tmp_path / "Snakefile").write_text(
        f"include: {str(ROOT / 'Snakefile')!r}\n"
        "use rule claims as many with:\n"
        f"    input: claims=[f'{folder}/{{n}}.csv' for n in range(800)]\n"
        "    output: claims='data/many.csv'\n"
    )
    execute(
        [sys.executable, "-m", "snakemake", "-c", "1", "--quiet", "all", "--", "many"], tmp_path
    )
    assert (tmp_path / "data/many.csv").read_text().startswith("paper,reading,claim")


def test_a_cluster_job_checks_the_config_without_reading_the_corpus(tmp_path):
    (tmp_path / "mine.csv").write_text("input,target\nab,ba\n")
    merged, summaries = merge_layers([], [{"corpora": {"a": {"file": tmp_path / "mine.csv"}}}]), {}
    in_main_process = check_config(merged, summaries).kinds["corpora"].fingerprint("a")
    (tmp_path / "mine.csv").unlink()
    in_job = check_config(*json.loads(json.dumps([merged, summaries])))
    assert in_job.kinds["corpora"].fingerprint("a") == in_main_process


def test_a_fault_in_a_step_is_shown_and_fails_the_run(tmp_path):
    project = Project.checkout(tmp_path, "papers: [toy]")
    project.edit("workflow/srnlab/report/claims.py", "    parts = [", "    1 / 0\n    parts = [")
    output = project.run("data/claims.csv", check=False, PYTHONPATH=TOY).stdout
    assert "ZeroDivisionError" in output
    assert not (project.data / "claims.csv").exists()


RECALLING = """
include: "Snakefile"
from srnlab.recall.settings import RecallCorpus
AUTHOR = pipeline.config.kinds["kirov_frank"].known["author"].settings
SETTINGS = AUTHOR.changed({"max_epochs": 2}, "")
rule own_corpus:
    input: records=pipeline.records
    output: corpus="data/own/{task}.csv"
    log: "data/logs/own/{task}.log"
    params: **calls("srnlab.recall.corpus", settings=SETTINGS.only(RecallCorpus))
    shell: JOB
rule own_train:
    input: corpus="data/own/forward.csv"
    output: networks="data/own/seeds-{block}.npz"
    log: "data/logs/own/{block}.log"
    params: **calls("srnlab.recall.training", settings=SETTINGS, tasks=["forward"], fingerprint="")
    shell: JOB
"""


def test_other_rules_train_recall_networks_with_no_code_of_their_own(tmp_path):
    project = Project.checkout(tmp_path, "papers: [toy]")
    (tmp_path / "own.smk").write_text(RECALLING)
    project.run("-s", "own.smk", "data/own/seeds-0-0.npz", PYTHONPATH=TOY)
    expected = srnlab.train("kirov_frank/author/forward", 0, max_epochs=2)
    assert srnlab.load(project.data / "own/seeds-0-0.npz").weight_hash() == expected.weight_hash()


def recipe():
    """The edits that docs/development.md shows: each file, a text in it, and its new form."""
    [diff] = re.findall(r"```diff\n(.*?)```", (ROOT / "docs/development.md").read_text(), re.DOTALL)
    for part in re.split(r"^--- ", diff, flags=re.MULTILINE)[1:]:
        name, *lines = part.splitlines()
        old, new = ("\n".join(line[1:] for line in lines if line[0] != skip) for skip in "+-")
        yield f"workflow/srnlab/kinds/{name}", old, new


def test_the_recipe_for_a_measurement_works_and_a_forgotten_table_fails_at_once(built, tmp_path):
    project, edits = built.copy(tmp_path / "copy"), list(recipe())
    assert len({name for name, _, _ in edits}) <= 5
    only = ["--config", "papers=harris_elman", "corpora={anbn: null}"]
    for edit in edits:
        if "catalogue" not in edit[0]:
            project.edit(*edit)
    assert (
        "'activity' of harris_elman/{reading} is not in the catalogue"
        in project.run(*only, check=False).stdout
    )
    for edit in edits:
        if "catalogue" in edit[0]:
            project.edit(*edit)
    project.run(*only)
    assert srnlab.table("claims", project.data).set_index("claim").n["states.sparse"] == 10
    assert 'id="figure.harris_elman.activity"' in (project.root / "figures/report.html").read_text()

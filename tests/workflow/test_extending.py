"""Adding to the workflow, using it as a module, and very large runs."""

import json
import re

import pytest

import srnlab
from srnlab.config.loading import check_config, merge_layers
from tests.forked import forked_python
from tests.project import ROOT, Project, execute

pytestmark = pytest.mark.slow

PARENT = """
READINGS = {{"fitted": None, "printed": {{"items": 100}}}}
SMALL = dict(papers=["harris_elman"], seeds=1, block_size=1, harris_elman={{"readings": READINGS}})

module lab:
    snakefile: {snakefile!r}
    config: SMALL
    prefix: "inner"

use rule * from lab as lab_*

rule mine:
    input: rules.lab_claims.output.claims, rules.lab_report.output
    output: "copy.csv"
    default_target: True
    shell: "cp {{input[0]}} {{output}}"
"""


def test_a_module_takes_its_own_config_and_prefix(tmp_path, tmp_path_factory):
    ours = Project.checkout(tmp_path_factory.mktemp("module")).root / "Snakefile"
    (tmp_path / "Snakefile").write_text(PARENT.format(snakefile=str(ours)))
    command = [forked_python(), "-m", "snakemake", "-c", "2", "--config", "of_the_parent=1"]
    execute(command, tmp_path)
    assert (tmp_path / "copy.csv").read_text().count('"harris_elman","printed"') > 20
    assert (
        srnlab.load(
            "harris_elman/printed", 0, tmp_path / "inner/data"
        ).training.curve.presented.max()
        == 100
    )
    assert (tmp_path / "inner/figures/report.html").exists()
    assert "Nothing to be done" in execute(command, tmp_path).stdout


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
        [forked_python(), "-m", "snakemake", "-c", "1", "--quiet", "all", "--", "many"], tmp_path
    )
    assert (tmp_path / "data/many.csv").read_text().startswith("paper,reading,claim")


def test_a_cluster_job_checks_the_config_without_reading_the_corpus(tmp_path):
    (tmp_path / "mine.csv").write_text("input,target\nab,ba\n")
    merged, summaries = merge_layers([], [{"corpora": {"a": {"file": tmp_path / "mine.csv"}}}]), {}
    in_main_process = check_config(merged, summaries).corpora.study("a").fingerprint
    (tmp_path / "mine.csv").unlink()
    in_job = check_config(*json.loads(json.dumps([merged, summaries])))
    assert in_job.corpora.study("a").fingerprint == in_main_process


def test_a_fault_in_a_step_is_shown_and_fails_the_run(tmp_path):
    project, corpus = Project.checkout(tmp_path), "data/kirov_frank/author/corpus/forward.csv"
    project.edit("workflow/srnlab/kirov_frank/corpus.py", "    write_examples(", "    1 / 0, (")
    assert "ZeroDivisionError" in project.run(corpus, check=False).stdout
    assert not (tmp_path / corpus).exists()


def test_the_docs_own_rule_works(moved):
    docs = (ROOT / "docs/development.md").read_text()
    rule, code = re.search(
        r"```snakemake\n(.*?)```\s+```python\n(.*?)```", docs, re.DOTALL
    ).groups()
    (moved.root / "workflow/srnlab/kirov_frank/worst.py").write_text(code)
    with (moved.root / "workflow/rules/kirov_frank.smk").open("a") as file:
        file.write(rule)
    moved.run("data/kirov_frank/author/worst.csv")
    errors, worst = (
        srnlab.table(f"kirov_frank/author/{n}", moved.data) for n in ("errors", "worst")
    )
    assert worst.error[0] == errors.error[errors.length == 9].max()


def recipe():
    """The edits that docs/development.md shows: each file, a text in it, and its new form."""
    [diff] = re.findall(r"```diff\n(.*?)```", (ROOT / "docs/development.md").read_text(), re.DOTALL)
    for part in re.split(r"^--- ", diff, flags=re.MULTILINE)[1:]:
        name, *lines = part.splitlines()
        old, new = ("\n".join(line[1:] for line in lines if line[0] != skip) for skip in "+-")
        yield f"workflow/srnlab/{name}", old, new


def test_the_recipe_for_a_measurement_works_and_a_forgotten_table_fails_at_once(built, tmp_path):
    project, edits = built.copy(tmp_path / "copy"), list(recipe())
    assert len({name for name, _, _ in edits}) <= 5
    only = ["--config", "papers=harris_elman", "corpora={anbn: null}"]
    for edit in edits:
        if "catalogue" not in edit[0]:
            project.edit(*edit)
    assert "Add it to the catalogue" in project.run(*only, check=False).stdout
    for edit in edits:
        if "catalogue" in edit[0]:
            project.edit(*edit)
    project.run(*only)
    assert srnlab.table("claims", project.data).set_index("claim").n["states.sparse"] == 10
    assert 'id="figure.harris_elman.activity"' in (project.root / "figures/report.html").read_text()

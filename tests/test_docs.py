"""The docs say what the product does."""

import json
import re

import pytest

import srnlab
from srnlab.cli.main import app
from srnlab.config.loading import load_config
from srnlab.harris_elman.script import read_script
from tests.forked import forked_python
from tests.project import ROOT, Project, execute, path_with_srnlab

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name):
    return re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


@pytest.mark.slow
def test_the_tutorial_runs(tmp_path, tmp_path_factory):
    sources = {
        pictures: Project.checkout(tmp_path_factory.mktemp(pictures), pictures=pictures).root
        for pictures in ("blank", "small")
    }
    shells = {"sh": ["bash", "-ec"], "python": [forked_python(), "-c"]}
    few_seeds = r"\g<0> --config seeds=2 block_size=2"
    output = ""
    for language, code in blocks("docs/tutorial.md"):
        code = re.sub(r"--configfile (examples/\S+|quick.yaml three.yaml)", few_seeds, code)
        source = sources["small" if "recursion/config" in code else "blank"]
        variables = {"PATH": path_with_srnlab(), "PYTHONPATH": source / "workflow"}
        output += execute([*shells[language], code], tmp_path, **variables).stdout
    assert re.search(r"^ *\d+ +[FB] +(0 +1|1 +0) +wrong", output, re.MULTILINE)
    assert "FFFF 0000\nBBBB 0010" in output
    assert srnlab.load("kirov_frank/three/mixed", 0, tmp_path / "data").w_input.shape == (50, 5)
    assert (srnlab.table("corpora/echo/accuracy", tmp_path / "data").accuracy == 1).all()
    assert (tmp_path / "trace.png").exists()
    effects = srnlab.table("corpora/recursion/effects", tmp_path / "data").set_index("level")
    assert effects.preferred["2"].min() > 0.95 > effects.preferred["5"].max()
    assert "simple_first" in output
    after_own_table = execute([forked_python(), "-m", "srnlab", "claims"], tmp_path).stdout
    assert "has no published claims" in after_own_table


def test_the_api_example_runs(built):
    code = "".join(code for language, code in blocks("docs/api.md") if language == "python")
    check = "assert tuned.weight_hash() != longer.weight_hash() != net.weight_hash()"
    execute([forked_python(), "-c", code + check], built.root)


def test_the_script_example_expands(tmp_path):
    (tmp_path / "script.yaml").write_text(dict(blocks("docs/scripts.md"))["yaml"])
    assert len(read_script(tmp_path / "script.yaml").instances) == 4


def test_the_blimp_recipe_gives_a_table_of_stimuli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pair = {"pairID": "0", "sentence_good": "Cat sees.", "sentence_bad": "Cat see."}
    (tmp_path / "blimp.jsonl").write_text(json.dumps(pair))
    exec(dict(blocks("docs/experiments.md"))["python"])
    entry = {
        "task": "predict",
        "file": ROOT / "examples/recursion/nested.txt",
        "stimuli": "blimp.csv",
    }
    summary = load_config(overrides=[{"corpora": {"x": entry}}]).corpora.stimuli["x"]
    assert (summary.rows, summary.notes) == (2, [])


def test_the_readme_gives_the_answers_of_the_results_page():
    readme = " ".join(page("README.md").replace("docs/results.md#", "#").split())
    answers = re.findall(r"^(?:\d\. |   )(\*.+)", page("docs/results.md"), re.MULTILINE)
    assert len(answers) == 2 * (3 + 2)  # each of the papers' claims, and our answer to it
    assert [answer for answer in answers if answer not in readme] == []


def test_the_readmes_python_example_works(built):
    code = dict(blocks("README.md"))["python"]
    expected = srnlab.load("kirov_frank/author/mixed", 3, built.data).run("0100FFFF").symbols
    assert execute([forked_python(), "-c", code], built.root).stdout == f"{expected}\n"


def test_every_setting_command_and_function_is_in_its_reference():
    config = load_config(overrides=[f"corpora={{a: {{file: '{ROOT}/examples/anbn.csv'}}}}"])
    settings = {
        key for kind in config.kinds.values() for n in kind.built for key, _ in kind.settings(n)
    }
    assert {key for key in settings if f"`{key}`" not in page("docs/config.md")} == set()
    for command in app.registered_commands:
        assert f"`srnlab {command.callback.__name__}" in page("docs/cli.md")
    names = [*srnlab.__all__, *srnlab.measure.__all__]
    assert [name for name in names if f"`{name}" not in page("docs/api.md")] == []


def test_links_lead_somewhere():
    for path in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_pages_that_the_code_names_exist():
    sources = [*ROOT.glob("profiles/*/*.yaml"), *ROOT.glob("[bw]*/**/*.py"), *ROOT.glob("envs/*")]
    named = {name for path in sources for name in re.findall(r"docs/\w+\.md", page(path))}
    assert len(named) >= 3
    assert [name for name in named if not (ROOT / name).exists()] == []

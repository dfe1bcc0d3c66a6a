import contextlib
import io
import json
import os
import pty
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import srnlab
from srnlab.cli.launch import translated
from srnlab.cli.output import Format, print_data
from srnlab.inspection.verify import verify
from srnlab.report.rendering import _number
from tests.forked import forked_python
from tests.project import ROOT, TINY, TRAINING, Project, execute

MIXED = "kirov_frank/author/mixed"


def as_table(text):
    return pd.read_csv(
        io.StringIO(text), dtype={"input": str, "target": str, "output": str, "symbol": str}
    )


def test_help_imports_nothing_heavy():
    heavy = "{'numpy', 'pandas', 'numba', 'snakemake'}"
    code = f"import sys, srnlab.cli.main; print({heavy} & set(sys.modules))"
    assert execute([sys.executable, "-c", code], ROOT / "workflow").stdout.strip() == "set()"


def test_status_says_what_is_out_of_date(built):
    def states(*more):
        return {
            row["study"]: row for row in json.loads(built.srnlab("status", "-f", "json", *more))
        }

    now = states()
    assert now[MIXED]["networks"] == "10 converged"
    assert {row["state"] for name, row in now.items() if "optional" not in name} == {"up to date"}
    assert now["sweep (optional)"]["state"] == "not built"
    changed = states("--configfile", "config.yaml", "--config", "figure_titles=false")
    assert set(changed[MIXED]["to_do"].split(", ")) == {"figures", "control_figures"}


def test_the_scorecard_is_filtered_and_a_claim_explained(built):
    claims = srnlab.table("claims", built.data).query(
        "paper == 'harris_elman' and verdict == 'differs'"
    )
    shown = as_table(
        built.srnlab("claims", "--paper", "harris_elman", "--verdict", "differs", "-f", "csv")
    )
    assert shown.claim.tolist() == claims.claim.tolist() != []
    text = built.srnlab("claim", "fit.backward.stack")
    assert "81 cells" in text
    assert "data/kirov_frank/author/model_fit.csv" in text
    values = as_table(built.srnlab("claim", "fit.backward.stack", "-f", "csv")).value
    fits = srnlab.table("kirov_frank/author/model_fit", built.data)
    np.testing.assert_allclose(values, fits.query("task == 'backward' and model == 'stack'").r)


def test_a_wrong_string_can_be_found_and_traced(built, tmp_path):
    wrong = as_table(
        built.srnlab("network", MIXED, "--seed", "7", "--part", "wrong", "-f", "csv")
    ).iloc[0]
    expected = srnlab.load(MIXED, 7, built.data).run(wrong.input)
    trace = as_table(built.srnlab("trace", MIXED, wrong.input, "-s", "7", "-f", "csv"))
    assert "".join(trace.target) == wrong.target
    assert " ".join(map(str, trace.step[trace.wrong])) == str(wrong.wrong_steps)
    np.testing.assert_allclose(trace.filter(like="hidden_"), expected.hidden)
    assert (
        trace.independent_x2[wrong.length - 1]
        == int(wrong.input[: wrong.length], 2) / 2**wrong.length
    )
    built.srnlab("trace", MIXED, wrong.input, "--picture", tmp_path / "trace.png")
    assert (tmp_path / "trace.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("study", ["harris_elman/fitted", "corpora/anbn"])
def test_every_kind_of_network_can_be_shown(built, study):
    parts = json.loads(built.srnlab("network", study, "-f", "json"))
    assert all(parts[name] for name in ("settings", "curve", "accuracy", "wrong"))
    assert "Learning curve" in built.srnlab("network", study)


def test_a_script_can_be_traced_as_in_the_stream(built):
    study = "harris_elman/fitted"
    traced = as_table(built.srnlab("trace", study, "Laura asked", "--after-script", "-f", "csv"))
    before = srnlab.table(f"{study}/corpus", built.data).query("script == 0").word
    whole = srnlab.load(study, 0, built.data).run([*before, "Laura", "asked"])
    np.testing.assert_allclose(traced.filter(regex="^hidden_"), whole.hidden[-2:], rtol=1e-6)


def test_any_cached_file_can_be_shown_and_exported(built, tmp_path):
    [block] = (built.data / "corpora").rglob("*.npz")
    assert "13 tanh hidden units" in built.srnlab("show", block)
    weights = as_table(built.srnlab("export", block)).query("seed == 2 and array == 'w_input'")
    matrix = weights.pivot(index="to_unit", columns="from_unit", values="value")
    np.testing.assert_allclose(matrix, srnlab.load("corpora/anbn", 2, built.data).w_input)
    built.srnlab("export", "corpora/anbn/similarity", "-o", tmp_path / "out.csv")
    assert len(pd.read_csv(tmp_path / "out.csv")) == 10 * 16 * 16
    assert "errors: " in built.srnlab("show", "data/corpora/anbn/blocks/measures-0-9.zip")
    assert "versions.numba" in built.srnlab("show", "manifest.json")


def test_a_folder_is_exported_whole(built, tmp_path):
    built.srnlab("export", "corpora/anbn", "-o", tmp_path / "all")
    for name in ("accuracy", "similarity"):
        stored = srnlab.table(f"corpora/anbn/{name}", built.data)
        assert pd.read_csv(tmp_path / f"all/{name}.csv").shape == stored.shape
    assert "exists already" in built.srnlab(
        "export", "corpora/anbn", "-o", tmp_path / "all", check=False
    )


def test_a_tiny_number_is_not_shown_as_zero(capsys):
    print_data(pd.DataFrame({"estimate": [1.2e-5, 1e-17, 0.25]}), Format.markdown)
    assert re.findall(r"\d\S+", capsys.readouterr().out) == ["1.2e-05", "0.000", "0.250"]
    assert [_number(value) for value in (-1.2e-5, 1e-17, 0.25)] == ["−1.2e−05", "0.000", "0.250"]


def test_each_format_keeps_text_as_text_and_json_every_digit(capsys):
    frame = pd.DataFrame({"word": ["50%_a|b"], "p": [1.918e-15]})
    shown = {}
    for form in (Format.json, Format.latex, Format.markdown):
        print_data(frame, form)
        shown[form] = capsys.readouterr().out
    assert json.loads(shown[Format.json]) == [{"word": "50%_a|b", "p": 1.918e-15}]
    assert r"50\%\_a" in shown[Format.latex]
    assert r"a\|b" in shown[Format.markdown]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["network", "kirov_frank/mixed"],
            f"Available: corpora/anbn, harris_elman/fitted, {MIXED[:-5]}",
        ),
        (["trace", MIXED, "012"], "unknown input symbol '2'. Available: 0, 1, B, F"),
        (["trace", MIXED, "01", "--machine", "heap"], "Available: stack, queue"),
        (
            ["trace", MIXED, "01", "--after-script"],
            "only the networks of harris_elman take --after-script",
        ),
        (["claim", "fit.backward.stak"], "Did you mean 'fit.backward.stack'"),
        (["claims", "--verdict", "fails"], "replicates, differs, inconclusive"),
        (["export", "claims", "-o", "Snakefile"], "exists already"),
        (["debug", "data/claim.csv"], "no job writes data/claim.csv. Did you mean 'data/claims"),
        (["debug", "../data/claims.csv"], "In the folder of the build"),
        (["debug", "data/kirov_frank/printed/claims.csv"], "Error: The config does not ask for"),
        (["status", "--configfile", "config.yaml", "absent.yaml"], "absent.yaml: cannot be read"),
        (["status", "--config", "seeds=2", "seedz=3"], "Did you mean 'seeds'"),
        (["run", "--config", "kirov_frank.tasks=mixed"], "nested keys in braces"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(built, arguments, message):
    output = built.srnlab(*arguments, check=False)
    assert message in output
    assert "Traceback" not in output


def in_terminal(root, *arguments):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "PYTHONPATH": str(root / "workflow")}
    command = [forked_python(), "-m", "srnlab", "run", *arguments]
    with subprocess.Popen(
        command, cwd=root, stdout=terminal, stderr=terminal, env=environment
    ) as process:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # which is how a terminal ends
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return process.returncode, shown.decode()


def test_a_terminal_shows_progress_and_why_a_job_failed(tmp_path, built):
    project = Project.checkout(tmp_path)
    (tmp_path / "config.yaml").write_text(TINY, "utf-16")  # which Snakemake alone cannot read
    (tmp_path / "default").mkdir()  # which Snakemake would take for the workflow's profile
    corpus = "data/kirov_frank/author/corpus/backward.csv"
    code, shown = in_terminal(tmp_path, corpus, "--configfile", "config.yaml", "-c", "2")
    assert (code, "Jobs " in shown, "1/1" in shown) == (0, True, True)
    assert "\x1b" not in built.first_output
    project.edit(corpus, '"N 0"', '"N 1"')
    code, shown = in_terminal(tmp_path, TRAINING, "--configfile", "config.yaml", "-c", "2")
    assert code != 0
    assert f"{corpus} has changed since it was built" in shown
    assert "-m srnlab.jobs" not in shown


def test_every_profile_is_passed_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = translated(["--profile", "profiles/slurm", "--profile", "mine", "sweep"])
    profiles = [command[place + 1] for place, word in enumerate(command) if word == "--profile"]
    assert profiles == [str(ROOT / "profiles/slurm"), "mine"]


def test_a_users_own_file_is_never_to_be_deleted(built, tmp_path):
    (tmp_path / "mine.npz").write_text("not networks")
    output = built.srnlab("show", tmp_path / "mine.npz", check=False)
    assert "mine.npz is not a file of the cache" in output
    assert "Delete" not in output


def test_a_linked_cache_opens_at_its_real_place(moved, tmp_path):
    moved.data.rename(tmp_path / "scratch")
    moved.data.symlink_to(tmp_path / "scratch")
    assert "30 networks have the committed" in moved.srnlab(
        "verify", "--data", tmp_path / "scratch"
    )
    assert "out of date" not in moved.srnlab("status", "--data", tmp_path / "scratch")
    elsewhere = [forked_python(), "-m", "srnlab", "verify", "--data", tmp_path / "scratch"]
    assert "30 networks have the committed" in execute(elsewhere, tmp_path).stdout


@pytest.mark.parametrize("content", ["[]", '{"format_version": 1, "files": 3}', "null"])
def test_a_manifest_of_the_wrong_shape_is_named(tmp_path, content):
    (tmp_path / "manifest.json").write_text(content)
    [problem] = verify(tmp_path).problems
    assert "manifest.json is not a manifest" in problem

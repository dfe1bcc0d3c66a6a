"""Each of Snakemake's flags works, or is refused at once. Jobs end with their run."""

import ast
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.project import ROOT, Project, assert_all_end

pytestmark = pytest.mark.workflow
TOY = {"PYTHONPATH": ROOT / "tests/fixtures/toy"}
CLAIMS = "data/toy/plain/claims.csv"
REFUSED = [
    ["--drop-metadata"],
    ["--persistence-backend", "db"],
    ["--no-hooks"],
    ["--all-temp"],
    ["--rerun-triggers", "mtime"],
    ["--cleanup-metadata", CLAIMS],
    ["--immediate-submit", "--notemp", "--executor", "slurm", "--jobs", "1"],
]
OWN_RULE = """
include: "Snakefile"
rule mine:
    input: records=pipeline.records
    output: seen="data/{name}.txt"
    log: "data/logs/{name}.log"
    params: **calls("mine.job")
    shell: JOB
use rule mine as forked with:
    output: seen="data/{name}.forked"
use rule mine as threaded with:
    output: seen="data/{name}.threads"
    threads: 2
use rule mine as shadowed with:
    output: seen="data/{name}.shadow"
    shadow: "shallow"
use rule mine as with_tmpdir with:
    output: seen="data/{name}.tmpdir"
    resources: tmpdir="scratch"
use rule mine as measured with:
    output: seen="data/{name}.benchmark"
    benchmark: "data/{name}.tsv"
"""
OWN_JOB = """
import os, pathlib, sys, tempfile, time, psutil

def run(files, name: str):
    is_forked = sys.argv[0].endswith("warm.py")
    if name == "exits":
        sys.exit("why")
    if name.startswith("kills") and is_forked:
        psutil.Process().parent().kill()
    if name == "waits":
        pathlib.Path("pid").write_text(str(os.getpid()))
        while not os.path.exists("go"):
            time.sleep(0.02)
    seen = [is_forked, os.environ["OMP_NUM_THREADS"], os.getcwd(), tempfile.gettempdir()]
    files.output("seen").write_text(repr(seen))
"""


@pytest.fixture
def toy(tmp_path):
    project = Project.checkout(tmp_path, "papers: [toy]")
    (tmp_path / "own.smk").write_text(OWN_RULE)
    (tmp_path / "workflow/mine").mkdir()
    (tmp_path / "workflow/mine/__init__.py").touch()
    (tmp_path / "workflow/mine/job.py").write_text(OWN_JOB)
    return project


def seen(project, name):
    return ast.literal_eval((project.data / name).read_text())


@pytest.mark.parametrize("flag", REFUSED, ids=lambda flag: flag[0])
def test_a_flag_that_would_hide_a_change_is_refused(toy, flag):
    assert f"cannot run with {flag[0]}" in toy.run(CLAIMS, *flag, check=False, **TOY).stdout
    assert not (toy.data / "toy").exists()


def test_a_dry_run_changes_nothing(toy):
    def state():
        paths = [*toy.data.rglob("*"), *toy.root.glob(".snakemake/metadata/*")]
        return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in paths}

    toy.run(CLAIMS, **TOY)
    os.utime(toy.root / CLAIMS, (time.time() + 3600,) * 2)
    for token in toy.root.glob(".snakemake/metadata/*.token"):
        token.write_text("of another cache")
    before = state()
    assert "toy_claims" in toy.run(CLAIMS, "--dry-run", **TOY).stdout
    assert state() == before


def test_a_job_with_needs_of_its_own_runs_on_its_own(toy):
    (toy.root / "scratch").mkdir()
    kinds = ["forked", "threads", "shadow", "tmpdir", "benchmark"]
    toy.run("-s", "own.smk", *(f"data/{kind}.{kind}" for kind in kinds), **TOY)
    forked, threads, shadow, tmpdir, benchmark = (seen(toy, f"{k}.{k}") for k in kinds)
    assert (forked[0], benchmark[0], threads[1]) == (True, False, "2")
    assert "shadow" in Path(shadow[2]).parts
    assert tmpdir[3].endswith("scratch")
    toy.run("-s", "own.smk", "data/off.txt", SRNLAB_NO_WARM_PROCESS=1, **TOY)
    assert seen(toy, "off.txt")[0] is False


def test_jobs_go_on_without_the_warm_process_and_an_exit_gives_its_reason(toy):
    targets = ["data/kills1.txt", "data/kills2.txt", "data/exits.txt"]
    output = toy.run("-s", "own.smk", "-k", *targets, cores=1, check=False, **TOY).stdout
    assert "sys.exit('why')" in output
    assert "memory" not in output
    assert not all(seen(toy, name)[0] for name in ("kills1.txt", "kills2.txt"))


@contextmanager
def waiting_job(toy, **variables):
    environment = os.environ | {name: str(value) for name, value in (TOY | variables).items()}
    command = toy.command("-s", "own.smk", "data/waits.txt")
    with subprocess.Popen(command, cwd=toy.root, env=environment, stderr=subprocess.PIPE) as run:
        while not (toy.root / "pid").exists() or not (toy.root / "pid").read_text():
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.02)
        yield run, psutil.Process(int((toy.root / "pid").read_text()))


@pytest.mark.parametrize("alone", ["", "1"])
def test_a_job_ends_with_its_snakemake(toy, alone):
    with waiting_job(toy, SRNLAB_NO_WARM_PROCESS=alone) as (run, job):
        run.kill()
    assert_all_end([job])
    assert not list(toy.data.glob("*waits*"))


def test_a_job_publishes_nothing_once_another_run_has_the_folder(toy):
    with waiting_job(toy) as (run, _):
        toy.run(CLAIMS, "--nolock", **TOY)
        (toy.root / "go").touch()
        assert b"a later run has taken this folder over" in run.communicate()[1]
    assert not list(toy.data.glob("*waits*"))


def test_a_cluster_job_of_a_replaced_run_does_not_start(toy):
    toy.run(CLAIMS, **TOY)
    before = (toy.root / CLAIMS).stat().st_mtime_ns
    on_node = [CLAIMS, "--force", "--mode", "remote"]
    assert "a later run" in toy.run(*on_node, check=False, SRNLAB_RUN="earlier", **TOY).stdout
    assert (toy.root / CLAIMS).stat().st_mtime_ns == before

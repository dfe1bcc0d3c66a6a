"""Each of Snakemake's flags works, or is refused at once. Jobs end with their run."""

import ast
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.project import Project, assert_all_end

pytestmark = pytest.mark.slow
CORPUS = "data/kirov_frank/author/corpus/forward.csv"  # the least that a job can do
REFUSED = [
    ["--drop-metadata"],
    ["--persistence-backend", "db"],
    ["--no-hooks"],
    ["--all-temp"],
    ["--rerun-triggers", "mtime"],
    ["--cleanup-metadata", CORPUS],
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
def project(tmp_path):
    made = Project.checkout(tmp_path)
    (tmp_path / "own.smk").write_text(OWN_RULE)
    (tmp_path / "workflow/mine").mkdir()
    (tmp_path / "workflow/mine/__init__.py").touch()
    (tmp_path / "workflow/mine/job.py").write_text(OWN_JOB)
    return made


def seen(project, name):
    return ast.literal_eval((project.data / name).read_text())


@pytest.mark.parametrize("flag", REFUSED, ids=lambda flag: flag[0])
def test_a_flag_that_would_hide_a_change_is_refused(project, flag):
    assert f"cannot run with {flag[0]}" in project.run(CORPUS, *flag, check=False).stdout
    assert not (project.data / "kirov_frank").exists()


def test_a_dry_run_changes_nothing(project):
    def state():
        paths = [*project.data.rglob("*"), *project.root.glob(".snakemake/metadata/*")]
        return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in paths}

    project.run(CORPUS)
    os.utime(project.root / CORPUS, (time.time() + 3600,) * 2)
    for token in project.root.glob(".snakemake/metadata/*.token"):
        token.write_text("of another cache")
    before = state()
    assert "kirov_frank_corpus" in project.run(CORPUS, "--dry-run").stdout
    assert state() == before


def test_a_job_with_needs_of_its_own_runs_on_its_own(project):
    (project.root / "scratch").mkdir()
    kinds = ["forked", "threads", "shadow", "tmpdir", "benchmark"]
    project.run("-s", "own.smk", *(f"data/{kind}.{kind}" for kind in kinds))
    forked, threads, shadow, tmpdir, benchmark = (seen(project, f"{k}.{k}") for k in kinds)
    assert (forked[0], benchmark[0], threads[1]) == (True, False, "2")
    assert "shadow" in Path(shadow[2]).parts
    assert tmpdir[3].endswith("scratch")
    project.run("-s", "own.smk", "data/off.txt", SRNLAB_NO_WARM_PROCESS=1)
    assert seen(project, "off.txt")[0] is False


def test_jobs_go_on_without_the_warm_process_and_an_exit_gives_its_reason(project):
    targets = ["data/kills1.txt", "data/kills2.txt", "data/exits.txt"]
    output = project.run("-s", "own.smk", "-k", *targets, cores=1, check=False).stdout
    assert "sys.exit('why')" in output
    assert "memory" not in output
    assert not all(seen(project, name)[0] for name in ("kills1.txt", "kills2.txt"))


@contextmanager
def waiting_job(project, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = project.command("-s", "own.smk", "data/waits.txt")
    with subprocess.Popen(
        command, cwd=project.root, env=environment, stderr=subprocess.PIPE
    ) as run:
        while not (project.root / "pid").exists() or not (project.root / "pid").read_text():
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.02)
        yield run, psutil.Process(int((project.root / "pid").read_text()))


@pytest.mark.parametrize("alone", ["", "1"])
def test_a_job_ends_with_its_snakemake(project, alone):
    with waiting_job(project, SRNLAB_NO_WARM_PROCESS=alone) as (run, job):
        run.kill()
    assert_all_end([job])
    assert not list(project.data.glob("*waits*"))


def test_a_job_publishes_nothing_once_another_run_has_the_folder(project):
    with waiting_job(project) as (run, _):
        project.run(CORPUS, "--nolock")
        (project.root / "go").touch()
        assert b"a later run has taken this folder over" in run.communicate()[1]
    assert not list(project.data.glob("*waits*"))


def test_a_cluster_job_of_a_replaced_run_does_not_start(project):
    project.run(CORPUS)
    before = (project.root / CORPUS).stat().st_mtime_ns
    on_node = [CORPUS, "--force", "--mode", "remote"]
    assert "a later run" in project.run(*on_node, check=False, SRNLAB_RUN="earlier").stdout
    assert (project.root / CORPUS).stat().st_mtime_ns == before

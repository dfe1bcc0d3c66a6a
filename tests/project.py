"""A copy of the checkout in which tests run the real workflow."""

import contextlib
import csv
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.forked import forked_python

_TIMEOUT = 600
PYTHON = sys.executable
ROOT = Path(__file__).resolve().parents[1]
_SOURCES = ("Snakefile", "workflow", "profiles", "examples", "data/published")

# Pictures take half of a build's time. A small one is not laid out either. A blank one is plotted,
# but its axes are not rendered: that is for builds whose kinds of figure another test renders.
_SMALLER = "_DPI = 200", "_DPI = 50"
_NO_LAYOUT = "engine.execute(figure)", "pass"
_NO_AXES = "engine.execute(figure)", "[ax.set_visible(False) for ax in figure.axes]"
_PICTURES = {"full": [], "small": [_SMALLER, _NO_LAYOUT], "blank": [_SMALLER, _NO_AXES]}

# Enough networks for verdicts, of each kind of study.
SMALL = """
seeds: 10
block_size: 10
kirov_frank:
  readings: {printed: null}
  sweep:
    seeds: 10
    grid: {hidden_units: [13, 20], backpropagation: [full, one_step], max_epochs: [40]}
  predictions:
    refill: {settings: {max_epochs: 5}, grid: [{task: [extended], feedback: [teacher]}]}
    units:
      settings: {stages: [{max_epochs: 1}]}
      grid: [{task: [forward, backward, mixed], hidden_units: [4]}]
    lists:
      settings: {max_epochs: 1, target_accuracy: null, max_strings: 100}
      grid: [{system: {gru: {architecture: gru, hidden_units: 8}}}]
harris_elman:
  readings: {printed: null, fitted: {items: 3e4}}
  forgetting: {items: 5000}
corpora:
  anbn: {file: examples/anbn.csv, test_file: examples/anbn-test.csv, hidden_units: 13}
"""
# The least that trains anything.
TINY = """
seeds: 2
block_size: 2
papers: [kirov_frank]
kirov_frank:
  tasks: [backward]
  readings: {printed: null, author: {max_epochs: 40}}
"""
TRAINING = "data/kirov_frank/author/training.csv"
MEMORY = "data/kirov_frank/author/controls/memory.csv"


def execute(command, cwd, check=True, **env):
    """Run a command, which must succeed, or with `check=False` fail."""
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in env.items()},
        timeout=_TIMEOUT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == check, result.stdout[-6000:]
    return result


def with_files_up_to(size, command):
    """Give a command that cannot write a larger file. It fails halfway, as on a full disk.

    Python does not notice when its own bytecode is cut short, and could never import that module
    again. So the command writes none into the environment, which all tests share.
    """
    limit = (
        f"import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}));"
        "os.environ['PYTHONDONTWRITEBYTECODE'] = '1'; os.execv(sys.argv[1], sys.argv[1:])"
    )
    return [sys.executable, "-c", limit, *command]


def path_with_srnlab():
    """A PATH on which `srnlab` and `python` are the forked ones."""
    return f"{Path(forked_python()).parent}{os.pathsep}{os.environ['PATH']}"


def assert_all_end(processes):
    """A process whose parent was killed stays a zombie where nothing collects orphans."""
    for process in processes:
        deadline = time.monotonic() + 60
        with contextlib.suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, process.cmdline()
                time.sleep(0.02)


class Project:
    def __init__(self, root):
        self.root, self.data = root, root / "data"

    @classmethod
    def checkout(cls, root, config="{}", pictures="blank"):
        for name in _SOURCES:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy2)(ROOT / name, root / name)
        (root / "config.yaml").write_text(config, "utf-8")
        project = cls(root)
        for old, new in _PICTURES[pictures]:
            project.edit("workflow/srnlab/plotting/style.py", old, new)
        return project

    @classmethod
    def with_cache_of(cls, release, root, pictures="blank"):
        """A checkout that holds the cache and the config that a released commit left."""
        project = cls.checkout(root, pictures=pictures)
        shutil.unpack_archive(ROOT / f"tests/fixtures/cache-{release}.tar.xz", root)
        return project

    def copy(self, root):
        return Project(shutil.copytree(self.root, root))

    def command(self, *arguments, cores=2):
        """Give the command for a real interpreter."""
        options = ["--configfile", "config.yaml", "--cores", str(cores)]
        return [sys.executable, "-m", "snakemake", *options, *arguments]

    def run(self, *arguments, cores=2, check=True, **env):
        _, *words = self.command(*arguments, cores=cores)
        return execute([forked_python(), *words], self.root, check, **env)

    def summary(self, *arguments):
        """The rows of `snakemake --summary`."""
        lines = self.run("--summary", *arguments).stdout.splitlines()
        return list(csv.DictReader((line for line in lines if "\t" in line), delimiter="\t"))

    def pending(self, *arguments):
        """The rules that a run would start."""
        return {row["rule"] for row in self.summary(*arguments) if row["plan"] != "no update"}

    def srnlab(self, *arguments, check=True):
        command = [forked_python(), "-m", "srnlab", *arguments]
        own = self.root / "workflow"
        variables = {"PYTHONPATH": own} if own.exists() else {}
        return execute(command, self.root, check, **variables).stdout

    def edit(self, name, old, new):
        path = self.root / name
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")

    def networks(self):
        """When each block of networks was written."""
        return {path: path.stat().st_mtime_ns for path in self.data.rglob("seeds-*.npz")}

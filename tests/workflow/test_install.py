"""The pins, and the script that sets up the environment from them."""

import errno
import fcntl
import runpy
import shutil
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.project import ROOT, SMALL, execute
from tests.workflow.installing import PIP, UNPRIVILEGED, commit_all, source_tree

BACKEND = """
import os, pathlib, zipfile

def build_editable(folder, *args, **kwargs):
    if not pathlib.Path("tried").exists():
        pathlib.Path("tried").touch()
        os.killpg(os.getpgid(0), 9)
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", "print('toy works')")
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""


@pytest.mark.slow
def test_a_killed_set_up_is_finished_by_the_next_call(tmp_path):
    """A toy project stands in for the pins, so that nothing is downloaded."""
    root = tmp_path / "Bob's runs" / "é"
    (root / "envs").mkdir(parents=True)
    shutil.copy(ROOT / "envs/run", root / "envs")
    (root / "envs/requirements.txt").write_text("pip\n")
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    alone = [
        sys.executable,
        "-c",
        "import os, sys; os.setsid(); os.execv(sys.executable, sys.argv[1:])",
    ]
    command = [sys.executable, "envs/run", "python", "-c", "import toy"]
    execute([*alone, *command], root, check=False)
    assert (root / "tried").exists()
    (root / "pip.conf").write_text("[install]\nuser = true\n")
    assert "toy works" in execute(command, root, PIP_CONFIG_FILE=root / "pip.conf").stdout
    assert execute(command, root).stdout == "toy works\n"
    (root / "other").mkdir()
    (root / "other/toy.py").write_text("print('shadowed')")
    (root / "other/mine.py").write_text("print('mine works')")
    both = execute([*command[:-1], "import toy, mine"], root, PYTHONPATH=root / "other")
    assert both.stdout == "toy works\nmine works\n"
    (root / "home").mkdir(0o555)
    homeless = ["env", "-u", "XDG_CACHE_HOME", *UNPRIVILEGED, *command[:2], "printenv"]
    assert f"XDG_CACHE_HOME={root}" in execute(homeless, root, HOME=root / "home").stdout
    root = root.rename(tmp_path / "moved")
    assert str(root) in execute([sys.executable, "envs/run", "pip", "--version"], root).stdout


def test_a_clone_with_windows_line_endings_can_start(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "envs", source / "envs")
    shutil.copy(ROOT / ".gitattributes", source)
    commit_all(source)
    execute(["git", "clone", "-c", "core.autocrlf=true", source, "clone"], tmp_path)
    assert "own environment" in execute(["clone/envs/run"], tmp_path, check=False).stdout


@pytest.mark.parametrize(
    ("machine", "advice"),
    [
        (("Windows", "AMD64", ("", "")), "WSL"),
        (("Darwin", "x86_64", ("", "")), "Intel Macs"),
        (("Linux", "x86_64", ("glibc", "2.17")), "need glibc 2.28"),
        (("Linux", "aarch64", ("glibc", "2.28")), "None"),
        (("Darwin", "arm64", ("", "")), "None"),
    ],
)
def test_a_machine_without_wheels_is_told_at_once(machine, advice):
    assert advice in str(runpy.run_path(ROOT / "envs/run")["why_unsupported"](*machine))


def test_a_mirror_in_pips_config_reaches_uv(tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = file:///first\n[install]\nindex-url = file:///mirror\n"
        "extra-index-url = file:///a\n  file:///b\ncert = own.pem\n"
    )
    command = ["env", "-i", f"PIP_CONFIG_FILE={tmp_path}/pip.conf", *PIP[:3], "config", "list"]
    listed = execute([*command, "--no-cache-dir"], tmp_path).stdout
    flags, variables = runpy.run_path(ROOT / "envs/run")["uv_settings"](listed)
    assert not [flag for flag in flags if "file:" in flag]  # where any user could read a token
    assert variables["UV_INDEX_URL"] == "file:///mirror"
    assert variables["UV_EXTRA_INDEX_URL"] == "file:///a file:///b"
    assert variables["SSL_CERT_FILE"] == "own.pem"


def test_the_pins_lie_within_the_declared_versions():
    pins = dict(
        line.split("==")
        for name in ("requirements", "test")
        for line in (ROOT / f"envs/{name}.txt").read_text().splitlines()
        if "==" in line
    )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["test"]
    ):
        assert pins[needed.name] in needed.specifier


def test_a_file_system_without_locks_is_set_up_all_the_same(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", no_locks)
    (tmp_path / "envs").mkdir()
    once, done = runpy.run_path(shutil.copy(ROOT / "envs/run", tmp_path / "envs"))["once"], []
    once(lambda: done.append("set up"), tmp_path / "state")
    assert done == ["set up"]


def test_every_pin_allows_the_lowest_and_the_highest_python():
    lines = [line for file in ROOT.glob("envs/*.txt") for line in file.read_text().splitlines()]
    pins = dict(line.split("==") for line in lines if "==" in line)
    installed = [d for d in distributions() if pins.get(canonicalize_name(d.name)) == d.version]
    assert len(installed) > 50
    for package in installed:
        allowed = SpecifierSet(package.metadata.get("Requires-Python", ""))
        assert all(version in allowed for version in ("3.11.0", "3.14.0")), package.name
    assert "setuptools" in pins  # an offline install needs it to build connection-pool


@pytest.mark.environments
def test_the_lowest_declared_versions_run(tmp_path):
    root, uv = source_tree(tmp_path / "source"), Path(sys.executable).with_name("uv")
    flags, variables = runpy.run_path(ROOT / "envs/run")["uv_settings"](
        execute([*PIP[:3], "config", "list"], root).stdout
    )
    execute([sys.executable, "-m", "venv", "--without-pip", "lowest"], root)
    install = [uv, "pip", "install", "--python", "lowest/bin/python", *flags]
    execute([*install, "--resolution", "lowest-direct", "--editable", "."], root, **variables)
    (root / "config.yaml").write_text(SMALL)
    execute(["lowest/bin/snakemake", "--cores", "2", "--configfile", "config.yaml"], root)
    assert "30 networks have the committed" in execute(["lowest/bin/srnlab", "verify"], root).stdout


@pytest.mark.environments
@pytest.mark.parametrize("python", [*(f"python3.{n}" for n in range(11, 15)), "micromamba"])
def test_each_environment_trains_the_same_weights(tmp_path, python):
    if not shutil.which(python):
        pytest.skip(f"there is no {python} on PATH")
    root = source_tree(tmp_path / "source")
    prefix = ["envs/run"]
    if python == "micromamba":
        execute(
            [python, "create", "-qy", "-p", tmp_path / "env", "-f", "envs/environment.yaml"], root
        )
        prefix = [python, "run", "-p", tmp_path / "env"]
    execute([*prefix, "snakemake", "--cores", "2"], root, PYTHON=python)
    assert (
        "160 networks have the committed weights"
        in execute([*prefix, "srnlab", "verify"], root).stdout
    )

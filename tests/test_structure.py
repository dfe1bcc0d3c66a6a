import ast
import re
import sys

import pytest

from srnlab import api
from srnlab.jobs.blocks import seed_blocks, seeds_of
from srnlab.paths import PACKAGE, ROOT
from srnlab.store.behaviour import behaviour_hash
from srnlab.store.code import code_hash, imports_of, modules_run_by
from tests.project import Project, execute

MODULES = [
    ".".join(["srnlab", *path.relative_to(PACKAGE).with_suffix("").parts])
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.name != "__init__.py"
]
# A module may import from its own part and from lower layers only.
LAYERS = [
    {"errors", "paths", "version", "wording"},
    {"files"},
    {"engine"},
    {"store", "config", "analysis"},
    {"verdicts", "plotting"},
    {"jobs"},
    {"config.studies", "presenter"},
    {"kirov_frank", "harris_elman", "corpora"},
    {"config.loading", "all_presenters"},
    {"report", "retraining"},
    {"pipeline"},
    {"api", "inspection"},
    {"cli", "measure", "plot"},
    {"__main__"},
]
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts}


def part_of(module):
    names = module.split(".")[1:]
    return ".".join(names[:2]) if ".".join(names[:2]) in LAYER else names[0]


def test_imports_run_one_way():
    for module in MODULES:
        for other in imports_of(module) & set(MODULES):
            part, used = part_of(module), part_of(other)
            assert part == used or LAYER[used] < LAYER[part], f"{module} imports {other}"


@pytest.mark.parametrize("paper", ["kirov_frank", "harris_elman"])
def test_a_replication_imports_nothing_from_its_probes_or_extensions(paper):
    for path in (PACKAGE / paper).glob("[a-z]*.py"):
        imported = modules_run_by(f"srnlab.{paper}.{path.stem}")
        assert not [name for name in imported if ".probes" in name or ".extensions" in name], path


def test_no_module_hides_a_public_function():
    """Importing `srnlab.x` would put the module in place of a function `x`."""
    modules = {name.split(".")[1] for name in MODULES}
    assert not modules & set(api.__all__)


def test_the_code_hash_follows_every_form_of_import(tmp_path, monkeypatch):
    sources = {
        "__init__": "",
        "step": "import toyish.a\nfrom . import b\ndef run():\n    from .c import x",
        "a": "from srnlab.errors import InputError\nimport json",
        "b": "",
        "c": "x = 1",
        "unused": "",
    }
    (tmp_path / "toyish").mkdir()
    for name, text in sources.items():
        (tmp_path / "toyish" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    expected = ["srnlab.errors", "toyish", *(f"toyish.{name}" for name in ("a", "b", "c", "step"))]
    assert modules_run_by("toyish.step") == expected
    assert code_hash("toyish.step") != code_hash("toyish.a")


def test_one_module_alone_touches_snakemakes_internals():
    internal = re.compile(r"sourcecache_entry|workflow\.(?!current_basedir)[a-z_]+[.(]")
    sources = [*PACKAGE.rglob("*.py"), *ROOT.glob("workflow/rules/**/*.smk"), ROOT / "Snakefile"]
    assert [p.name for p in sources if internal.search(p.read_text("utf-8"))] == ["internals.py"]


BEHAVING = {
    "__init__": "",
    "train": "from .parts import Net, scale\nfrom . import late\n"
    "def run():\n    return Net().learn() * scale(f'{late.RATE:>{3}}')",
    "late": "RATE = 1\nOTHER = 2",
    "parts": "SIZE = 3\nclass Net:\n    def learn(self):\n        return SIZE\n"
    "    def show(self):\n        return 'net'\n"
    "def scale(x):\n    if not x:\n        raise ValueError('empty')\n    return 2\n"
    "def unused():\n    return 4\nprint(end='')",
}


def behaviour_of(folder, old="", new=""):
    (folder / "behaving").mkdir(parents=True)
    for name, text in BEHAVING.items():
        (folder / "behaving" / f"{name}.py").write_text(text.replace(old, new))
    code = "from srnlab.store.behaviour import *; print(behaviour_hash('behaving.train'))"
    return execute([sys.executable, "-c", code], folder).stdout.strip()


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("", "", False),
        ("SIZE = 3", "'''About parts.'''\n# note\nSIZE = (\n3)", False),
        ("def scale(x):", "def scale(x):\n    '''Scale.'''", False),
        ("'empty'", "'nothing'", False),
        ("return 4", "return 5", False),
        ("OTHER = 2", "OTHER = 3", False),
        ("SIZE = 3", "SIZE = 4", True),
        ("return SIZE", "return -SIZE", True),
        ("RATE = 1", "RATE = 1.0", True),
        ("if not x", "if x", True),
        ("print(end='')", "SIZE += 1", True),
    ],
)
def test_a_fingerprint_follows_what_training_does_on_any_python(tmp_path, old, new, matters):
    assert (behaviour_of(tmp_path, old, new) != "33ad5a06ad8394ee") == matters


def test_a_method_that_training_never_calls_is_no_part_of_its_fingerprint(tmp_path):
    project, code = (
        Project.checkout(tmp_path, ""),
        "print(behaviour_hash('srnlab.kirov_frank.training', 'train'))",
    )
    command = [sys.executable, "-c", f"from srnlab.store.behaviour import *; {code}"]
    project.edit("workflow/srnlab/engine/network.py", '"Largest weight"', '"Greatest weight"')
    assert execute(command, tmp_path / "workflow").stdout.strip() == behaviour_hash(
        "srnlab.kirov_frank.training", "train"
    )
    project.edit("workflow/srnlab/engine/network.py", "self.w_recurrent.shape[1]", "1")
    assert execute(command, tmp_path / "workflow").stdout.strip() != behaviour_hash(
        "srnlab.kirov_frank.training", "train"
    )


@pytest.mark.parametrize("name", ["kirov_frank", "harris_elman", "corpora"])
def test_training_depends_on_no_analysis_or_figure(name):
    parts = {part_of(m) for m in modules_run_by(f"srnlab.{name}.training") if "." in m}
    assert "engine" in parts
    assert not parts & {"analysis", "plotting", "report", "verdicts", "config.studies"}


def test_subpackages_hold_no_code_that_a_fingerprint_would_miss():
    for path in PACKAGE.glob("*/**/__init__.py"):
        assert len(ast.parse(path.read_text("utf-8")).body) == 1, path


@pytest.mark.parametrize("size", [1, 7, 20])
def test_more_seeds_only_add_blocks(size):
    many = [seeds_of(block) for block in seed_blocks(1000, size)]
    assert [seed for block in many for seed in block][:1000] == list(range(1000))
    for seeds in (1, 20, 21, 40, 999):
        few = [seeds_of(block) for block in seed_blocks(seeds, size)]
        assert few == many[: len(few)]
        assert seeds - 1 in few[-1]

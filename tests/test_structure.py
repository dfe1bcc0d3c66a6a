import ast

import pytest

from srnlab import api
from srnlab.kinds.registry import kinds
from srnlab.paths import PACKAGE, ROOT
from srnlab.steps.blocks import seed_blocks, seeds_of
from srnlab.store.code import code_hash, imports_of, modules_run_by

MODULES = [
    ".".join(["srnlab", *path.relative_to(PACKAGE).with_suffix("").parts])
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.name != "__init__.py"
]
# A module may import from its own part and from lower layers only.
LAYERS = [
    {"errors", "paths", "wording"},
    {"store.files"},
    {"engine"},
    {"store", "config", "analysis", "plotting"},
    {"verdicts"},
    {"steps"},
    {"kinds.kind"},
    {f"kinds.{name}" for name in kinds()},
    {"kinds.registry"},
    {"config.loading", "report"},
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
            own, used = part_of(module), part_of(other)
            assert own == used or LAYER[used] < LAYER[own], f"{module} imports {other}"


def test_shared_code_and_templates_name_no_paper():
    shared = [ROOT / "workflow/rules/report.smk", *PACKAGE.rglob("*.*")]
    own = [PACKAGE / "kinds" / name for name in (*kinds(), "registry.py")]
    own += [PACKAGE / "api.py", PACKAGE / "measure.py"]  # these offer each paper's own tools
    for path in shared:
        if path.suffix != ".pyc" and not any(map(path.is_relative_to, own)):
            text = path.read_text("utf-8").lower()
            assert "kirov" not in text, path
            assert "harris" not in text, path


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


@pytest.mark.parametrize("name", kinds())
def test_training_depends_on_no_analysis_or_figure(name):
    parts = {part_of(m) for m in modules_run_by(f"srnlab.kinds.{name}.training") if "." in m}
    assert "engine" in parts
    assert not parts & {"analysis", "plotting", "report", "verdicts", "kinds.kind"}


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

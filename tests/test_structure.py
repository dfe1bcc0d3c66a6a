import ast

import pytest

from srnlab.jobs.code import imports_of, source_of
from srnlab.jobs.plan import seed_blocks
from srnlab.paths import PACKAGE

MODULES = [
    ".".join(["srnlab", *path.relative_to(PACKAGE).with_suffix("").parts])
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.name != "__init__.py"
]
# A module may import from its own part and from lower layers only.
LAYERS = [
    {"errors", "paths"},
    {"engine"},
    {"store", "settings", "analysis", "plotting"},
    {"verdicts", "jobs", "cache"},
    {"papers.kirov_frank", "papers.harris_elman", "corpora", "report"},
    {"config"},
    {"build", "in_memory"},
    {"api", "inspection", "wiring"},
    {"cli"},
    {"__main__"},
]


def part_of(module):
    names = module.split(".")[1:]
    return ".".join(names[:2]) if names[0] == "papers" else names[0]


def test_imports_run_one_way():
    layer = {part: number for number, parts in enumerate(LAYERS) for part in parts}
    for module in MODULES:
        for other in imports_of(module):
            own, used = part_of(module), part_of(other)
            assert own == used or layer[used] < layer[own], f"{module} imports {other}"


def test_fingerprints_see_every_import_that_the_parser_sees():
    for module in MODULES:
        parsed = set()
        for node in ast.walk(ast.parse(source_of(module).read_text("utf-8"))):
            if isinstance(node, ast.Import):
                parsed |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{module} has a relative import"
                parsed |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        assert imports_of(module) == parsed & set(MODULES), module


def test_subpackages_hold_no_code_that_a_fingerprint_would_miss():
    for path in PACKAGE.glob("*/**/__init__.py"):
        assert len(ast.parse(path.read_text("utf-8")).body) == 1, path


@pytest.mark.parametrize("size", [1, 7, 20])
def test_more_seeds_only_add_blocks(size):
    many = list(seed_blocks(1000, size))
    assert [seed for block in many for seed in block][:1000] == list(range(1000))
    for seeds in (1, 20, 21, 40, 999):
        few = list(seed_blocks(seeds, size))
        assert few == many[: len(few)]
        assert seeds - 1 in few[-1]

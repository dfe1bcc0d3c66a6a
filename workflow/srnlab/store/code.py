"""Finding the source files that a job runs, by following its imports, and hashing them."""

import ast
import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import platformdirs

from srnlab.files import digest, write_json
from srnlab.paths import PACKAGE


@cache
def source_of(module: str) -> Path | None:
    """Find a module's file, or a package's `__init__.py`, without running the module."""
    package, *inner = module.split(".")
    place = Path(import_module(package).__path__[0], *inner)
    return next((p for p in (place.with_suffix(".py"), place / "__init__.py") if p.is_file()), None)


@cache
def _text(module: str) -> str:
    return Path(str(source_of(module))).read_text("utf-8")  # also evens out line endings


@cache
def syntax_of(module: str) -> ast.Module:
    return ast.parse(_text(module))


def is_followed(name: str, importer: str) -> bool:
    """Tell whether a name is a module of srnlab, or of the importer's own package."""
    followed = {"srnlab", importer.partition(".")[0]} - set(sys.stdlib_module_names)
    # `islower` keeps the class `Network` from matching network.py where file names ignore case.
    return name.partition(".")[0] in followed and name.islower() and source_of(name) is not None


def _imported_names(node: ast.AST, package: str) -> Iterator[str]:
    """Name all that is imported anywhere below a node, inside functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        above = package.rsplit(".", node.level - 1)[0] if node.level else None
        parent = ".".join(filter(None, [above, node.module]))
        yield parent
        yield from (f"{parent}.{alias.name}" for alias in node.names)
    elif not isinstance(node, ast.expr):  # expressions hold no imports, and are most of a tree
        for child in ast.iter_child_nodes(node):
            yield from _imported_names(child, package)


def _srnlab_modules() -> list[str]:
    files = (path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py"))
    return sorted(".".join(file.parts).removesuffix(".__init__") for file in files)


@cache
def _source_hash() -> str:
    return hash_modules(_srnlab_modules())


def kept_for_this_source(name: str, compute: Callable[[], Any]) -> Any:
    """Keep what follows from srnlab's source text alone, so that each start need not parse it."""
    path = platformdirs.user_cache_path("srnlab") / "source" / f"{_source_hash()}-{name}.json"
    with suppress(OSError, ValueError):
        return json.loads(path.read_text("utf-8"))
    value = compute()
    with suppress(OSError):
        write_json(path, value)
    return value


def _read_imports(module: str) -> list[str]:
    return sorted(set(_imported_names(syntax_of(module), module.rpartition(".")[0])))


@cache
def _import_graph() -> dict[str, list[str]]:
    return kept_for_this_source(
        "imports", lambda: {module: _read_imports(module) for module in _srnlab_modules()}
    )


def _all_imports_of(module: str) -> list[str]:
    return _import_graph()[module] if module in _import_graph() else _read_imports(module)


@cache
def imports_of(module: str) -> frozenset[str]:
    """List the modules of srnlab, and of the module's own package, that it imports directly."""
    return frozenset(name for name in _all_imports_of(module) if is_followed(name, module))


@cache
def modules_run_by(module: str) -> list[str]:
    """List a module and all that it imports, however indirectly."""
    found: set[str] = set()
    waiting = {module}
    while waiting:
        found |= waiting
        waiting = {other for name in waiting for other in imports_of(name)} - found
    return sorted(found)


@cache
def modules_loaded_by(*modules: str) -> list[str]:
    """List all that these modules import, and the packages that Python loads on the way."""
    found = {name for module in modules for name in modules_run_by(module)}
    packages = {name.rsplit(".", up)[0] for name in found for up in range(1, name.count(".") + 1)}
    return sorted(found | set(filter(source_of, packages)))


@cache
def libraries_of(module: str) -> list[str]:
    """List what a module imports from other packages, however indirectly. Some are no modules."""
    names = {name for each in modules_run_by(module) for name in _all_imports_of(each)}
    followed = {"srnlab", module.partition(".")[0]}
    return sorted(name for name in names if name.partition(".")[0] not in followed)


def hash_modules(modules: list[str]) -> str:
    return digest({name: hashlib.sha256(_text(name).encode()).hexdigest() for name in modules})[:16]


@cache
def code_hash(*modules: str) -> str:
    """Give a hash that changes when the modules, or any code that they load, is edited."""
    return hash_modules(modules_loaded_by(*modules))

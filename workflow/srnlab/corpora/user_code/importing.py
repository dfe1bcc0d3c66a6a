"""Running a user's Python file as it is on disk now, and leaving no trace of it.

Python would reuse a module of the same name, and bytecode whose source was edited within the
second. Either would give a stale result.
"""

import importlib
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stdout
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from srnlab.paths import PACKAGE

_MODULE = "user_file"  # not the file's own name, which a library may have too


@cache
def _library_folders() -> list[Path]:
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [PACKAGE.resolve(), *(Path(folder).resolve() for folder in folders)]


def is_users(file: str) -> bool:
    """Tell a user's file from those of Python, of installed packages and of srnlab."""
    if file.startswith("<"):  # like <frozen importlib>
        return False
    return not any(map(Path(file).resolve().is_relative_to, _library_folders()))


class _SourceLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _SourceFinder(PathFinder):
    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        if spec and isinstance(spec.loader, SourceFileLoader) and is_users(spec.loader.path):
            spec.loader = _SourceLoader(fullname, spec.loader.path)
        return spec


def _take_out(names: Collection[str]) -> dict[str, ModuleType]:
    """Remove those of some loaded modules that are the user's."""
    taken = {}
    for name in names:
        spec = getattr(sys.modules[name], "__spec__", None)
        if spec and spec.has_location:
            if spec.origin.endswith(".py") and is_users(spec.origin):
                taken[name] = sys.modules[name]
        elif spec and any(map(is_users, spec.submodule_search_locations or ())):
            taken[name] = sys.modules[name]
    for name in taken:
        del sys.modules[name]
    return taken


@contextmanager
def imported(file: Path) -> Iterator[ModuleType]:
    """Run a file, which may import its neighbours. What it prints goes to standard error."""
    file = file.resolve()
    packages = {name.partition(".")[0] for name in sys.modules}
    beside = {
        p for p in packages if (file.parent / p).is_dir() or file.with_name(f"{p}.py").exists()
    }
    hidden = _take_out([name for name in list(sys.modules) if name.partition(".")[0] in beside])
    loaded, search_path = set(sys.modules), list(sys.path)
    sys.path.insert(0, str(file.parent))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _SourceFinder)
    importlib.invalidate_caches()
    try:
        loader = _SourceLoader(_MODULE, str(file))
        spec = spec_from_file_location(_MODULE, file, loader=loader)
        assert spec is not None
        module = sys.modules[_MODULE] = module_from_spec(spec)
        with redirect_stdout(sys.stderr), chdir(Path.cwd()):  # which undoes any change of folder
            loader.exec_module(module)
            yield module
    finally:
        _take_out(sys.modules.keys() - loaded)
        sys.modules.update(hidden)
        sys.meta_path.remove(_SourceFinder)
        sys.path[:] = search_path

"""How the process of one folder of user code imports: as a script in that folder would.

There are two exceptions. The user's files are compiled anew, since Python would reuse bytecode
whose source was edited within the same second. And none takes the place of a standard module, on
which srnlab relies in the same process.
"""

import ast
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

FOLDER = "SRNLAB_USER_FOLDER"  # a variable, so that the user's own worker processes have it too

_imported_files: set[str] = set()
_library_folders: list[Path] = []


def _folder() -> Path:
    return Path(os.environ[FOLDER])


def is_users(file: str) -> bool:
    """Tell a user's file from those of Python, of installed packages and of srnlab.

    Either kind of folder may lie within the other, so the innermost decides.
    """
    if not os.path.isabs(file):  # like <frozen importlib>, or the source of a compiled library
        return False
    around = [
        folder for folder in (_folder(), *_library_folders) if Path(file).is_relative_to(folder)
    ]
    return not around or max(around, key=lambda folder: len(folder.parts)) == _folder()


def _is_neighbour(name: str) -> bool:
    return (_folder() / f"{name}.py").is_file() or (_folder() / name / "__init__.py").is_file()


def _is_from_folder(name: str) -> bool:
    """Tell whether a loaded top-level module was found in the user's folder itself."""
    attributes = getattr(sys.modules[name], "__dict__", {})  # some modules import when asked
    places = [attributes.get("__file__"), *(attributes.get("__path__") or ())]
    return str(_folder() / f"{name}.py") in places or str(_folder() / name) in places


def _is_taken(name: str) -> bool:
    if name in sys.stdlib_module_names:
        return True
    return name in sys.modules and not _is_from_folder(name)


def _imports_in(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Give the first part of each name that is imported, with its line."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name.partition(".")[0], node.lineno
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node.lineno


class NameClashError(SyntaxError):
    """An import that would mean one module to the user, and another to srnlab."""


class _UserLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        _imported_files.add(self.path)
        tree = ast.parse(self.get_data(self.path), self.path)
        for name, line in _imports_in(tree):
            if _is_taken(name) and _is_neighbour(name):
                raise NameClashError(
                    f"your folder has a module called {name}, and so has Python or a library that "
                    f"srnlab uses. Rename yours, for example to my_{name}.",
                    (self.path, line, None, None),
                )
        return compile(tree, self.path, "exec", dont_inherit=True)


def _stand_in_name(file: Path) -> str:
    return f"user_file_{file.stem.replace('.', '_')}"


def _spec_of(name: str, file: Path) -> ModuleSpec:
    spec = spec_from_file_location(name, file, loader=_UserLoader(name, str(file)))
    assert spec is not None
    return spec


class _UserFinder(PathFinder):
    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in sys.stdlib_module_names:
            path = [entry for entry in sys.path if Path(entry).resolve() != _folder()]
        if fullname.startswith("user_file_"):  # as a worker process of the user's asks for it
            for file in _folder().glob("*.py"):
                if _stand_in_name(file) == fullname:
                    return _spec_of(fullname, file)
        spec = super().find_spec(fullname, path, target)
        if spec and isinstance(spec.loader, SourceFileLoader) and is_users(spec.loader.path):
            spec.loader = _UserLoader(fullname, spec.loader.path)
        return spec


def imported_files() -> set[str]:
    """Give all the user's files that this process has imported."""
    return _imported_files


def import_as_a_script() -> None:
    """Put the user's folder first on the path, for the rest of this process."""
    _library_folders.extend(Path(entry) for entry in sys.path if entry)
    sys.path.insert(0, str(_folder()))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _UserFinder)


def import_afresh(file: Path) -> ModuleType:
    """Run a file and its neighbours anew, so that no call sees what an earlier one left behind."""
    loaded = list(sys.modules)
    neighbours = {name for name in loaded if "." not in name and _is_from_folder(name)}
    for name in loaded:
        if name.partition(".")[0] in neighbours:
            del sys.modules[name]
    name = _stand_in_name(file) if "." in file.stem or _is_taken(file.stem) else file.stem
    spec = _spec_of(name, file)
    module = sys.modules[name] = module_from_spec(spec)
    sys.argv = [str(file)]
    assert spec.loader is not None
    spec.loader.exec_module(module)
    return module

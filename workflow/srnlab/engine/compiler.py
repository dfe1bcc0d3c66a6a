"""Compile a kernel, and keep the machine code between runs."""

import fcntl
import hashlib
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import numba
import platformdirs
from numba import types
from numba.core.caching import UserProvidedCacheLocator

from srnlab.engine.batched.memory import Marks, Plan, Work
from srnlab.engine.corpus import Steps
from srnlab.engine.cpu import cpu_features, cpu_name, slowness
from srnlab.engine.layout import Layout, Memory, Rule

_INDICES = types.Array(types.int64, 1, "C")
_MEMORY = types.NamedUniTuple(types.Array(types.float32, 2, "C"), len(Memory._fields), Memory)
_RULE = types.NamedTuple([types.float32] * 2 + [types.boolean] * (len(Rule._fields) - 2), Rule)
_STEPS = types.NamedUniTuple(_INDICES, len(Steps._fields), Steps)


def cache_folder(layout: Iterable[object]) -> Path:
    """Name a folder for the machine code of this source text, CPU and layout.

    Numba alone would miss an edit to a function that the kernel calls, and two jobs that compile
    different layouts into one folder can overwrite each other's code.
    """
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    digest.update(f"{numba.__version__} {cpu_name()} {cpu_features()}".encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("srnlab")
    return Path(root, f"{cpu_name()}-{digest.hexdigest()[:16]}", "-".join(map(str, layout)))


class SharedLocator(UserProvidedCacheLocator):
    """Tells Numba to use the `cache_folder` itself, so that copies of one source share it."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return ""


@contextmanager
def _numba_settings(folder: Path) -> Iterator[None]:
    """The kernel is no Python program, so it is compiled even where a user has turned Numba off."""
    ours = {
        "CACHE_DIR": str(folder),
        "CACHE_LOCATOR_CLASSES": f"{__name__}.{SharedLocator.__name__}",
        "DISABLE_JIT": False,
    }
    usual = {name: getattr(numba.config, name) for name in ours}
    vars(numba.config).update(ours)
    try:
        yield
    finally:
        vars(numba.config).update(usual)


def _compile_tuned(layout: Layout, keep: bool) -> Callable[..., int]:
    from srnlab.engine import activations, kernels  # their decorators read Numba's settings

    kernel = numba.njit(cache=keep, **activations.JIT_OPTIONS)(kernels.present)
    sizes = types.NamedTuple([types.literal(size) for size in layout], Layout)
    return kernel.compile((sizes, _MEMORY, _RULE, _STEPS, _INDICES, types.boolean))


def _compile_general(keep: bool) -> Callable[..., int]:
    from srnlab.engine import activations
    from srnlab.engine.batched import passes

    plan = types.NamedUniTuple(types.int64, len(Plan._fields), Plan)
    tables = types.NamedUniTuple(types.Array(types.float32, 2, "C"), len(Work._fields), Work)
    marks = types.NamedUniTuple(_INDICES, len(Marks._fields), Marks)
    kernel = numba.njit(cache=keep, **activations.JIT_OPTIONS)(passes.present)
    numbers = types.Array(types.float64, 1, "C")
    return kernel.compile((plan, tables, marks, numbers, _STEPS, _INDICES, types.boolean))


@cache
def compiled(layout: Layout) -> Callable[..., int]:
    """Compile `kernels.present` with the sizes as constants. It checks none of its arguments."""
    return _kept(cache_folder(layout), partial(_compile_tuned, layout))


@cache
def compiled_general() -> Callable[..., int]:
    """Compile `batched.passes.present`, which serves every size and architecture."""
    return _kept(cache_folder(["batched"]), _compile_general)


def _kept(folder: Path, compile_kernel: Callable[[bool], Callable[..., int]]) -> Callable[..., int]:
    """Compile with the machine code kept in a folder, or else without keeping it."""
    if warning := slowness():
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    with _numba_settings(folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / "lock").open("w") as lock:
                with suppress(OSError):  # some network file systems have no locks
                    fcntl.flock(lock, fcntl.LOCK_EX)  # one job compiles, and the others load
                return compile_kernel(True)
        except Exception:  # a cut file can raise anything, and a real fault is raised again below
            with suppress(OSError):
                for file in folder.rglob("*.nb[ic]*"):
                    file.unlink()
        return compile_kernel(False)

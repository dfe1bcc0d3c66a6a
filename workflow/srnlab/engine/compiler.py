"""Compile the kernel for one layout, and keep the machine code between runs."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import llvmlite.binding
import numba
import platformdirs
from numba import types

from srnlab.engine import kernels
from srnlab.engine.corpus import Steps
from srnlab.engine.layout import Layout, Memory, Rule

_INDICES = types.Array(types.int64, 1, "C")
_MEMORY = types.NamedUniTuple(types.Array(types.float32, 2, "C"), len(Memory._fields), Memory)
_RULE = types.NamedTuple([types.float32] + [types.boolean] * (len(Rule._fields) - 1), Rule)
_STEPS = types.NamedTuple([_INDICES] * 4 + [types.Array(types.boolean, 2, "C")], Steps)


def cache_folder(layout: Layout) -> Path:
    """Name a folder for the machine code of this source text, CPU and layout.

    Numba alone would miss an edit to a function that the kernel calls, and two jobs that compile
    different layouts into one folder can overwrite each other's code.
    """
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    cpu = os.environ.get("NUMBA_CPU_NAME") or llvmlite.binding.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = llvmlite.binding.get_host_cpu_features().flatten()
    digest.update(f"{numba.__version__} {cpu} {features}".encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("srnlab")
    return Path(root) / f"{cpu}-{digest.hexdigest()[:16]}" / f"{layout.hidden}x{layout.outputs}"


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


@cache
def compiled(layout: Layout) -> Callable[..., int]:
    """Compile `kernels.present` with the sizes as constants. It checks none of its arguments."""
    folder = cache_folder(layout)
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        kernel = numba.njit(cache=_can_write(folder), **kernels.JIT_OPTIONS)(kernels.present)
    finally:
        numba.config.CACHE_DIR = usual_folder
    sizes = types.NamedTuple([types.literal(size) for size in layout], Layout)
    return kernel.compile((sizes, _MEMORY, _RULE, _STEPS, _INDICES, types.boolean))

"""The processor that the kernel is compiled for."""

import os
import platform
from functools import cache

import llvmlite.binding


def cpu_name() -> str:
    return os.environ.get("NUMBA_CPU_NAME") or llvmlite.binding.get_host_cpu_name()


@cache
def cpu_features() -> str:
    """List the instruction sets like `+avx2,-fma`, as Numba will use them."""
    default = "" if cpu_name() == "generic" else llvmlite.binding.get_host_cpu_features().flatten()
    return os.environ.get("NUMBA_CPU_FEATURES", default)


def slowness() -> str | None:
    """Give a warning if this processor would crawl."""
    lacks_fma = "-fma" in cpu_features().split(",") or (cpu_name(), cpu_features()) == (
        "generic",
        "",
    )
    if platform.machine() != "x86_64" or not lacks_fma:
        return None
    return (
        "This CPU has no FMA instructions, or a virtual machine or NUMBA_CPU_NAME hides them. "
        "Training gives the same weights, but is hundreds of times slower."
    )

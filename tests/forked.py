"""`python -m MODULE` in a fork of a process that has already imported the slow libraries.

The tests start Snakemake and srnlab some two hundred times, and importing would be most of that.
Tests of signals, installations and clusters start a real interpreter instead.
"""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile

_CONTEXT = multiprocessing.get_context("forkserver")
# srnlab itself is left out, because each test's checkout has its own copy.
_CONTEXT.set_forkserver_preload(
    [
        *("snakemake.cli", "snakemake.workflow", "snakemake.report.html_reporter"),
        *("pandas", "pyarrow.parquet", "scipy.special", "typer", "rich.table", "llvmlite.binding"),
        __name__,
    ]
)


def _main(arguments, cwd, environment, output):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    file = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(file, 1)
    os.dup2(file, 2)
    sys.argv = arguments
    try:
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    finally:
        atexit._run_exitfuncs()  # which multiprocessing would skip


def run_module(arguments, cwd, environment, timeout):
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as output:
        process = _CONTEXT.Process(target=_main, args=(arguments, cwd, environment, output.name))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        return subprocess.CompletedProcess(arguments, process.exitcode, output.read())

"""Import the libraries once, and run each client's `-m MODULE` or `-c CODE` in a fork."""

import atexit
import fcntl
import gc
import hashlib
import marshal
import os
import runpy
import select
import signal
import socket
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

# srnlab itself is left out, because each test's checkout has its own copy.
LIBRARIES = """
    snakemake.cli snakemake.workflow snakemake.report.html_reporter typer rich.table
    pandas pyarrow.parquet pyarrow.dataset pyarrow.pandas_compat scipy.special scipy.cluster
    matplotlib.figure matplotlib.style matplotlib.backends.backend_agg
    matplotlib.backends.backend_pdf fontTools.subset PIL.JpegImagePlugin bs4 jinja2 psutil
    statsmodels.genmod.generalized_linear_model numba
    smart_open platformdirs snakemake.storage snakemake.profiles pydantic.dataclasses conllu
"""
ABOVE_ANY_DESCRIPTOR = 500


@cache
def import_libraries():
    gc.disable()  # a collection would write to every object, and so copy it into each fork
    for name in LIBRARIES.split():
        import_module(name)
    import_module("snakemake.cli").get_argument_parser()  # which imports its plugins
    import_module("pydantic").create_model("Any", names=(list[str], []))  # likewise
    import_module("numba.core.registry").cpu_target.target_context.refresh()
    gc.freeze()


def remember_translations(folder):
    """Translating the rule files into Python is a fifth of a start, so do each text once."""
    workflow = import_module("snakemake.workflow")
    translate = workflow.parse

    def parse(source, of_workflow, linemap, rulecount):
        path = source.get_path_or_uri(secret_free=True)
        kept = folder / f"{hashlib.sha256(Path(path).read_bytes()).hexdigest()}-{rulecount}"
        if not kept.exists():
            code, count = translate(source, of_workflow, linemap, rulecount=rulecount)
            partial = folder / str(os.getpid())
            partial.write_bytes(marshal.dumps((code.split(repr(path)), count, linemap)))
            partial.replace(kept)
        parts, count, lines = marshal.loads(kept.read_bytes())
        linemap.update(lines)
        return repr(path).join(parts), count

    workflow.parse = parse


def take_over(received, descriptors):
    """Give each received file the number that it has in the client."""
    aside = [fcntl.fcntl(file, fcntl.F_DUPFD, ABOVE_ANY_DESCRIPTOR) for file in received]
    for file in received:
        os.close(file)
    for file, descriptor in zip(aside, descriptors, strict=True):
        os.dup2(file, descriptor)
        os.close(file)


def interpret(arguments):
    """Do what Python does with its arguments, and give the exit status."""
    start = next(place for place, word in enumerate(arguments) if word in ("-m", "-c"))
    kind, program, *rest = arguments[start:]
    sys.path[:0] = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    if "-P" not in arguments[:start]:
        sys.path.insert(0, os.getcwd())
    sys.argv = [kind, *rest]
    try:
        if kind == "-m":
            runpy.run_module(program, run_name="__main__", alter_sys=True)
        else:
            exec(program, {"__name__": "__main__"})
    except SystemExit as ending:
        if isinstance(ending.code, int | None):
            return ending.code or 0
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def run(received, python, arguments, descriptors, folder, environment):
    take_over(received, descriptors)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.executable = python  # so that whatever it starts is forked too
    # The server's own streams remember what kind of file they had.
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", 1, closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
    remember_translations(Path(python).parent)
    tempfile.tempdir = None
    import_module("numpy.random").seed()
    gc.set_threshold(100_000)
    gc.enable()
    status = interpret(arguments)
    threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


def supervise(connection):
    """Run one request, report how it ends, and kill it if its client goes first."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    received = socket.recv_fds(connection, 1, 100)[1]
    with connection.makefile("rb") as file:
        request = marshal.load(file)
    child = os.fork()
    if child == 0:
        connection.close()
        run(received, *request)
    for file in received:
        os.close(file)

    def kill_when_closed():
        with suppress(OSError):
            connection.recv(1)
            os.kill(child, signal.SIGKILL)

    threading.Thread(target=kill_when_closed, daemon=True).start()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    connection.send(bytes([status % 256]))


def serve(listener):
    """Serve until standard input is closed, which happens when pytest ends in any way."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        import_libraries()  # only now, since many runs of a few tests start nothing
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                try:
                    listener.close()
                    supervise(connection)
                finally:
                    os._exit(0)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        serve(socket.socket(fileno=int(sys.argv[1])))

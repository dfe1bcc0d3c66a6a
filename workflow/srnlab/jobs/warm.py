"""A process that imports each library once, and forks a copy of itself for each local job.

Importing pandas and matplotlib takes longer than most jobs' own work. Snakemake still starts every
job and waits for it, but what it starts only hands the job over. srnlab's own modules are imported
after the fork, so every job sees the source as it is on disk. Cluster jobs do not come here.
"""

import gc
import json
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, NamedTuple

VARIABLE = "SRNLAB_WARM_OFFER"  # holds the `Offer`, as JSON
_IMPORTED_ON_FIRST_USE = {
    "pandas": ["pyarrow.parquet", "pyarrow.dataset", "pyarrow.pandas_compat"],
    "matplotlib": ["matplotlib.style", "PIL.JpegImagePlugin"],
    "numba": ["numba.cpython.charseq", "numba.np.arraymath", "numba.typed.typeddict"],
    "pydantic": ["pydantic.plugin._loader", "pydantic._internal._validators"],
}


class Offer(NamedTuple):
    """Where the warm process listens, and what a job that is forked from it would get."""

    address: str
    folder: str
    temporary_folder: str
    benchmarked: list[str]  # rules whose use of time and memory Snakemake measures

    def suits(self, rule: str) -> bool:
        """Snakemake gives a job its `shadow`, `tmpdir` and `threads` in ways that a fork lacks."""
        return (
            os.getcwd() == self.folder
            and os.environ.get("TMPDIR", self.temporary_folder) == self.temporary_folder
            and os.environ.get("OMP_NUM_THREADS", "1") == "1"
            and rule not in self.benchmarked
        )


def hand_over(rule: str, recipe: str, job: str) -> int | None:
    """Have a job run with this process's output. Give its status, or None if it never began."""
    offer = Offer(*json.loads(os.environ[VARIABLE])) if VARIABLE in os.environ else None
    if offer is None or not offer.suits(rule):
        return None
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(offer.address)
            socket.send_fds(connection, [b"!"], [sys.stdout.fileno(), sys.stderr.fileno()])
            connection.sendall(json.dumps([recipe, job]).encode() + b"\n")
            if not connection.recv(1):
                return None
        except OSError:
            return None
        try:
            return connection.recv(1)[0]
        except (OSError, IndexError, KeyboardInterrupt):
            print("Error: the job was killed, by you or for lack of memory.", file=sys.stderr)
            return 1


def _stop_when_closed(connection: socket.socket) -> None:
    """End the job if the process that handed it over has been killed."""
    with suppress(OSError):
        connection.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)


def _work(connection: socket.socket, outputs: list[int], recipe: str, job: str) -> None:
    connection.send(b"!")  # the job has begun
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for stream, theirs in zip((sys.stdout, sys.stderr), outputs, strict=True):
        os.dup2(theirs, stream.fileno())
    threading.Thread(target=_stop_when_closed, args=[connection], daemon=True).start()
    from srnlab.jobs.running import run_job

    try:
        status = run_job(recipe, job)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.stdout.flush()
    with suppress(OSError):
        connection.send(bytes([status]))


def _load(names: list[str]) -> None:
    """Import modules, and the names in them: some libraries load a part only when it is named."""
    for name in names:
        with suppress(Exception):  # the job will meet it again, and has a log
            resolve_name(name)
            for later in _IMPORTED_ON_FIRST_USE.get(name, ()):
                import_module(later)


def serve(listener: socket.socket, ahead: list[str]) -> None:
    """Take jobs until standard input is closed, which happens when Snakemake ends in any way.

    While no job waits, the libraries that later jobs will need are loaded `ahead`.
    """
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # ended jobs then need no waiting for
    gc.disable()  # a collection would write to every object, and so copy it into each fork
    sources: list[Any] = [listener, sys.stdin]
    while sys.stdin not in (ready := select.select(sources, [], [], 0.5 if ahead else None)[0]):
        while not ready and ahead:
            _load([ahead.pop()])
            ready = select.select(sources, [], [], 0)[0]
        if listener not in ready:
            continue
        connection = listener.accept()[0]
        outputs = socket.recv_fds(connection, 1, 2)[1]
        with connection, connection.makefile("rb") as request:
            if (line := request.readline()).endswith(b"\n"):
                recipe, job = json.loads(line)
                _load(json.loads(job)["libraries"])
                gc.freeze()
                if os.fork() == 0:
                    listener.close()
                    gc.enable()
                    _work(connection, outputs, recipe, job)
                    os._exit(0)  # freeing the libraries' objects would first copy them all
        for output in outputs:
            os.close(output)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])

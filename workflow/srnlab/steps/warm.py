"""A process that imports each library once, and forks a copy of itself for each local job.

Importing pandas and matplotlib takes longer than most jobs' own work. Snakemake still starts every
job and waits for it, but what it starts only hands the job over. srnlab's own steps are imported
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
from typing import Any

ADDRESS = "SRNLAB_WARM_ADDRESS"  # the environment variable that names the socket


def hand_over(address: str, step: str, job: str) -> int:
    """Have a job run with this process's output, and give its exit status."""
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(address)
            socket.send_fds(connection, [b"!"], [sys.stdout.fileno(), sys.stderr.fileno()])
            connection.sendall(json.dumps([step, job]).encode() + b"\n")
            return connection.recv(1)[0]
        except (OSError, IndexError, KeyboardInterrupt):
            print("Error: the job was stopped, by you or for lack of memory.", file=sys.stderr)
            return 1


def _stop_when_closed(connection: socket.socket) -> None:
    """End the job if the process that handed it over has been killed."""
    with suppress(OSError):
        connection.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)


def _work(connection: socket.socket, outputs: list[int], step: str, job: str) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for own, theirs in zip((sys.stdout, sys.stderr), outputs, strict=True):
        os.dup2(theirs, own.fileno())
    threading.Thread(target=_stop_when_closed, args=[connection], daemon=True).start()
    from srnlab.steps.job import run_job

    try:
        status = run_job(step, job)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.stdout.flush()
    with suppress(OSError):
        connection.send(bytes([status]))


def _load(libraries: list[str]) -> None:
    for library in libraries:
        with suppress(Exception):  # the job will meet it again, and has a log
            import_module(library)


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
                step, job = json.loads(line)
                _load(json.loads(job)["libraries"])
                gc.freeze()
                if os.fork() == 0:
                    listener.close()
                    gc.enable()
                    return _work(connection, outputs, step, job)
        for output in outputs:
            os.close(output)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])

"""A stand-in for `python` that has already imported the slow libraries.

The tests start Snakemake, srnlab and users' code some hundreds of times, and importing would be
much of that. So `client.py` hands each command to `server.py`, which runs it in a fork of itself.
Tests of imports, signals and installations start a real interpreter instead, as does the build
that most tests read.
"""

import os
import shlex
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

_VARIABLE = "SRNLAB_TEST_PYTHON"
_HERE = Path(__file__).parent
# Where the run has a warm process, a job's command only hands it over, and imports next to nothing.
_PYTHON = """#!/bin/sh
case "${{SRNLAB_WARM_OFFER:+warm}} $*" in warm*"-m srnlab.jobs "*) exec {python} "$@";; esac
exec {python} -I -S {client} "$0" "$@"
"""
_SRNLAB = '#!/bin/sh\nexec "${0%/*}/python" -P -m srnlab "$@"\n'


def forked_python():
    """Give the stand-in's path. The command `srnlab` lies beside it."""
    return os.environ.get(_VARIABLE, sys.executable)


@contextmanager
def serving():
    """Offer the stand-in to this process, and to the workers that it starts."""
    if sys.platform != "linux" or _VARIABLE in os.environ:  # macOS's libraries survive no fork
        yield
        return
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        python = Path(folder, "python")
        client = shlex.quote(str(_HERE / "client.py"))
        python.write_text(_PYTHON.format(python=shlex.quote(sys.executable), client=client))
        python.with_name("srnlab").write_text(_SRNLAB)
        for script in Path(folder).iterdir():
            script.chmod(0o700)
        listener.bind(f"{python}.socket")
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, "-P", _HERE / "server.py", str(listener.fileno())]
        # As the workflow sets them for its jobs. They only count when a process starts.
        environment = os.environ | {"MPLBACKEND": "agg", "MALLOC_TOP_PAD_": "32000000"}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], env=environment
        ):
            listener.close()  # so that a server which has died refuses, and no client waits
            os.environ[_VARIABLE] = str(python)
            yield

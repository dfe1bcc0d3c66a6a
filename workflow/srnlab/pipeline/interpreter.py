"""How a job's Python is started: the command, and the warm process that spares its imports."""

import atexit
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress

from srnlab.jobs import warm
from srnlab.paths import IS_CHECKOUT, PACKAGE

_VARIABLES = {
    "MPLBACKEND": "agg",  # a notebook's own may not be installed here
    "PYDANTIC_DISABLE_PLUGINS": "1",  # or each job searches all packages for some
    "MALLOC_TOP_PAD_": "32000000",  # or glibc returns and fetches memory for every large array
}
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


_OFF_SWITCH = "SRNLAB_NO_WARM_PROCESS"


def python_command() -> str:
    """Give the shell words that run this interpreter with the Snakefile's copy of srnlab."""
    words = [f"{name}={value}" for name, value in _VARIABLES.items()]
    if IS_CHECKOUT:
        checkout = shlex.quote(str(PACKAGE.parent))
        words.append(f'PYTHONPATH={checkout}"${{PYTHONPATH:+:$PYTHONPATH}}"')
    return " ".join([*words, shlex.quote(sys.executable)])


def start_warm_process(libraries: Iterable[str], benchmarked: Iterable[str]) -> None:
    """Let this run's jobs share their imports. Where that cannot be done, each does its own."""
    # On macOS, system libraries do not survive a fork.
    if sys.platform != "linux" or os.environ.get(_OFF_SWITCH):
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX) as listener:
        folder = tempfile.mkdtemp(prefix="srnlab-")  # which only its owner can enter
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        listener.bind(address := os.path.join(folder, "jobs"))
        listener.listen(socket.SOMAXCONN)
        arguments = shlex.join([str(listener.fileno()), *sorted(libraries)])
        process = subprocess.Popen(
            f"exec env {python_command()} -P -m {warm.__name__} {arguments}",
            shell=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[listener.fileno()],
            env=os.environ | _ONE_THREAD,
        )
        atexit.register(process.communicate)
        offer = warm.Offer(address, os.getcwd(), tempfile.gettempdir(), sorted(benchmarked))
        os.environ[warm.VARIABLE] = json.dumps(offer)

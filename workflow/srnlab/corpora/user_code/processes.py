"""Running a user's code in a fresh Python process, of which each folder has its own.

So two files of the same name stay apart, and whatever the code does to its process, such as
setting up logging, leaves srnlab as it was.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, TypeVar

import psutil

from srnlab.config.calls import Call
from srnlab.corpora.user_code import worker
from srnlab.corpora.user_code.importing import FOLDER, imported_files
from srnlab.corpora.user_code.mistakes import CodeError
from srnlab.errors import InputError
from srnlab.jobs.description import DEBUGGING
from srnlab.paths import IS_CHECKOUT, PACKAGE

T = TypeVar("T")

_SECONDS_TO_END = 5


def _environment(folder: Path) -> dict[str, str]:
    variables = {**os.environ, FOLDER: str(folder), "MPLBACKEND": "agg"}
    if IS_CHECKOUT:
        search_path = [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    if DEBUGGING not in os.environ:
        variables["PYTHONBREAKPOINT"] = "0"  # there is no terminal to stop in
    return variables


class _UserProcess:
    def __init__(self, folder: Path) -> None:
        self._connection, theirs = Pipe()
        is_debugged = DEBUGGING in os.environ
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", worker.__name__, str(theirs.fileno())],
                stdin=None if is_debugged else subprocess.DEVNULL,
                stdout=None if is_debugged else 2,  # standard output may hold a table, or a graph
                pass_fds=[theirs.fileno()],
                env=_environment(folder),
            )

    def answer(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        with suppress(EOFError, ConnectionError):
            self._connection.send((Path.cwd(), function, arguments))
            # A worker that the user's code has forked holds the pipe open after a crash.
            while self._process.poll() is None:
                if self._connection.poll(0.2):
                    return self._connection.recv()
        raise ChildProcessError(self._process.wait())

    def end(self, seconds: float) -> None:
        """Give it time to end as a script does, and then kill it with all that it has started."""
        self._connection.close()
        try:
            self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            for child in psutil.Process(self._process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            self._process.kill()
            self._process.wait()


_running: dict[Path, _UserProcess] = {}


def folder_of(call: Call) -> Path:
    return Path(call.file).resolve().parent


def in_user_process(function: Callable[..., T], call: Call, *more: Any) -> T:
    """Give what `function(call, *more)` returns in the process of the call's folder."""
    if not Path(call.file).is_file():
        raise CodeError(f"{call.file}: there is no such file beside the config, or here")
    folder = folder_of(call)
    if folder not in _running:
        _running[folder] = _UserProcess(folder)
    try:
        answer = _running[folder].answer(function, (call, *more))
    except BaseException as error:
        _running.pop(folder).end(seconds=0)
        if not isinstance(error, ChildProcessError):
            raise
        raise CodeError(
            f"{call.file}: Python ended with status {error} while {call.function} ran. It may "
            "have crashed in a library, or run out of memory."
        ) from None
    if isinstance(answer, InputError):
        raise answer
    return answer


def users_imported_files() -> set[str]:
    return {file for process in _running.values() for file in process.answer(imported_files, ())}


@atexit.register
def end_user_processes() -> None:
    while _running:
        _running.popitem()[1].end(_SECONDS_TO_END)

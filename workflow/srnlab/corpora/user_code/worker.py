"""The process in which one folder's user code runs. `processes.py` starts it, and sends it work."""

import os
import sys
import traceback
from bdb import BdbQuit
from contextlib import chdir, suppress
from multiprocessing.connection import Connection

from srnlab.corpora.user_code.importing import import_as_a_script
from srnlab.errors import InputError
from srnlab.jobs.description import DEBUGGING


def serve(connection: Connection) -> None:
    """Call each function that arrives, and answer with its result or its mistake."""
    while True:
        folder, function, arguments = connection.recv()
        try:
            with chdir(folder):
                answer = function(*arguments)
        except InputError as error:
            if isinstance(error.__cause__, BdbQuit):
                error = InputError("you left the debugger, so the job did not finish.")
            elif DEBUGGING in os.environ and error.__cause__:
                traceback.print_exception(error.__cause__)
            answer = error
        connection.send(answer)


# multiprocessing runs this file under the second name, in the workers that the user's code starts.
if __name__ in ("__main__", "__mp_main__"):
    import_as_a_script()
if __name__ == "__main__":
    descriptor = int(sys.argv[1])
    os.set_inheritable(descriptor, False)
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):  # srnlab has gone, or will
        serve(Connection(descriptor))

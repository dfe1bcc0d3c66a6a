"""A Snakemake logger that shows a progress bar in place of the lines about each job.

`srnlab run` chooses it in a terminal. Errors and failed jobs' logs are printed, without the
jobs' long commands.
"""

import logging
import re
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

_ROUTINE = {
    LogEvent.JOB_INFO,
    LogEvent.JOB_STARTED,
    LogEvent.JOB_FINISHED,
    LogEvent.GROUP_INFO,
    LogEvent.RESOURCES_INFO,
}
_NOISE = re.compile(r"^Select jobs|CalledProcessError.*\n.* -m srnlab\.jobs ")


class LogHandler(LogHandlerBase):
    """The handler that Snakemake gives its log records to. It keeps Snakemake's own formatting."""

    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        # Snakemake imports every plugin at each start, also when it is not chosen.
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
        self._bar: Any = Progress(*columns, console=Console(stderr=True), transient=True)
        self._task = self._bar.add_task("Jobs", total=None)

    def emit(self, record: logging.LogRecord) -> None:
        event = getattr(record, "event", None)
        if event == LogEvent.JOB_STARTED:
            self._bar.start()
        elif event == LogEvent.PROGRESS:
            done, total = vars(record)["done"], vars(record)["total"]
            self._bar.update(self._task, completed=done, total=total, refresh=True)
            if done == total:
                self._bar.stop()
        elif event not in _ROUTINE and not _NOISE.search(record.getMessage()):
            record.shellcmd = None
            text = self.format(record)
            self._bar.console.print(text, markup=False, highlight=False, soft_wrap=True)

    def close(self) -> None:
        self._bar.stop()
        super().close()

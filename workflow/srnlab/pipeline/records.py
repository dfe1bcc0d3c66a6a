"""Making sure that Snakemake's records, and the files' dates, describe the cache at hand.

Snakemake notices changed settings by comparing them with its records in `.snakemake/`, and changed
inputs by their dates. When either can be wrong, a *sentinel* file gets new content. The first rules
read it and every analysis has it among its params, so Snakemake reruns them all once.
"""

import atexit
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from srnlab.files import digest
from srnlab.store.checksums import Checksums
from srnlab.store.last_run import LAST_RUN, LastRun

_UNDATED_FOLDERS = {"checksums", "logs", "published", "receipts"}
_FAR_FUTURE = 2**32
_DATE_TOLERANCE = 2.0  # seconds; archives round dates to this
_BACKDATING = 60.0  # seconds; so that a new date is beyond the tolerance, however soon it is given


class Records:
    """The sentinel of one cache, and the token by which that cache is recognised."""

    def __init__(self, data: Path) -> None:
        self._data = data
        # Both lie among Snakemake's records, so that they are lost together with those.
        stem = Path(".snakemake/metadata", f"srnlab-{digest(data.as_posix())[:8]}")
        self.sentinel, self._token = stem.with_suffix(".sentinel"), stem.with_suffix(".token")

    def can_be_trusted(self) -> bool:
        if not (self.sentinel.exists() and self._token.exists()):
            return False
        return self._token.read_text("utf-8") == self._mark(LastRun.read(self._data))

    def checked_sentinel(self) -> Path:
        """Renew the sentinel unless the records belong to this cache and its dates can be used."""
        is_trusted = self.can_be_trusted()
        self.sentinel.parent.mkdir(parents=True, exist_ok=True)
        self._bring_dates_to_the_present()  # first, so that a new sentinel is the newest file
        if not is_trusted:
            self.sentinel.write_text(uuid.uuid4().hex, "utf-8")
            self._token.write_text(self._mark(LastRun.read(self._data)), "utf-8")
        return self.sentinel

    def sentinel_for_dry_run(self) -> Path:
        """Give what `checked_sentinel` would, but change nothing in the working folder."""
        if self.can_be_trusted():
            return self.sentinel
        folder = tempfile.mkdtemp(prefix="srnlab-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        stand_in = Path(folder, self.sentinel.name)
        stand_in.write_text(uuid.uuid4().hex, "utf-8")
        os.utime(stand_in, (_FAR_FUTURE, _FAR_FUTURE))  # newer than any misdated result
        return stand_in

    def _mark(self, last: LastRun) -> str:
        """Identify the cache. Unless all of it is current, only its dates say what is stale."""
        note = self._data / LAST_RUN
        if last.all_current or not note.exists():
            return last.token
        date = note.stat().st_mtime
        redated = abs(date - last.date) > _DATE_TOLERANCE
        return f"{last.token} redated {date}" if redated else last.token

    def _dated_files(self) -> list[Path]:
        """List the files whose dates Snakemake compares."""
        files = [self.sentinel] if self.sentinel.exists() else []
        for top in (self._data, self._data.parent / "figures"):
            for folder, subfolders, names in os.walk(top):
                if Path(folder) == self._data:
                    subfolders[:] = set(subfolders) - _UNDATED_FOLDERS
                files += [Path(folder, name) for name in names]
        return files

    def _bring_dates_to_the_present(self) -> None:
        """Snakemake fails a job whose input is dated in the future. The files keep their order."""
        self._token.touch()
        now = self._token.stat().st_mtime_ns  # by the file system's clock, which dates the outputs
        dates = {file: file.lstat().st_mtime_ns for file in self._dated_files()}
        latest_first = sorted({date for date in dates.values() if date >= now}, reverse=True)
        mended = {date: now - 1000 * rank for rank, date in enumerate(latest_first, 1)}
        for file, date in dates.items():
            if date in mended:
                os.utime(file, ns=(mended[date], mended[date]), follow_symlinks=False)

    def begin(self, files: list[str], overrides: list[str], token: str) -> None:
        """Write a new token to both folders, so that an earlier copy of the cache is told apart."""
        project = os.path.relpath(self._data.parent.resolve(), self._data.resolve())
        run = LastRun(files, overrides, project, token, time.time() - _BACKDATING)
        run.write(self._data)
        self._token.write_text(run.token, "utf-8")

    def finish(self, outputs: Collection[str]) -> None:
        """Note whether a whole build, which has these outputs, covered every cached result."""
        checksums = Checksums.beside(self._data)
        # Networks are stored under their fingerprint, so those left aside cannot go stale.
        results = [checksums.path_of(n) for n in checksums.names() if not n.endswith(".npz")]
        if not any(path.exists() and str(path) not in outputs for path in results):
            replace(LastRun.read(self._data), all_current=True).write(self._data)

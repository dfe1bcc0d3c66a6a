"""One run of the workflow: its checked config, its sources, and what happens at its ends."""

import glob
import os
import sys
import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from pydantic_core import to_jsonable_python
from snakemake.io import local

from srnlab.config.loading import Config, check_config, merge_layers
from srnlab.engine.cpu import slowness
from srnlab.errors import InputError
from srnlab.files import digest, read_json, write_json
from srnlab.jobs import warm
from srnlab.jobs.blocks import FURTHER_SETS, seed_blocks
from srnlab.jobs.description import Job, Labels
from srnlab.jobs.running import SNAKEMAKE_PID
from srnlab.paths import ROOT, SNAKEFILE
from srnlab.pipeline.command import AS_THE_LAST_RUN, config_files, run_arguments
from srnlab.pipeline.internals import Snakemake, recorded_as
from srnlab.pipeline.interpreter import start_warm_process
from srnlab.pipeline.overwriting import refuse_to_overwrite
from srnlab.pipeline.params import Calls
from srnlab.pipeline.records import Records
from srnlab.pipeline.targets import DEFAULT, Targets
from srnlab.pipeline.user_files import check_user_file, files_named_by, nearby
from srnlab.report.closing import closing_words, job_errors
from srnlab.store.last_run import RUN_TOKEN, LastRun, require_current_run

_SCRATCH = Path(".snakemake/srnlab")
_TOKEN = uuid.uuid4().hex  # of this Snakemake's run, which several modules of a workflow share
_STARTED = time.time()


def stop(problem: object) -> NoReturn:
    """End the run with a message. Snakemake would wrap an exception in a traceback."""
    print(f"Error: {problem}", file=sys.stderr, flush=True)
    raise SystemExit(1)


class Pipeline:
    """What the rules share. `module_config` counts when another workflow uses this as a module."""

    def __init__(self, workflow: Any, module_config: Mapping[str, Any]) -> None:
        self._snakemake = snakemake = Snakemake(workflow)
        self.data, self.is_module = snakemake.data, snakemake.is_module
        self._records = Records(self.data)
        self.targets = Targets(lambda: snakemake.requested_targets)
        self.calls = Calls(self.data, lambda: self._sentinel_text)
        self._files: list[str] = []
        self._overrides: list[Any] = [module_config]
        if not snakemake.is_module:
            # Snakemake's own `config` has already lost duplicate keys and leading zeros.
            self._files = list(map(nearby, snakemake.config_files))
            self._overrides = snakemake.config_arguments
        os.environ[SNAKEMAKE_PID] = str(os.getpid())
        os.environ.pop(warm.VARIABLE, None)
        if snakemake.is_main_process:
            self._refuse_flags()
            os.environ[RUN_TOKEN] = _TOKEN
            snakemake.pass_to_jobs(RUN_TOKEN)
        self._for_jobs: dict[str, Any] = {}
        try:
            self.config = self._load_config()
        except (InputError, OSError) as error:
            stop(error)
        if snakemake.is_main_process:
            for name in self.config.corpora.built:
                for note in self.config.corpora.notes(name):
                    print(f"Warning: {note}", file=sys.stderr)
        self.config_files = config_files(self._files, self._overrides)
        self.arguments = None if self.is_module else run_arguments(self._files, self._overrides)
        self._unchecked_files = sorted({*self.config_files, *files_named_by(self.config)})
        self.seeds = self.config.general.seeds
        self.report = f"figures/{self.config.general.report}.html"
        self.blocks = seed_blocks(self.seeds, self.config.general.block_size)

    @cached_property
    def stability_blocks(self) -> list[str]:
        """The blocks that cover the default seeds and the further sets."""
        return seed_blocks((FURTHER_SETS + 1) * self.seeds, self.config.general.block_size)

    @property
    def _frozen_config(self) -> Path:
        return _SCRATCH / f"config-{digest(self.data.as_posix())[:8]}.json"

    def _load_config(self) -> Config:
        """A cluster job reads the Snakefile again. It takes the config that the run began with."""
        if self._snakemake.is_main_process:
            merged = merge_layers(self._files, self._overrides)
            self._for_jobs = {"merged": merged, "summaries": {}}
        else:
            require_current_run(self.data)
            self._for_jobs = read_json(self._frozen_config)
        return check_config(**self._for_jobs)

    def planned(self, name: str, find: Callable[[], Any]) -> Any:
        """Find something out once, in the main process. Cluster jobs get it with the config."""
        summaries = self._for_jobs["summaries"]
        if name not in summaries:
            try:
                summaries[name] = find()
            except (InputError, OSError) as error:
                stop(error)
        return summaries[name]

    def _refuse_flags(self) -> None:
        if refused := next(self._snakemake.refused_flags(), None):
            flag_name, reason = refused
            stop(f"srnlab cannot run with {flag_name}: {reason}.")

    def _check_user_files(self) -> None:
        """Check each once. That has to wait until Snakemake knows all the rules."""
        while self._unchecked_files:
            try:
                check_user_file(Path(self._unchecked_files.pop()), self._snakemake)
            except InputError as error:
                stop(error)

    @cached_property
    def _sentinel(self) -> Path:
        """Check the flags, files and records, when Snakemake plans the first of srnlab's jobs."""
        if not self._snakemake.is_main_process:
            # Should this job's run be replaced, the files of these names are the later run's.
            self._snakemake.keep_outputs_on_failure()
            return self._records.sentinel
        self._refuse_flags()
        self._check_user_files()
        try:
            if not self._snakemake.runs_jobs:
                return self._records.sentinel_for_dry_run()
            sentinel = self._records.checked_sentinel()
        except (InputError, OSError) as error:
            stop(error)
        self._snakemake.before_jobs(self._before_jobs)
        return sentinel

    def _before_jobs(self) -> None:
        jobs = self._snakemake.jobs(described=True)
        folders = [self.data]
        # Other figures are left out, or deleting the cache would make each of them a stranger's.
        if self.config.article:
            folders.append(self.data.parent / "figures" / self.config.general.report)
        try:
            refuse_to_overwrite(jobs, self.data, folders)
            if self.is_module:
                self._begin()
        except (InputError, OSError) as error:
            stop(error)

    def records(self, wildcards: Any) -> str:
        """Give the input that reruns the analyses when Snakemake's records cannot be trusted."""
        return local(str(self._sentinel))

    @cached_property
    def _sentinel_text(self) -> str:
        return self._sentinel.read_text("utf-8")

    def this_run(self, wildcards: Any) -> list[str]:
        """Give an input that is new in every run, unless the config has `depends_on`."""
        if self.config.general.depends_on is not None or not self._snakemake.is_main_process:
            return []
        token = _SCRATCH / "this-run"
        if not self._snakemake.runs_jobs:
            label = str(token) if AS_THE_LAST_RUN in os.environ else _TOKEN
            return [recorded_as(str(SNAKEFILE), label)]
        if not (token.exists() and token.read_text("utf-8") == _TOKEN):
            token.parent.mkdir(parents=True, exist_ok=True)
            token.write_text(_TOKEN, "utf-8")
        return [local(str(token))]

    def no_longer_built(self, patterns: Iterable[str]) -> list[str]:
        """Give a pattern for each file that matches, although nothing asks for it any more."""
        project = self.data.parent
        found = [path for pattern in patterns for path in project.glob(pattern)]
        if not found:
            return []
        wanted = {*map(str, self.targets[DEFAULT].files)}
        wanted.update(file for job in self._snakemake.jobs() for file in job.outputs)
        names = {str(path): path.relative_to(project).as_posix() for path in found}
        return [
            glob.escape(name) for path, name in names.items() if wanted.isdisjoint([path, name])
        ]

    def source(self, path: str | Path, label: str | None = None) -> str:
        """Give a user's or a shipped file as an input that counts by its content alone.

        Snakemake records it under `label`, so that neither its date nor its place reruns anything.
        The rule must put a hash of the content among its params. A user's file has a `label`, and
        is given by an input function, which runs once all the rules are known.
        """
        path = Path(path).absolute()
        if label is None:
            label = path.relative_to(ROOT).as_posix()
        else:
            self._check_user_files()  # before Snakemake meets their names
            # A parent workflow's rule may change the file after it was read for the plan. Its
            # date must then count, so that our job runs and finds the difference.
            for name in (nearby(path), str(path)):
                if self._snakemake.is_written(name):
                    return local(name)
        if path.lstat().st_mtime > time.time():
            # Snakemake would fail the job for clock skew. A link has a date of its own.
            link = _SCRATCH / "links" / digest(str(path))[:16] / path.name
            if not link.is_symlink():
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(path)
            path = link
        return recorded_as(nearby(path), label)

    def labels(self, origin: str = "") -> Labels:
        return Labels(origin=origin, titles=self.config.general.figure_titles)

    def rule_graph(self) -> list[tuple[str, list[str]]]:
        """List each rule of this run with the rules that it reads, up to the manifest."""
        graph: dict[str, set[str]] = {}
        for job in self._snakemake.jobs():
            graph.setdefault(job.rule, set()).update(job.reads)
        manifest = next(name for name in graph if name.endswith("manifest"))
        return [(name, sorted(graph[name])) for name in sorted(graph[manifest])]

    def _begin(self) -> None:
        write_json(self._frozen_config, to_jsonable_python(self._for_jobs))
        arguments = [each for each in self._overrides if isinstance(each, str)]
        self._records.begin(self._files, arguments, _TOKEN)

    def start(self) -> None:
        """Get ready for local or for cluster jobs, and note the run's config."""
        if self._snakemake.runs_locally:
            jobs = self._snakemake.jobs(described=True)
            waiting = [Job.model_validate_json(job.description) for job in jobs if job.description]
            libraries = {name for job in waiting for name in job.libraries}
            start_warm_process(libraries, {job.rule for job in jobs if job.is_benchmarked})
            if warning := slowness():
                print(f"Warning: {warning}", file=sys.stderr)
        else:
            for path in (sys.executable, str(ROOT), os.getcwd()):
                if any(character in path for character in " '\"$`"):
                    stop(
                        f"Snakemake's cluster executors cannot use a path with a space or a quote: "
                        f"{path}. Move the environment and the project to a plain path."
                    )
        self._begin()

    def finish(self) -> None:
        """Print the scorecard, if this run built it or found it up to date."""
        outputs = {file for job in self._snakemake.jobs() for file in job.outputs}
        if self.report in outputs:
            self._records.finish(outputs)
        print(closing_words(outputs, self.report), file=sys.stderr)

    def fail(self) -> None:
        """End with the failed jobs' own messages, which Snakemake's long output buries."""
        if (last := LastRun.read(self.data)).token == _TOKEN:
            with suppress(OSError):  # a full disk may be why the run failed
                replace(last, has_failed=True).write(self.data)
        for error in job_errors(self.data / "logs", since=_STARTED):
            print(error, file=sys.stderr)

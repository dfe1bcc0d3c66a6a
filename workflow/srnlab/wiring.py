"""Joins the plan to Snakemake's rules. Only the Snakefile uses this module."""

import json
import math
import os
import shlex
import sys
import uuid
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.io import ancient, apply_wildcards

from srnlab.build import Build, plan_build
from srnlab.config import load_config
from srnlab.errors import InputError, unknown
from srnlab.jobs.plan import Job, job_key
from srnlab.jobs.receipts import LAST_RUN, current_receipt, damaged_files
from srnlab.paths import PACKAGE, ROOT
from srnlab.store.files import write_json

# An input of every job. Snakemake takes it for newer than a job's outputs exactly when they
# lack a receipt with today's fingerprint, whichever target was asked for.
_MARKER = Path(".snakemake/settings-or-code-changed")
_BASE_MEGABYTES, _BASE_MINUTES = 1000, 5  # starting Python, importing and compiling


class Wiring:
    """Checks the config and the cache, then answers the rules' questions about their jobs."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._files = [str(path) for path in workflow.overwrite_configfiles or ()]
        self._overrides = list(workflow.config_settings.config_args or ())
        try:
            # Snakemake's own `config` has already lost duplicate keys and leading zeros.
            self._config = load_config(self._files, self._overrides)
            if workflow.is_main_process:
                _refuse_damage(plan_build(self._config))
                _MARKER.parent.mkdir(exist_ok=True)
                _MARKER.write_text(uuid.uuid4().hex)  # Snakemake also compares checksums
        except (InputError, OSError) as error:
            _stop(error)

    @cached_property
    def _build(self) -> Build:
        """The targets are only known once the Snakefile has been read."""
        return plan_build(self._config, self._workflow.dag_settings.targets)

    @cached_property
    def _jobs(self) -> dict[str, Job]:
        return self._build.jobs()

    def _job(self, rule: str, wildcards: Any) -> Job:
        key = job_key(rule, dict(wildcards.items()))
        if key not in self._jobs:
            known = (other for other, job in self._jobs.items() if job.rule == rule)
            raise WorkflowError(
                f"The config does not ask for this file: {unknown('job', key, known)}"
            )
        return self._jobs[key]

    def _outputs(self, jobs: Iterable[Job]) -> list[str]:
        rule = self._workflow.get_rule
        return [
            apply_wildcards(file, job.wildcards) for job in jobs for file in rule(job.rule).output
        ]

    def needs(self, rule: str) -> Callable[[Any], list[str]]:
        """A rule's inputs: all that the jobs before it write, and the files that it reads."""

        def inputs(wildcards: Any) -> list[str]:
            job = self._job(rule, wildcards)
            made = self._outputs(job.after)
            is_stale = self._workflow.is_main_process and not current_receipt(job)
            if is_stale:
                _date_before_marker([*made, *self._outputs([job])])
            if rule.endswith("train"):  # its path already stands for the corpus
                made = [ancient(file) for file in made]
            marker = str(_MARKER) if is_stale else ancient(str(_MARKER))
            return [marker, *made, *(ancient(str(file)) for file in job.files)]

        return inputs

    def spec(self, rule: str) -> Callable[[Any], str]:
        return lambda wildcards: json.dumps(self._job(rule, wildcards).spec(), sort_keys=True)

    def memory(self, wildcards: Any, attempt: int, rulename: str) -> int:
        return attempt * math.ceil(_BASE_MEGABYTES + self._job(rulename, wildcards).megabytes)

    def minutes(self, wildcards: Any, attempt: int, rulename: str) -> int:
        return attempt * math.ceil(_BASE_MINUTES + 2 * self._job(rulename, wildcards).seconds / 60)

    def everything_for(self, target: str) -> Callable[[Any], list[str]]:
        """Intermediates too, or Snakemake would not rebuild one that has been deleted."""

        def inputs(_: Any) -> list[str]:
            if target not in self._build.targets:
                _stop(f"the target {target} needs a reading with the paper's own corpus")
            return self._outputs(self._build.jobs(target).values())

        return inputs

    def current_outputs(self) -> set[str]:
        return set(self._outputs(filter(current_receipt, self._build.jobs("all").values())))

    @property
    def command(self) -> str:
        """The shell command of every rule. It runs the same copy of srnlab as the Snakefile."""
        python = shlex.quote(sys.executable)
        if ROOT != PACKAGE / "bundle":
            python = f"PYTHONPATH={shlex.quote(str(PACKAGE.parent))} {python}"
        python = python.replace("{", "{{").replace("}", "}}")
        arguments = "{params.job:q} --outputs {output:q} --inputs {input:q}"
        return f"{python} -P -m srnlab.jobs {arguments} > {{log:q}} 2>&1"

    def start(self) -> None:
        """Refuse what a cluster cannot run, and note the config for `srnlab status`."""
        if not self._workflow.local_exec:
            for path in (sys.executable, str(ROOT), os.getcwd()):
                if any(character in path for character in " '\"$`"):
                    _stop(
                        f"Snakemake's cluster executors cannot use a path with a space or a quote: "
                        f"{path}. Move the environment and the project to a plain path."
                    )
        here = Path.cwd()
        files = [
            str(p.relative_to(here) if (p := Path(f)).is_relative_to(here) else p)
            for f in self._files
        ]
        write_json(Path("data") / LAST_RUN, {"files": files, "overrides": self._overrides})


def _date_before_marker(files: Iterable[str]) -> None:
    """Files from a machine whose clock is ahead would pass for newer than anything made here."""
    marked = _MARKER.stat().st_mtime
    for file in map(Path, files):
        if file.exists() and file.stat().st_mtime >= marked:
            os.utime(file, (marked - 1, marked - 1))


def _refuse_damage(build: Build) -> None:
    cached = build.jobs(*(name for name in build.targets if name != "results"))
    if damaged := [problem for job in cached.values() for problem in damaged_files(job)]:
        advice = "Delete or move each such file and run the same command again to rebuild it."
        raise InputError("\n".join([*damaged, advice]))


def _stop(problem: object) -> None:
    """Snakemake would wrap an exception in a traceback."""
    print(f"Error: {problem}", file=sys.stderr, flush=True)
    raise SystemExit(1)

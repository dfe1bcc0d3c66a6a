"""All that srnlab uses of Snakemake beyond its documented interface.

No other module touches Snakemake's objects. `tests/workflow/test_internals.py` tries each use, and
`pyproject.toml` allows only the minor version with which those tests pass.
"""

import sys
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.io import ancient, local, sourcecache_entry
from snakemake.pathvars import PATHVAR_REGEX

_NEEDED_TRIGGERS = {"mtime", "params", "input"}
_RECORDS = "srnlab relies on Snakemake's records of each job to notice changed settings"


class PlannedJob(NamedTuple):
    """One job of the run. `description` is the JSON that srnlab's own rules hand to it."""

    rule: str
    outputs: list[str]
    reads: set[str]  # the rules whose outputs it needs
    is_benchmarked: bool
    is_srnlabs: bool
    description: str | None  # None unless it is to run


def recorded_as(path: str, label: str) -> str:
    """Give an input that Snakemake records under a label, and whose date it ignores."""
    return ancient(local(sourcecache_entry(path, label)))


def path_variable_in(path: str) -> str | None:
    """Find a part like `<results>`, which Snakemake would replace."""
    found = PATHVAR_REGEX.search(path)
    return found[0] if found else None


def _is_srnlabs(rule: Any) -> bool:
    return bool(rule.params.get("recipe"))


class Snakemake:
    """The running Snakemake. Its flags are only known once it has begun to plan the jobs."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.is_module = not workflow.modifier.is_main_snakefile()
        self.is_main_process = bool(workflow.is_main_process)
        self.data = Path(workflow.modifier.path_modifier.replace_prefix("data"))
        self.config_files = [Path(file) for file in workflow.overwrite_configfiles or ()]
        self.config_arguments: list[str] = list(workflow.config_settings.config_args or ())

    @property
    def requested_targets(self) -> Collection[str]:
        return self._workflow.dag_settings.targets

    @property
    def runs_jobs(self) -> bool:
        """Whether this is a real run, and no dry run, summary, graph or report."""
        has_settings = self._workflow.execution_settings is not None
        return has_settings and not self._workflow.output_settings.dryrun

    @property
    def runs_locally(self) -> bool:
        return bool(self._workflow.local_exec)

    def pass_to_jobs(self, variable: str) -> None:
        self._workflow.register_envvars(variable)

    def before_jobs(self, action: Callable[[], None]) -> None:
        """Add to `onstart`, which Snakemake ignores in a module. All rules must be known by now."""
        on_start = self._workflow._onstart

        def both(log: str) -> None:
            action()
            on_start(log)

        self._workflow._onstart = both

    def keep_outputs_on_failure(self) -> None:
        self._workflow.execution_settings.keep_incomplete = True

    def is_written(self, path: str, by_srnlab: bool = False) -> bool:
        """Tell whether any rule of the workflow, or any of srnlab's, has this output or log."""
        rules = self._workflow.rules
        if by_srnlab:
            rules = [rule for rule in rules if _is_srnlabs(rule)]
        return any(rule.is_producer(path) for rule in rules)

    def jobs(self, described: bool = False) -> list[PlannedJob]:
        dag = self._workflow.dag
        waiting = set(dag.needrun_jobs()) if described else set()
        return [
            PlannedJob(
                job.rule.name,
                [str(file) for file in job.output],
                {other.rule.name for other in dag.dependencies[job]},
                job.rule.benchmark is not None,
                _is_srnlabs(job.rule),
                job.params.get("job") if job in waiting else None,
            )
            for job in dag.jobs
        ]

    def refused_flags(self) -> Iterator[tuple[str, str]]:
        """Name each flag under which a result could go stale or be lost, with the reason."""
        workflow = self._workflow
        if {"--cleanup-metadata", "--cm"}.intersection(sys.argv):
            yield "--cleanup-metadata", f"{_RECORDS}. To rebuild a file, use --forcerun"
        if workflow.workflow_settings.persistence_backend.item_to_choice() != "file":
            yield (
                "--persistence-backend",
                f"{_RECORDS}, and keeps a mark of its own among their files",
            )
        if workflow.storage_settings.all_temp:
            yield "--all-temp", "it would delete the trained networks and the tables"
        if workflow.storage_settings.default_storage_provider:
            yield "--default-storage-provider", "the jobs share their checksums through data/"
        if workflow.dag_settings is None or workflow.execution_settings is None:
            return
        triggers = {each.item_to_choice() for each in workflow.dag_settings.rerun_triggers}
        if not triggers >= _NEEDED_TRIGGERS:
            yield "--rerun-triggers", "it must keep mtime, params and input, or results go stale"
        if not workflow.execution_settings.keep_metadata:
            yield "--drop-metadata", _RECORDS
        if workflow.remote_execution_settings.immediate_submit:
            yield "--immediate-submit", "some rules run on this node, after the submitted jobs"
        if workflow.execution_settings.no_hooks:
            yield "--no-hooks", "a hook notes the run's config, which its jobs and commands read"

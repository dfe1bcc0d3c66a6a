"""One run of the workflow: its checked config, and the params by which a rule calls its step."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from pydantic_core import to_jsonable_python
from snakemake.io import ancient, local, sourcecache_entry

from srnlab.config.loading import Config, check_config, merge_layers
from srnlab.engine.cpu import slowness
from srnlab.errors import InputError
from srnlab.paths import ROOT
from srnlab.pipeline.interpreter import python_command, start_warm_process
from srnlab.pipeline.records import Records
from srnlab.pipeline.targets import Targets
from srnlab.report.closing import closing_words
from srnlab.steps.blocks import FURTHER_SETS, seed_blocks
from srnlab.steps.labels import Labels
from srnlab.store.code import code_hash, libraries_of, modules_run_by
from srnlab.store.files import digest, read_json, sha256, write_json

_SCRATCH = Path(".snakemake/srnlab")


def stop(problem: object) -> NoReturn:
    """End the run with a message. Snakemake would wrap an exception in a traceback."""
    print(f"Error: {problem}", file=sys.stderr, flush=True)
    raise SystemExit(1)


def _evaluated(settings: Mapping[str, Any], wildcards: Any) -> dict[str, Any]:
    values = {name: each(wildcards) if callable(each) else each for name, each in settings.items()}
    return to_jsonable_python(values)


def _by_name(files: Any) -> dict[str, list[str]]:
    return {name: [each] if isinstance(each, str) else list(each) for name, each in files.items()}


def _nearby(path: Path) -> str:
    """Shorten a path that lies in the working folder, which may later be moved."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


class Pipeline:
    """What the rules share. `module_config` counts when another workflow uses this as a module."""

    def __init__(self, workflow: Any, module_config: Mapping[str, Any]) -> None:
        self._workflow = workflow
        self._is_module = not workflow.modifier.is_main_snakefile()
        self.data = Path(workflow.modifier.path_modifier.replace_prefix("data"))
        self._records = Records(self.data)
        self.targets = Targets(lambda: workflow.dag_settings.targets)
        self._files: list[str] = []
        self._overrides: list[Any] = [module_config]
        if not self._is_module:
            # Snakemake's own `config` has already lost duplicate keys and leading zeros.
            self._files = [_nearby(Path(file)) for file in workflow.overwrite_configfiles or ()]
            self._overrides = list(workflow.config_settings.config_args or ())
        self._for_jobs: dict[str, Any] = {}
        try:
            self.config = self._load_config()
            if workflow.is_main_process:
                self._records.check()
                if self._is_module and not workflow.output_settings.dryrun:
                    self._begin()  # Snakemake does not call a module's `onstart`
        except (InputError, OSError) as error:
            stop(error)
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
        if self._workflow.is_main_process:
            merged = merge_layers(self._files, self._overrides)
            self._for_jobs = {"merged": merged, "summaries": {}}
        else:
            self._for_jobs = read_json(self._frozen_config)
        return check_config(**self._for_jobs)

    @property
    def records(self) -> str:
        """The input that reruns the analyses when Snakemake's records cannot be trusted."""
        return local(str(self._records.sentinel))

    @cached_property
    def _sentinel_text(self) -> str:
        return self._records.sentinel.read_text("utf-8")

    def source(self, path: str | Path, label: str | None = None) -> str:
        """Give a user's or a shipped file as an input that counts by its content alone.

        Snakemake records it under `label`, so that neither its date nor its place reruns anything.
        The rule must put a hash of the content among its params.
        """
        path = Path(path).absolute()
        label = label or path.relative_to(ROOT).as_posix()
        if path.lstat().st_mtime > time.time():
            # Snakemake would fail the job for clock skew. A link has a date of its own.
            link = _SCRATCH / "links" / digest(str(path))[:16] / path.name
            if not link.is_symlink():
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(path)
            path = link
        return ancient(local(sourcecache_entry(_nearby(path), label)))

    def step(
        self,
        module: str,
        *,
        sources: Iterable[Path] = (),
        trains: bool = False,
        unrecorded: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> dict[str, Callable[..., str]]:
        """Give the params with which `STEP` calls `run(files, **settings)` of a module.

        A setting is a value or a function of the wildcards. Snakemake reruns the job when the
        settings, the module's code or the content of the shipped `sources` change. It does not
        for `unrecorded` settings, which must not bear on the result. A step that `trains` has its
        fingerprint in its output's name, and is spared when Snakemake's records are renewed.
        """
        hashes = [sha256(path) for path in sources]

        def recorded(wildcards: Any) -> str:
            step = {"module": module, "code": code_hash(module), "sources": hashes}
            step |= {"records": "" if trains else self._sentinel_text}
            return json.dumps(step | {"settings": _evaluated(settings, wildcards)})

        # Snakemake does not record a param whose function takes `input` or `output`.
        def job(wildcards: Any, input: Any, output: Any) -> str:
            return json.dumps(
                {
                    "data": str(self.data),
                    "inputs": _by_name(input),
                    "outputs": _by_name(output),
                    "wildcards": dict(wildcards.items()),
                    "modules": modules_run_by(module),
                    "libraries": [*libraries_of("srnlab.steps.job"), *libraries_of(module)],
                    "settings": _evaluated(unrecorded or {}, wildcards),
                }
            )

        return {"step": recorded, "job": job, "python": lambda wildcards, output: python_command()}

    def labels(self, origin: str = "") -> Labels:
        return Labels(origin=origin, titles=self.config.general.figure_titles)

    def rule_graph(self) -> list[tuple[str, list[str]]]:
        """List each rule of this run with the rules that it reads, up to the manifest."""
        dag = self._workflow.dag
        graph: dict[str, set[str]] = {}
        for job in dag.jobs:
            graph.setdefault(job.rule.name, set()).update(
                j.rule.name for j in dag.dependencies[job]
            )
        manifest = next(name for name in graph if name.endswith("manifest"))
        return [(name, sorted(graph[name])) for name in sorted(graph[manifest])]

    def _begin(self) -> None:
        write_json(self._frozen_config, to_jsonable_python(self._for_jobs))
        arguments = [each for each in self._overrides if isinstance(each, str)]
        self._records.begin(self._files, arguments)

    def start(self) -> None:
        """Get ready for local or for cluster jobs, and note the run's config."""
        if self._workflow.local_exec:
            jobs = (job.params.get("job", "{}") for job in self._workflow.dag.needrun_jobs())
            start_warm_process(
                {name for job in jobs for name in json.loads(job).get("libraries", ())}
            )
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
        jobs = list(self._workflow.dag.jobs)
        outputs = {str(file) for job in jobs for file in job.output}
        if any(job.rule.name == "report" for job in jobs):
            self._records.finish(outputs)
        print(closing_words(outputs, self.report), file=sys.stderr)

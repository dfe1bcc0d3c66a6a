"""The params by which a rule calls its Python function."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from srnlab.errors import InputError
from srnlab.files import sha256
from srnlab.jobs.description import Job, Recipe
from srnlab.jobs.study import Study
from srnlab.pipeline.command import PLAN_FILE
from srnlab.pipeline.interpreter import python_command
from srnlab.store.code import code_hash, libraries_of, modules_loaded_by

Params = dict[str, Callable[..., str]]  # for the shell command `JOB`
_TRAINING = "srnlab.jobs.training"
_RUNNER = "srnlab.jobs.__main__"  # what starts every job


def _evaluated(settings: Mapping[str, Any], wildcards: Any) -> dict[str, Any]:
    values = {name: each(wildcards) if callable(each) else each for name, each in settings.items()}
    return to_jsonable_python(values)


def _by_name(files: Any) -> dict[str, list[str]]:
    return {name: [each] if isinstance(each, str) else list(each) for name, each in files.items()}


class Calls:
    """Makes a rule's params. `records` gives a text that changes when Snakemake's are lost."""

    def __init__(self, data: Path, records: Callable[[], str]) -> None:
        self._data, self._records = data, records

    def __call__(
        self,
        function: str,
        /,
        *,
        sources: Iterable[Path] = (),
        unrecorded: Mapping[str, Any] | None = None,
        removes: Callable[[Any], list[str]] = lambda wildcards: [],
        **settings: Any,
    ) -> Params:
        """Call `module:function`, or a module's `run`, with the job's files and these settings.

        A setting is a value or a function of the wildcards. Snakemake reruns the job when the
        settings, the module's code or the content of the shipped `sources` change. It does not
        for `unrecorded` settings, which must not bear on the result. `removes` gives the patterns
        of files that the job's study has only under other settings.
        """
        module, hashes = function.partition(":")[0], [sha256(path) for path in sources]

        def recipe(wildcards: Any) -> Recipe:
            return Recipe(
                function=function,
                code=code_hash(module, _RUNNER),
                sources=hashes,
                records=self._records(),
                settings=_evaluated(settings, wildcards),
            )

        return self._params(recipe, lambda wildcards: [module], unrecorded or {}, removes)

    def training(self, study_of: Callable[[Any], Study], block: str | None = None) -> Params:
        """Train a study's networks: one fixed `block` of seeds, or that of the wildcard.

        The output's name has the fingerprint, so neither lost records nor an edit that leaves
        the training as it is can start it again.
        """

        def recipe(wildcards: Any) -> Recipe:
            self._records()  # the first job that is planned checks them
            study = study_of(wildcards)
            if block is None and wildcards.fingerprint != study.fingerprint:
                raise InputError(
                    f"The config does not ask for this file: today's settings and code have the "
                    f"fingerprint {study.fingerprint}, and not {wildcards.fingerprint}"
                )
            settings = {
                "trainer": study.trainer,
                "settings": study.settings,
                "details": study.details,
                "block": block or wildcards.block,
            }
            return Recipe(function=_TRAINING, settings=to_jsonable_python(settings))

        def modules(wildcards: Any) -> list[str]:
            return [_TRAINING, study_of(wildcards).trainer.partition(":")[0]]

        return self._params(recipe, modules, {}, lambda wildcards: [])

    def _params(
        self,
        recipe: Callable[[Any], Recipe],
        modules_of: Callable[[Any], list[str]],
        unrecorded: Mapping[str, Any],
        removes: Callable[[Any], list[str]],
    ) -> Params:
        # Snakemake does not record a param whose function takes `input` or `output`.
        def job(wildcards: Any, input: Any, output: Any) -> str:
            modules = [*modules_of(wildcards), _RUNNER]
            description = Job(
                folder=Path.cwd(),
                data=self._data,
                inputs=_by_name(input),
                outputs=_by_name(output),
                wildcards=dict(wildcards.items()),
                modules=modules_loaded_by(*modules),
                text_hash=code_hash(*modules),
                libraries=[name for module in modules for name in libraries_of(module)],
                removes=removes(wildcards),
                settings=_evaluated(unrecorded, wildcards),
            ).model_dump_json()
            if PLAN_FILE in os.environ:
                with open(os.environ[PLAN_FILE], "a", encoding="utf-8") as plan:
                    print(recipe(wildcards).model_dump_json(), description, sep="\t", file=plan)
            return description

        return {
            "recipe": lambda wildcards: recipe(wildcards).model_dump_json(),
            "job": job,
            "python": lambda wildcards, output: python_command(),
        }

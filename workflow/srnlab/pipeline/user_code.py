"""What the plan of a run learns from the user's own files, once and in the main process."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from srnlab.config.calls import Call, Definition
from srnlab.config.loading import Config
from srnlab.corpora.user_code.planning import load_drawings, load_measures, try_measures
from srnlab.corpora.user_code.processes import end_user_processes, folder_of, users_imported_files
from srnlab.errors import InputError
from srnlab.files import digest
from srnlab.pipeline.setup import Pipeline
from srnlab.pipeline.user_files import files_named_by
from srnlab.store.code import code_hash
from srnlab.store.sources import content_hash, python_files_hash

_API = ("srnlab.api", "srnlab.measure", "srnlab.plot")


def _hashes(names: Iterable[str], project: Path) -> dict[str, str]:
    """Hash files and folders, by their paths from the folder above the cache."""
    paths = {os.path.relpath(name, project.resolve()): Path(name) for name in names}
    return {name: content_hash(paths[name]) for name in sorted(paths)}


def _refuse_results(depends_on: Iterable[str], pipeline: Pipeline) -> None:
    """A folder with results in it would have changed again by the end of every run."""
    tops = [pipeline.data.resolve(), (pipeline.data.parent / "figures").resolve()]
    results = [top / kind for top in tops for kind in pipeline.config.kinds]
    for name in depends_on:
        path = Path(name).resolve()
        if any(folder.is_relative_to(path) or path.is_relative_to(folder) for folder in results):
            raise InputError(
                f"depends_on: {name} holds srnlab's own results, which it follows anyway. List "
                "only files and folders of your own."
            )


def _is_trained(pipeline: Pipeline, study: str) -> bool:
    fingerprint = pipeline.config.corpora.study(study).fingerprint
    folder = pipeline.data / "corpora" / study / "networks" / fingerprint
    return all((folder / f"seeds-{block}.npz").exists() for block in pipeline.blocks)


def _calls_in(config: Config) -> list[Call]:
    calls = list(config.article.drawings.values()) if config.article else []
    for entry in config.corpora.built:
        calls += config.corpora.shared_settings(entry).measures.values()
    return calls


class UserCode(BaseModel):
    """The docstrings of the user's functions, and the hashes of the user's files."""

    measures: dict[str, dict[str, Definition]]  # by entry and name
    drawings: dict[str, Definition]
    sources: dict[str, str]  # as the manifest has them
    declared: list[str] | None  # with `depends_on`: of what it lists, and of the imported files
    folders: dict[str, str]  # with `depends_on`: of the Python files beside each that is named

    @classmethod
    def of(cls, pipeline: Pipeline) -> Self:
        return cls(**pipeline.planned("user code", lambda: cls._inspect(pipeline).model_dump()))

    @classmethod
    def _inspect(cls, pipeline: Pipeline) -> Self:
        config, project = pipeline.config, pipeline.data.parent
        measures = load_measures(config.corpora)
        drawings = load_drawings(config.article)
        # Before the trials, which may import more, but do not take place in every run.
        imported = _hashes(users_imported_files(), project)
        try_measures(config.corpora, config.article, pipeline.data, partial(_is_trained, pipeline))
        end_user_processes()

        named = _hashes([*pipeline.config_files, *files_named_by(config)], project)
        _refuse_results(config.general.depends_on or (), pipeline)
        declared = _hashes(config.general.depends_on or (), project)
        is_cached = config.general.depends_on is not None
        calls = _calls_in(config) if is_cached else []
        hashes = {folder: python_files_hash(folder) for folder in set(map(folder_of, calls))}
        return cls(
            measures=measures,
            drawings=drawings,
            sources=dict(sorted((named | imported | declared).items())),
            declared=[*declared.values(), *imported.values()] if is_cached else None,
            folders={call.file: hashes[folder_of(call)] for call in calls},
        )

    def depends_on(self, calls: Iterable[Call]) -> str | None:
        """Give a hash that changes when some functions must run again, unless they always do."""
        if self.declared is None:
            return None
        folders = [self.folders[call.file] for call in calls]
        return digest([self.declared, folders, code_hash(*_API)])

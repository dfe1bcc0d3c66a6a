"""What the plan of a run learns from the user's own files, once and in the main process."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from srnlab.config.calls import Call
from srnlab.corpora.user_code.planning import load_measures, try_measures
from srnlab.corpora.user_code.processes import end_user_processes, folder_of
from srnlab.files import digest
from srnlab.pipeline.setup import Pipeline
from srnlab.store.code import code_hash
from srnlab.store.sources import content_hash, python_files_hash

_API = ("srnlab.api", "srnlab.measure", "srnlab.plot")


class UserCode(BaseModel):
    """The docstrings of the user's functions, and hashes of what those depend on."""

    definitions: dict[str, dict[str, str]]  # by entry and measure
    declared: dict[str, str] | None  # the hash of each file or folder in `depends_on`
    folders: dict[str, str]  # with `depends_on`, that of the Python files beside each named one

    @classmethod
    def of(cls, pipeline: Pipeline) -> Self:
        return cls(**pipeline.planned("user code", lambda: cls._inspect(pipeline).model_dump()))

    @classmethod
    def _inspect(cls, pipeline: Pipeline) -> Self:
        corpora, depends_on = pipeline.config.corpora, pipeline.config.general.depends_on

        def is_trained(study: str) -> bool:
            folder = (
                pipeline.data / "corpora" / study / "networks" / corpora.study(study).fingerprint
            )
            return all((folder / f"seeds-{block}.npz").exists() for block in pipeline.blocks)

        definitions = load_measures(corpora)
        try_measures(corpora, pipeline.data, is_trained)
        end_user_processes()
        if depends_on is None:
            return cls(definitions=definitions, declared=None, folders={})
        calls = [
            call
            for entry in corpora.built
            for call in corpora.shared_settings(entry).measures.values()
        ]
        hashes = {folder: python_files_hash(folder) for folder in set(map(folder_of, calls))}
        return cls(
            definitions=definitions,
            declared={name: content_hash(Path(name)) for name in depends_on},
            folders={call.file: hashes[folder_of(call)] for call in calls},
        )

    def depends_on(self, calls: Iterable[Call]) -> str | None:
        """Give a hash that changes when some functions must run again, unless they always do."""
        if self.declared is None:
            return None
        folders = [self.folders[call.file] for call in calls]
        return digest([list(self.declared.values()), folders, code_hash(*_API)])

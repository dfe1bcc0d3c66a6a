"""What a rule tells its job. Both parts travel as JSON."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

DEBUGGING = "SRNLAB_DEBUGGING"  # this variable is set while `srnlab debug` runs a job


class Recipe(BaseModel):
    """All that decides a job's outputs. Snakemake records it, and reruns the job if it changes."""

    function: str  # as `module:function`
    code: str = ""  # a hash of the module and all that it imports
    sources: list[str] = []  # the hashes of shipped files that it reads
    records: str = ""  # changes when Snakemake's records cannot be trusted
    settings: dict[str, Any]  # the function declares their types


class Job(BaseModel):
    """What else a job needs to know, which Snakemake does not record."""

    folder: Path  # of the run. Under `shadow`, the job works in another.
    data: Path
    inputs: dict[str, list[str]]
    outputs: dict[str, list[str]]
    wildcards: dict[str, str]
    modules: list[str]
    text_hash: str  # of those modules when the run was planned
    libraries: list[str]
    settings: dict[str, Any]
    removes: list[str]  # patterns, like `data/corpora/x/blocks/surprisal-*`

    @property
    def output_paths(self) -> dict[str, Path]:
        return {name: Path(path) for name, [path] in self.outputs.items()}


class Labels(BaseModel):
    """What every figure of a job says about itself."""

    origin: str = ""  # opens the note under a figure, and names its reading or corpus
    titles: bool = True  # without them, a figure has neither title nor note

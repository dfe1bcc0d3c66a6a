"""What a rule tells its job. Both parts travel as JSON."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel


class Recipe(BaseModel):
    """All that decides a job's outputs. Snakemake records it, and reruns the job if it changes."""

    module: str
    code: str  # a hash of the module and all that it imports
    sources: list[str]  # the hashes of shipped files that it reads
    records: str  # changes when Snakemake's records cannot be trusted
    settings: dict[str, Any]  # `run` declares their types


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

"""One folder of results: a reading of a paper, or a user's corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from srnlab.jobs.plan import Job
from srnlab.settings.readings import Reading


@dataclass(frozen=True)
class Study:
    """`blocks` has the training jobs under each name that `srnlab.load` takes.

    `results` are the jobs whose tables and figures go into the report.
    """

    paper: str
    name: str
    reading: Reading[Any]
    blocks: Mapping[str, Sequence[Job]]
    claims: Job | None
    results: Sequence[Job]

    @property
    def folder(self) -> str:
        return f"{self.paper}/{self.name}"

    @property
    def final_jobs(self) -> list[Job]:
        return [*([self.claims] if self.claims else []), *self.results]

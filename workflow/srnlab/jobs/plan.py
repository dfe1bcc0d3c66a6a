"""A job of the workflow, and the fingerprint that says what its results stand for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from srnlab.jobs.code import code_hash
from srnlab.store.files import digest, sha256

_SMALL_BLOCKS = 5
_LARGE_BLOCK_FACTOR = 5


@dataclass(frozen=True, eq=False)
class Job:
    """One run of a rule. It reads the outputs of the jobs it comes `after`, and `files`.

    `step` names the module whose `run` does the work. A user's file enters the fingerprint
    through a digest of its meaning in `settings`, so that saving it another way changes nothing;
    `options`, which say how to read it, stay out. `seconds` and `megabytes` estimate the work
    beyond starting Python, for a cluster's scheduler.
    """

    rule: str
    step: str
    wildcards: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    after: Sequence["Job"] = ()
    files: Sequence[Path] = ()
    seconds: float = 0
    megabytes: float = 0

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the code, the settings and the fingerprints of everything upstream."""
        upstream = [job.fingerprint for job in self.after]
        return digest([self.step, code_hash(self.step), self.settings, upstream])[:16]

    @property
    def key(self) -> str:
        return job_key(self.rule, self.wildcards)

    def spec(self) -> dict[str, Any]:
        """All that the running step is told, as one plain dict."""
        return {
            "key": self.key,
            "step": self.step,
            "code": code_hash(self.step),
            "settings": {**self.options, **self.settings},
            "fingerprint": self.fingerprint,
        }


def job_key(rule: str, wildcards: Mapping[str, str]) -> str:
    return "/".join([rule, *(wildcards[name] for name in sorted(wildcards, reverse=True))])


def file_hashes(files: Iterable[Path]) -> dict[str, str]:
    """The settings that stand for shipped files, such as templates and published values."""
    return {path.name: sha256(path) for path in files}


def with_upstream(jobs: Iterable[Job]) -> dict[str, Job]:
    """By key, the jobs and all that they depend on, each after its dependencies."""
    found: dict[str, Job] = {}

    def visit(job: Job) -> None:
        if job.key not in found:
            for earlier in job.after:
                visit(earlier)
            found[job.key] = job

    for job in jobs:
        visit(job)
    return found


def seed_blocks(seeds: int, block_size: int) -> Iterator[range]:
    """Blocks that cover seeds 0 to `seeds` − 1, and whose borders do not depend on `seeds`.

    Later blocks are larger, because starting a job costs as much as training many networks.
    """
    first = 0
    while first < seeds:
        size = block_size * (1 if first < _SMALL_BLOCKS * block_size else _LARGE_BLOCK_FACTOR)
        yield range(first, first + size)
        first += size


def in_blocks(training: Job, seeds: int, block_size: int) -> list[Job]:
    """Split a job that is sized for one network into blocks, stored under its fingerprint."""
    return [
        replace(
            training,
            wildcards={
                **training.wildcards,
                "fingerprint": training.fingerprint,
                "block": f"{block[0]}-{block[-1]}",
            },
            settings={**training.settings, "block": [block.start, block.stop]},
            seconds=training.seconds * len(block),
            megabytes=training.megabytes * len(block),
        )
        for block in seed_blocks(seeds, block_size)
    ]


def for_each_block(analysis: Job, blocks: Iterable[Job]) -> list[Job]:
    """One copy of an analysis, sized for one network, after each block of training."""
    return [
        replace(
            analysis,
            wildcards={**analysis.wildcards, "block": block.wildcards["block"]},
            after=(block, *analysis.after),
            seconds=analysis.seconds * len(range(*block.settings["block"])),
        )
        for block in blocks
    ]


def training_cost(steps: float, hidden: int, outputs: int, epochs: int) -> dict[str, Any]:
    """The `seconds` and `megabytes` of one network, on a core a few times slower than today's."""
    weights = hidden * (hidden + 2 * outputs)
    return {"seconds": steps * (3e-7 + 6e-10 * weights), "megabytes": 2e-5 * (weights + 5 * epochs)}

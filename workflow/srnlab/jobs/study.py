"""A study: a set of networks that differ only in their seed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from srnlab.config.training import NetworkTraining
from srnlab.files import digest
from srnlab.store.behaviour import behaviour_hash


class Workload(NamedTuple):
    """The sizes from which a study's costs are estimated. A step is one symbol that is read."""

    training_steps: float  # of one network, at most
    epochs: int
    corpus_steps: int
    symbols: int
    longest_example: int
    is_stream: bool = False
    states_held: int = 0  # at once, by an analysis


@dataclass(frozen=True)
class Study:
    """All that decides some networks' weights, but for their seeds.

    `trainer` names a function as `module:function`. It takes a job's files, some seeds, the
    `settings` and any of the `details` by name, and yields the trained networks.
    """

    trainer: str
    settings: NetworkTraining
    details: Mapping[str, Any]  # such as the task, or a digest of the corpus
    workload: Workload

    @cached_property
    def fingerprint(self) -> str:
        """The name under which the networks are stored."""
        code = behaviour_hash(*self.trainer.split(":"))
        return digest([code, to_jsonable_python([self.settings, self.details])])[:16]

    def fingerprint_with(self, block: str) -> str:
        """Give a name for one block, where the file's own name does not say which."""
        return digest([self.fingerprint, block])[:16]

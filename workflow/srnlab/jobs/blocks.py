"""Blocks of seeds, which are the unit of training, and what a job on one costs."""

from dataclasses import dataclass

from pydantic_core import to_jsonable_python

from srnlab.files import digest
from srnlab.store.behaviour import behaviour_hash

MAX_BLOCKS = 2_000
FURTHER_SETS = 10  # of seeds, which the target `stability` judges
_SMALL_BLOCKS = 5
_LARGE_BLOCK_FACTOR = 5


def seed_blocks(seeds: int, block_size: int) -> list[str]:
    """Name blocks like `0-19` that cover the seeds, and whose borders do not depend on `seeds`.

    Later blocks are larger, because starting a job costs as much as training many networks.
    """
    blocks, first = [], 0
    while first < seeds:
        size = block_size * (1 if first < _SMALL_BLOCKS * block_size else _LARGE_BLOCK_FACTOR)
        blocks.append(f"{first}-{first + size - 1}")
        first += size
    return blocks


def seeds_of(block: str) -> range:
    first, last = block.split("-")
    return range(int(first), int(last) + 1)


def training_fingerprint(module: str, *settings: object) -> str:
    """Hash all that decides a network's weights. Networks are stored under this name."""
    return digest([behaviour_hash(module), to_jsonable_python(settings)])[:16]


@dataclass(frozen=True)
class Cost:
    """The time and memory that a job needs beyond starting Python, for a cluster's scheduler."""

    seconds: float = 0
    megabytes: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, self.megabytes + other.megabytes)

    def __mul__(self, count: float) -> "Cost":
        """Give the cost of doing the work so many times and keeping all the results."""
        return Cost(self.seconds * count, self.megabytes * count)

    def in_turn(self, count: int) -> "Cost":
        """Give the cost of doing the work so many times in the same memory."""
        return Cost(self.seconds * count, self.megabytes)


def training_cost(steps: float, hidden: int, outputs: int, epochs: int) -> Cost:
    """Estimate the cost of training one network, on a core a few times slower than today's."""
    weights = hidden * (hidden + 2 * outputs)
    return Cost(steps * (3e-7 + 6e-10 * weights), 2e-5 * (weights + 5 * epochs))

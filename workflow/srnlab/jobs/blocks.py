"""Blocks of seeds, which are the unit of training, and what a job on one costs."""

from dataclasses import dataclass

from pydantic_core import to_jsonable_python

from srnlab.config.training import NetworkTraining
from srnlab.engine.gates import GATES
from srnlab.engine.method import Method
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


def _weights(settings: NetworkTraining, symbols: int) -> int:
    gates = GATES[settings.architecture] * settings.hidden_units
    return (
        gates * (settings.hidden_units + symbols * (1 + (settings.feedback != "none")))
        + settings.hidden_units * symbols
    )


def training_cost(settings: NetworkTraining, steps: float, symbols: int, epochs: int) -> Cost:
    """Estimate the cost of training and keeping one network, on a core that is a few times slow."""
    weights = _weights(settings, symbols)
    is_stepwise = not Method.of(settings).is_plain and settings.backpropagation != "full"
    seconds = 3e-7 + 6e-10 * weights * (1 + 4 * is_stepwise / settings.batch_size)
    return Cost(steps * seconds, 2e-5 * (weights + 5 * epochs))


def learner_cost(
    settings: NetworkTraining, symbols: int, longest: int, at_once: int | None = None
) -> Cost:
    """Estimate a learner's memory: the optimiser's, and a batch's activations through a window."""
    rows = (at_once or settings.batch_size) * min(Method.of(settings).window or longest, longest)
    row = (GATES[settings.architecture] + 5) * settings.hidden_units + 3 * symbols
    return Cost(megabytes=4e-6 * (rows * row + 6 * _weights(settings, symbols)))

"""Blocks of seeds, which are the unit of training."""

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

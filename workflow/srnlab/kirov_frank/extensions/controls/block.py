"""The controls for one block of networks: our measures, and the same seeds before training."""

from collections.abc import Iterator

from srnlab.engine.history import ANALYSED
from srnlab.engine.network import Network
from srnlab.jobs.files import Files
from srnlab.kirov_frank.correlations import correlation_tables
from srnlab.kirov_frank.extensions.controls.questions import Part, Questions, joined_parts
from srnlab.kirov_frank.settings import RecallSettings
from srnlab.kirov_frank.training import untrained_networks
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import read_table, write_bundle


def _untrained(block: Block, settings: RecallSettings) -> dict[int, Network]:
    seeds = [outcome.seed for outcome in block.outcomes]
    return untrained_networks(settings, block.settings["task"], seeds)


def network_parts(block: Block, settings: RecallSettings, brief: bool) -> Iterator[Part]:
    """Measure a block's usable networks, and all its seeds as they were before training."""
    trained = block.networks(*ANALYSED)
    is_needed = trained or not brief  # without trained networks, no answer needs its control
    by_state = {"trained": trained, "untrained": _untrained(block, settings) if is_needed else {}}
    return Questions(settings, brief).of_networks(block.settings["task"], by_state)


def built_parts(
    forward: Block, backward: Block, settings: RecallSettings, brief: bool
) -> Iterator[Part]:
    """Measure the systems with two stores and with one that single-task networks make up."""
    halves = forward.networks(*ANALYSED), backward.networks(*ANALYSED)
    return Questions(settings, brief).of_built_systems(*halves)


def run(files: Files, settings: RecallSettings, brief: bool) -> None:
    """The job of the mixed task also gets the single-task networks, to build its controls from.

    It is `brief` for the seeds that only the target `stability` uses.
    """
    block, ideal = read_block(files.input("networks")), read_table(files.input("maps"))
    parts = list(network_parts(block, settings, brief))
    if not brief:
        task = block.settings["task"]
        tables = correlation_tables(_untrained(block, settings), settings, task, ideal)
        parts += [(f"untrained_{name}", rows) for name, rows in tables.items()]
    if halves := files.inputs("single_task"):
        forward, backward = map(read_block, halves)
        parts += built_parts(forward, backward, settings, brief)
    write_bundle(files.output("controls"), joined_parts(parts))

"""The controls for one block of networks: the probes, and the same seeds before training."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import leading_plane
from srnlab.analysis.subjects import labelled
from srnlab.engine.history import ANALYSED
from srnlab.engine.network import Network
from srnlab.jobs.files import Files
from srnlab.kinds.kirov_frank.controls.questions import Part, Questions, glued, joined_parts
from srnlab.recall.encoding import tree_edges, tree_strings
from srnlab.recall.measures import state_tables
from srnlab.recall.probes import Probe, interleaved_tables
from srnlab.recall.settings import RecallSettings
from srnlab.recall.tasks import CUE, directions
from srnlab.recall.training import untrained_networks
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import read_table, write_bundle


def first_tree(networks: Mapping[int, Network], listed: np.ndarray) -> pd.DataFrame:
    """Give the lowest seed's tree of encoding states, in the principal components of its leaves."""
    if not networks:
        blank = tree_edges(listed, np.zeros(2), np.zeros((*listed.shape, 2)))
        return blank.assign(seed=0, variance=0.0).iloc[:0]
    seed = min(networks)
    states = networks[seed].states(listed)
    project, variance = leading_plane(states[:, -1])
    edges = tree_edges(listed, project(networks[seed].initial_state), project(states))
    return edges.assign(seed=seed, variance=variance)


def by_state(block: Block, settings: RecallSettings) -> dict[str, dict[int, Network]]:
    """Give a block's usable networks, and all its seeds as they were before training."""
    task, seeds = block.settings["task"], [each.seed for each in block.outcomes]
    untrained = untrained_networks(settings, task, seeds)
    return {"trained": block.networks(*ANALYSED), "untrained": untrained}


def memory_parts(
    task: str, states: Mapping[str, Mapping[int, Network]], settings: RecallSettings, noise: float
) -> Iterator[Part]:
    """`noise` is a share of the units' range, so that it means the same for both activations."""
    probes = [Probe(settings.alphabet_size, settings.max_length, way) for way in directions(task)]
    for state, networks in states.items():
        spread = noise * max((each.unit_range for each in networks.values()), default=1)
        for probe in probes:
            for name, frame in probe.tables(networks, spread).items():
                yield name, labelled(frame, task=task, state=state, direction=probe.direction)


def question_parts(
    blocks: Mapping[str, Block], settings: RecallSettings, noise: float
) -> Iterator[Part]:
    """Take only the measures that decide the answers, of the blocks of some tasks."""
    for task, block in blocks.items():
        states = by_state(block, settings)
        if not states["trained"]:  # there is no answer then that would need its control
            states["untrained"] = {}
        yield from Questions(settings, brief=True).of_networks(task, states)
        yield from memory_parts(task, states if task in CUE else {"trained": {}}, settings, noise)


def _parts(
    block: Block, settings: RecallSettings, ideal: pd.DataFrame, noise: float
) -> Iterator[Part]:
    task, shape = block.settings["task"], (settings.alphabet_size, settings.max_length)
    states = by_state(block, settings)
    for name, frame in state_tables(states["untrained"], settings, task, ideal).items():
        yield f"untrained_{name}", labelled(frame, task=task)
    two_way = states["trained"] if len(directions(task)) == 2 else {}
    for name, frame in interleaved_tables(two_way, *shape).items():
        yield name, labelled(frame, task=task)
    for state, networks in states.items():
        yield "trees", labelled(first_tree(networks, tree_strings(*shape)), task=task, state=state)
    yield from memory_parts(task, states, settings, noise)
    yield from Questions(settings).of_networks(task, states)


def built_parts(
    forward: Block, backward: Block, settings: RecallSettings, brief: bool
) -> Iterator[Part]:
    """Measure the systems with two stores and with one that single-task networks make up."""
    halves = forward.networks(*ANALYSED), backward.networks(*ANALYSED)
    yield from Questions(settings, brief).of_built_systems(*halves)
    two_stores = {} if brief else glued(*halves)
    for name, frame in interleaved_tables(
        two_stores, settings.alphabet_size, settings.max_length
    ).items():
        yield name, labelled(frame, task="glued")


def run(files: Files, settings: RecallSettings, noise: float, brief: bool) -> None:
    """The job of the mixed task also gets the single-task networks, to build its controls from.

    It is `brief` for the seeds that only the target `stability` uses.
    """
    block, ideal = read_block(files.input("networks")), read_table(files.input("maps"))
    if brief:
        parts = list(question_parts({block.settings["task"]: block}, settings, noise))
    else:
        parts = list(_parts(block, settings, ideal, noise))
    if halves := files.inputs("single_task"):
        forward, backward = map(read_block, halves)
        parts += built_parts(forward, backward, settings, brief)
    write_bundle(files.output("controls"), joined_parts(parts))

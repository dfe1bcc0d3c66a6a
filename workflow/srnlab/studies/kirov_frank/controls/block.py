"""The controls for one block of networks: the probes, and the same seeds before training."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from srnlab.analysis.geometry import leading_plane
from srnlab.analysis.subjects import labelled
from srnlab.engine.network import Network
from srnlab.steps.files import Files
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import read_table, write_bundle
from srnlab.studies.kirov_frank.architecture import untrained_network
from srnlab.studies.kirov_frank.controls.probes import Probe, interleaved_tables
from srnlab.studies.kirov_frank.replication.encoding import tree_edges, tree_strings
from srnlab.studies.kirov_frank.replication.measures import USABLE, state_tables
from srnlab.studies.kirov_frank.settings import RecallSettings
from srnlab.studies.kirov_frank.tasks import directions

_RANGE = {"tanh": 2, "logistic": 1}


def first_tree(networks: Mapping[int, Network], listed: np.ndarray) -> pd.DataFrame:
    """The lowest seed's tree of encoding states, in the principal components of its leaves."""
    if not networks:
        blank = tree_edges(listed, np.zeros(2), np.zeros((*listed.shape, 2)))
        return blank.assign(seed=0, variance=0.0).iloc[:0]
    seed = min(networks)
    states = networks[seed].states(listed)
    project, variance = leading_plane(states[:, -1])
    edges = tree_edges(listed, project(networks[seed].initial_state), project(states))
    return edges.assign(seed=seed, variance=variance)


def control_tables(
    block: Block, settings: RecallSettings, ideal: pd.DataFrame, noise: float
) -> dict[str, pd.DataFrame]:
    """`noise` is a share of the units' range, so that it means the same for both activations."""
    task, shape = block.settings["task"], (settings.alphabet_size, settings.max_length)
    trained = block.networks(*USABLE)
    untrained = {each.seed: untrained_network(settings, task, each.seed) for each in block.outcomes}
    parts = defaultdict(list)
    for name, frame in state_tables(untrained, settings, task, ideal).items():
        parts[f"untrained_{name}"].append(frame)
    for name, frame in interleaved_tables(
        trained if len(directions(task)) == 2 else {}, *shape
    ).items():
        parts[name].append(frame)
    probes = {direction: Probe(*shape, direction) for direction in directions(task)}
    for state, networks in (("trained", trained), ("untrained", untrained)):
        parts["trees"].append(labelled(first_tree(networks, tree_strings(*shape)), state=state))
        for direction, probe in probes.items():
            for name, frame in probe.tables(networks, noise * _RANGE[settings.activation]).items():
                parts[name].append(labelled(frame, state=state, direction=direction))
    return {
        name: labelled(pd.concat(frames, ignore_index=True), task=task)
        for name, frames in parts.items()
    }


def run(files: Files, settings: RecallSettings, noise: float) -> None:
    block, ideal = read_block(files.input("networks")), read_table(files.input("maps"))
    write_bundle(files.output("controls"), control_tables(block, settings, ideal, noise))

"""What is measured of networks trained on a user's table."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.geometry import leading_plane, tree_tables
from srnlab.analysis.similarity import similarity_maps
from srnlab.analysis.subjects import labelled, per_seed
from srnlab.engine.corpus import Corpus, join_symbols
from srnlab.engine.network import Network
from srnlab.engine.outcome import CAPPED, CONVERGED, FINISHED
from srnlab.steps.files import Files
from srnlab.store.corpora import read_examples
from srnlab.store.networks import block_file, read_block
from srnlab.store.tables import write_bundle

_MAP_STEPS = 30
_MAP_SEQUENCES = 200  # of each length
_TRAJECTORIES = 4


def baseline_responses(training: Corpus, corpus: Corpus) -> np.ndarray:
    """Answer without memory: for each input, the output that is most often right after it."""
    steps = training.steps
    weight = np.repeat(training.weights, training.lengths) * (steps.answers > 0)
    answered = np.zeros((len(training.inputs), len(steps.acceptable)))
    np.add.at(answered, (steps.inputs, steps.answers), weight)
    return (answered @ steps.acceptable).argmax(axis=1)[corpus.steps.inputs]


def split_tables(
    networks: Mapping[int, Network], training: Corpus, corpus: Corpus
) -> dict[str, pd.DataFrame]:
    """Give the whole-sequence accuracy, weighted and by length, and the errors by position."""
    scored = corpus.steps.answers > 0
    position = np.arange(len(scored)) - np.repeat(corpus.steps.starts[:-1], corpus.lengths) + 1
    places = pd.DataFrame(
        {"length": np.repeat(corpus.lengths, corpus.lengths), "position": position}
    )
    groups = places[scored].groupby(["length", "position"])
    place, counts = groups.ngroup().to_numpy(), groups.size()
    right, errors = {}, {}
    for seed, network in networks.items():
        chosen = learning.responses(network, corpus)
        right[seed] = learning.right_examples(chosen, corpus)
        errors[seed] = np.bincount(place, learning.wrong_steps(chosen, corpus)[scored]) / counts
    trivial = learning.right_examples(baseline_responses(training, corpus), corpus)

    def weighted(hits: np.ndarray) -> float:
        return float(np.average(hits, weights=corpus.weights))

    return {
        "accuracy": per_seed(right, None, ["accuracy"], weighted).assign(
            baseline=weighted(trivial)
        ),
        "accuracy_by_length": learning.accuracy_by_length(right, corpus.lengths, corpus.weights),
        "errors": per_seed(errors, counts.index.to_frame(index=False), ["error"], np.asarray),
    }


def _evenly(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.unique(np.linspace(0, len(rows) - 1, most).round().astype(int))]


def state_tables(networks: Mapping[int, Network], corpus: Corpus) -> dict[str, pd.DataFrame]:
    """Give the similarity maps, and the paths of a few sequences from short to fairly long."""
    batches = [
        corpus.steps.inputs[_evenly(steps, _MAP_SEQUENCES)[:, :_MAP_STEPS]]
        for _, steps in corpus.by_length()
    ]
    by_length = np.argsort(corpus.lengths, kind="stable")
    shown = [
        corpus.examples[number].input[:_MAP_STEPS]
        for number in _evenly(by_length[: max(_TRAJECTORIES, len(by_length) // 2)], _TRAJECTORIES)
    ]
    keys = pd.concat(
        labelled(
            pd.DataFrame({"path": number, "step": range(1, len(symbols) + 1), "input": symbols}),
            sequence=join_symbols(symbols),
        )
        for number, symbols in enumerate(shown)
    )

    def paths(network: Network) -> np.ndarray:
        states = [network.states(batch).reshape(-1, network.hidden_units) for batch in batches]
        project, variance = leading_plane(np.concatenate(states))
        points = project(np.concatenate([network.run(symbols).hidden for symbols in shown]))
        return np.column_stack([points, [variance] * len(points)])

    return {
        "similarity": similarity_maps(networks, batches),
        "trajectories": per_seed(networks, keys, ["x", "y", "variance"], paths),
    }


def run(files: Files, no_target: str | None) -> None:
    """Measure one block. Capped networks count, because how they fail is of interest."""
    path = files.input("networks")
    block = read_block(path)
    networks, first = block.networks(CONVERGED, CAPPED, FINISHED), block.outcomes[0].network
    corpora = {
        split: Corpus(examples, first.inputs, first.outputs, no_target)
        for split in ("train", "test")
        if (examples := read_examples(files.input(split)))
    }
    train = corpora["train"]
    by_split = {split: split_tables(networks, train, corpus) for split, corpus in corpora.items()}
    tables = {
        name: pd.concat([labelled(own[name], split=split) for split, own in by_split.items()])
        for name in by_split["train"]
    }
    exact = by_split["train"]["accuracy"].set_index("seed").accuracy
    tables |= state_tables(networks, train) | {
        "training": learning.training_table(block.outcomes, block_file(path), dict(exact)),
        "curves": learning.learning_curves(block.outcomes),
        "trees": tree_tables(networks),
    }
    write_bundle(files.output("measures"), tables)

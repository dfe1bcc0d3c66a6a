"""Training a network of the cache again, from its seed and the settings that are stored with it."""

import numpy as np

from srnlab.all_presenters import presenter_of
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.training import Run
from srnlab.errors import InputError
from srnlab.store.cache import StoredTraining
from srnlab.store.networks import read_block


def restart(network: Network) -> tuple[Run, str]:
    """Give the network's training at its start, and a name for it in messages."""
    training = network.training
    if not isinstance(training, StoredTraining):
        raise InputError(
            "this network's training is not stored. Give one that `load` found by its study's "
            "name or that a measure was given, unchanged, or else a study's name and a seed."
        )
    folder = training.file.parents[2]  # the study's, above networks/<fingerprint>/
    run = presenter_of(training.study).restart(read_block(training.file), folder, training.seed)
    return run, f"{training.study}, seed {training.seed}"


def confirm_same_course(network: Network, repeated: Outcome) -> None:
    """Refuse checkpoints whose learning curve is not the stored network's, as far as both go."""
    assert network.training is not None
    epochs = min(network.training.epochs, repeated.epochs)
    stored, again = network.training.points.loss[:epochs], repeated.curve.loss[:epochs]
    if not np.allclose(stored, again, rtol=1e-5, atol=0, equal_nan=True):
        raise InputError(
            "training this network again takes another course. Its corpus has been replaced, or "
            "other code trained it. Run the workflow, and load the network again."
        )

"""The error on each of a text's first symbols, in turn."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.sequences import places_of_steps

_STEPS, _MOST_FEATURES = 50, 12


def opening_errors(
    networks: Mapping[int, Network], corpus: Corpus, is_stream: bool
) -> pd.DataFrame:
    """Give the root mean square error as `feature` 0, and with codes each feature's own."""
    inputs, targets = corpus.steps.inputs[:_STEPS], corpus.steps.targets[:_STEPS]
    _, positions = places_of_steps(corpus)
    lines = [inputs] if is_stream else np.split(inputs, np.flatnonzero(positions[:_STEPS] == 1)[1:])
    rows = []
    for seed, network in networks.items():
        states = np.concatenate([network.states(line[None])[0] for line in lines])
        outputs = network.output_units(states)
        if network.output_codes is None:
            misses = np.abs(outputs - (targets[:, None] == np.arange(outputs.shape[1])))
        else:
            misses = np.abs(outputs - network.output_codes[targets])
        has_features = network.output_codes is not None and 1 < misses.shape[1] <= _MOST_FEATURES
        for step in np.flatnonzero(targets >= 0):
            errors = [np.sqrt(np.square(misses[step]).mean())]
            if has_features:
                errors += list(misses[step])
            symbol = corpus.outputs[targets[step]]
            rows += [(seed, step + 1, symbol, *each) for each in enumerate(errors)]
    columns = ["seed", "step", "symbol", "feature", "error"]
    return pd.DataFrame(rows or None, columns=columns, dtype=None if rows else float)

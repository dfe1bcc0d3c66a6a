"""Does the bow in Kirov & Frank's curve of forward errors survive further training?"""

import math
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import srnlab
from srnlab import Network

LENGTH = 7  # of the strings that are tested, as in the paper's Figure 3
STOPPING_ACCURACY = 0.8  # at which the paper ends the training
EPOCHS = [10, 20, 50, 100, 200, 300, 400, 500, 600]


def forward_recall() -> pd.DataFrame:
    """Every string of up to nine symbols. As in the paper, longer ones are rarer."""
    rows = []
    for given, target in srnlab.examples("forward", range(1, 10)):
        length = len(given) // 2
        rows.append((given, target, math.exp(-length / 4.5) / 2**length))
    return pd.DataFrame(rows, columns=["input", "target", "weight"])


def errors(network: Network) -> pd.Series:
    """The share of the strings of seven symbols in which each position is recalled wrongly."""
    strings = list(product("01", repeat=LENGTH))
    recalled = [network.run([*string, *"F" * LENGTH]).symbols[LENGTH:] for string in strings]
    are_wrong = np.array(recalled) != np.array(strings)
    positions = pd.RangeIndex(1, LENGTH + 1, name="Position")
    return pd.Series(are_wrong.mean(axis=0), positions, name="Error rate")


def bow(network: Network) -> float:
    error = errors(network)
    return error[[4, 5]].mean() - error[[1, LENGTH]].max()


def bow_at_stop(network: Network) -> float | None:
    """The bow after the first epoch in which the test reached 80%, where the paper stops."""
    curve = network.training.curve
    reached = curve.epoch[curve.test_accuracy >= STOPPING_ACCURACY].tolist()
    return bow(srnlab.checkpoints(network, epochs=reached[:1])[reached[0]]) if reached else None


def bow_at_end(network: Network) -> float | None:
    """The bow after 600 epochs, among the networks that did not collapse."""
    return None if network.training.collapsed else bow(network)


def last_advantage(network: Network) -> float | None:
    """The error at position 6 less that at position 7, after 600 epochs and among the networks that
    did not collapse."""
    return None if network.training.collapsed else errors(network)[6] - errors(network)[7]


def errors_at_end(network: Network) -> pd.Series | None:
    """The errors in recalling seven symbols after 600 epochs, among the networks that did not
    collapse."""
    return None if network.training.collapsed else errors(network)


def bow_by_epoch(network: Network) -> pd.Series:
    """The bow during training, in all networks. One that collapses errs everywhere, and so loses
    its bow too."""
    networks = srnlab.checkpoints(network, epochs=EPOCHS)
    bows = {epoch: bow(checkpoint) for epoch, checkpoint in networks.items()}
    return pd.Series(bows, name="Bow").rename_axis("Epoch")


def papers_networks() -> Figure:
    """The forward networks of the replication below (the reading “author”), where the paper stops
    them and after 600 epochs without clipping. Each line is one network, and 0.5 is chance."""
    stopped = srnlab.load_all("kirov_frank/author/forward").values()
    continued = [srnlab.checkpoints(net, epochs=EPOCHS[-1:])[EPOCHS[-1]] for net in stopped]
    usable = [net for net in continued if net.training.status != "diverged"]
    groups = {
        "Where the paper stops": list(stopped),
        "Later, not collapsed": [net for net in usable if not net.training.collapsed],
        "Later, collapsed": [net for net in usable if net.training.collapsed],
    }
    figure = Figure((7.2, 2.8), layout="constrained")
    axes = figure.subplots(1, 3, sharex=True, sharey=True)
    for ax, (title, networks) in zip(axes, groups.items(), strict=True):
        for network in networks:
            ax.plot(errors(network), color="#0072b2", linewidth=0.8, alpha=0.6)
        ax.set_title(f"{title}: {len(networks)} of {len(stopped)}", size=9)
        ax.set(xlabel="Position", xticks=range(1, LENGTH + 1))
    axes[0].set_ylabel("Error rate")
    return figure

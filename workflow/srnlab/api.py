"""The Python interface. docs/api.md has examples."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from srnlab.engine.corpus import Corpus, Example, split_symbols
from srnlab.engine.network import Network
from srnlab.engine.trace import Trace
from srnlab.errors import InputError
from srnlab.store.cache import cached_studies, find_study, find_table

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.training import Progress

__all__ = ["InputError", "Network", "Trace", "fit", "load", "studies", "table", "train"]

Folder = str | os.PathLike[str]
Symbols = str | Sequence[str]


def studies(data: Folder = "data") -> list[str]:
    """The names that `load` takes."""
    return list(cached_studies(Path(data)))


def load(study: str, seed: int = 0, data: Folder = "data") -> Network:
    """Give one seed's trained network from the cache."""
    return find_study(study, Path(data)).outcome(seed).network


def table(name: str, data: Folder = "data") -> "pd.DataFrame":
    """Give a result table by its path under `data`, without the suffix."""
    from srnlab.store.tables import read_table

    return read_table(find_table(name, Path(data)))


@contextmanager
def _progress_bar(label: str) -> Iterator["Progress"]:
    """Only in a terminal, so that logs stay quiet."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def train(
    study: str, seed: int = 0, config: Folder | Mapping[str, Any] | None = None, **settings: Any
) -> Network:
    """Train one network in memory. It gets the same weights as in the pipeline.

    `config` is a config file or a mapping like one, and `settings` change single settings of
    the study's reading or corpus.
    """
    from srnlab.config.loading import load_config

    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"seed must be a whole number from 0 up, not {seed!r}")
    if config is None or isinstance(config, Mapping):
        checked = load_config(overrides=[config or {}])
    else:
        checked = load_config([Path(config)])
    kind = checked.kind_of(study)
    with _progress_bar(f"{study}, seed {seed}") as progress:
        [outcome] = kind.train(study, kind.changed_settings(study, settings), [int(seed)], progress)
    return outcome.network


def fit(
    network: Network,
    examples: Iterable[tuple[Symbols, Symbols]],
    learning_rate: float = 0.01,
    ignore: str | None = None,
    train_bias: bool = True,
    *,
    backpropagation: str = "full",
    carry_state: bool = False,
) -> Network:
    """A new network that has learned from each (input, target) pair once, in order.

    A target equal to `ignore` gives no error. `backpropagation="one_step"` updates after each
    step, and with `carry_state` the state is not reset between examples.
    """
    from srnlab.engine.learner import Learner

    targets = [*network.outputs, *([] if ignore is None else [ignore])]
    pairs = []
    for number, pair in enumerate(examples, 1):
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError(f"example {number} must be a pair (input, target), not {pair!r}")
        pairs.append(
            Example(split_symbols(pair[0], network.inputs), split_symbols(pair[1], targets))
        )
    learner = Learner(
        network,
        Corpus(pairs, network.inputs, network.outputs, ignore),
        learning_rate=learning_rate,
        train_hidden_bias=train_bias,
        train_output_bias=train_bias,
        backpropagation=backpropagation,
        carry_state=carry_state,
    )
    learner.learn(np.arange(len(pairs)))
    return learner.network()

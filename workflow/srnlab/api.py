"""The Python interface: finding, training and bringing in networks. docs/api.md is its manual."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from srnlab.engine.corpus import Corpus, read_pairs
from srnlab.engine.history import DIVERGED, UNTRAINED
from srnlab.engine.method import Method
from srnlab.engine.model import Model, Subject
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.probabilities import LOGITS
from srnlab.engine.pytorch import from_torch, to_torch
from srnlab.engine.symbols import BLANK, CUE
from srnlab.engine.trace import Trace
from srnlab.engine.wrappers import perturb
from srnlab.errors import (
    InputError,
    TrainingWarning,
    UnknownSymbolWarning,
    flag,
    one_of,
    whole_number,
    whole_numbers,
)
from srnlab.files import as_path
from srnlab.store.cache import cached_studies, find_study, find_table, saved_network
from srnlab.store.scope import end_any_trial, own_cache

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.training import Run
    from srnlab.verdicts import Judgement

__all__ = [
    "InputError",
    "Model",
    "Network",
    "Trace",
    "TrainingWarning",
    "UnknownSymbolWarning",
    "checkpoints",
    "examples",
    "fit",
    "from_torch",
    "judge",
    "load",
    "load_all",
    "machine",
    "perturb",
    "studies",
    "table",
    "to_torch",
    "train",
]

Folder = str | os.PathLike[str]
Symbols = str | Sequence[str]
Config = Folder | Mapping[str, Any] | None

_MEND = "Lower learning_rate, or set error_clip=1."


def _name(given: Folder) -> str:
    return as_path("the name", given).as_posix()


def _cache(data: Folder | None) -> Path:
    """The default is `data`, or within a measure or a drawing function the cache of its run."""
    return own_cache() if data is None else as_path("data", data)


def studies(data: Folder | None = None) -> list[str]:
    """List the names that `load` takes."""
    return list(cached_studies(_cache(data)))


def load(study: Folder, seed: int | None = None, data: Folder | None = None) -> Network:
    """Give one seed's network from the cache, by default seed 0, or from a `.npz` file."""
    wanted = None if seed is None else whole_number("seed", seed)
    if _name(study).endswith(".npz"):
        return saved_network(Path(study), wanted)
    found = find_study(_name(study), _cache(data))
    return found.network_of(found.outcome(wanted or 0))


def load_all(study: Folder, data: Folder | None = None) -> dict[int, Network]:
    """Give, by seed, the networks of a study that the pipeline analyses."""
    from srnlab.all_presenters import presenter_of

    found = find_study(_name(study), _cache(data))
    usable = presenter_of(found.name).analysed
    return {each.seed: found.network_of(each) for each in found.outcomes() if each.status in usable}


def table(name: Folder, data: Folder | None = None) -> "pd.DataFrame":
    """Give a result table by its path under `data`, without the suffix."""
    from srnlab.store.tables import read_table

    return read_table(find_table(_name(name), _cache(data)))


def machine(name: str, alphabet_size: int = 2) -> Subject:
    """Give one of the idealized machines as a model, such as `stack` or `queue`."""
    from srnlab.kirov_frank import machines
    from srnlab.kirov_frank.probes.any_model import MOST_SYMBOLS

    alphabet_size = whole_number("alphabet_size", alphabet_size, 2, MOST_SYMBOLS)
    return machines.machine(one_of("machine", name, machines.AUTOMATA), alphabet_size)


def examples(
    task: str,
    lengths: Iterable[int] | int | None = None,
    *,
    alphabet_size: int = 2,
    max_strings: int = 4096,
    repeats: bool = True,
    split: str = "train",
    data: Folder | None = None,
) -> list[tuple[Symbols, Symbols]]:
    """List (input, target) pairs: of a recall task at any lengths, or of a corpus in the cache."""
    from srnlab.kirov_frank.probes.any_model import PAPER_LENGTHS, recall_examples
    from srnlab.store.corpora import read_examples

    if isinstance(task, str) and task.startswith("corpora/"):
        study = find_study(task, _cache(data))
        file = f"corpus/{one_of('split', split, ('train', 'test'))}.csv"
        listed = read_examples(study.trained_on(min(study.rows), file))
        kept = None if lengths is None else whole_numbers("lengths", lengths)
        return [(e.input, e.target) for e in listed if kept is None or len(e.input) in kept]
    lengths = PAPER_LENGTHS if lengths is None else lengths
    listed = recall_examples(task, lengths, alphabet_size, max_strings, repeats)
    gap = " " if alphabet_size > 10 else ""
    return [(gap.join(each.input), gap.join(each.target)) for each in listed]


def judge(
    values: Iterable[float | None] | Mapping[Any, float | None],
    *,
    above: float | None = None,
    below: float | None = None,
    published: float | str | None = None,
) -> "Judgement":
    """Judge a claim by the papers' rule, from one score for each network.

    The claim is that the mean is `above` or `below` a number, that a `published` network would be
    an ordinary one, or with none of these that most scores are True. `published` may also be a
    count of networks. A network whose score is None is left out, and counted.

    >>> judge([True] * 15 + [False] * 5).verdict
    'replicates'
    >>> judge([True] * 35 + [False] * 15, published="8 of 50").verdict
    'differs'
    """
    import pandas as pd

    from srnlab.config.model import checked
    from srnlab.corpora.claims.settings import ClaimSettings
    from srnlab.corpora.claims.verdicts import judge_scores

    if isinstance(values, str | pd.DataFrame) or not isinstance(values, Iterable):
        raise InputError(f"values must be one score for each network, not {type(values).__name__}")
    scores = list(values.values() if isinstance(values, Mapping) else values)
    for number in [*scores, above, below]:
        is_finite = isinstance(number, Real | np.bool_) and np.isfinite(float(number))
        if number is not None and not is_finite:
            raise InputError(f"expected finite numbers, True, False or None, not {number!r:.60}")
    numbers = {"above": above, "below": below, "published": published}
    claim = checked(ClaimSettings, {"says": "-", "measure": "the measure", **numbers}, "")
    return judge_scores(claim, scores)


def _start(study: str, seed: int, config: Config, changes: Mapping[str, Any]) -> "Run":
    from srnlab.config.loading import default_config, load_config

    end_any_trial()
    if config is None:
        checked = default_config()
        if isinstance(study, str) and study.startswith("corpora/"):
            raise InputError(
                f"to train {study}, give its config as `config=`. To train a network that you have "
                "loaded again, use `checkpoints(network, epochs=…)`."
            )
    elif isinstance(config, Mapping):
        checked = load_config(overrides=[config])
    else:
        checked = load_config([as_path("config", config)])
    kind = checked.kind_of(study)
    return kind.start(study, kind.changed_settings(study, changes), whole_number("seed", seed))


def _epochs(run: "Run", label: str) -> Iterator[int]:
    """Train, with a progress bar only in a terminal, so that logs stay quiet."""
    if not sys.stderr.isatty():
        return iter(run)
    from rich.console import Console
    from rich.progress import track

    return iter(track(run, label, run.most_epochs, console=Console(stderr=True), transient=True))


def _warn_of_failure(outcome: Outcome, label: str) -> None:
    if outcome.status == DIVERGED:
        problem = f"diverged in epoch {outcome.epochs}: its weights are no longer numbers."
    elif outcome.training.collapsed:
        problem = (
            "collapsed: it ended far worse than it once was, and its largest weight is "
            f"{outcome.network.largest_weight:,.1f}. See net.training.curve."
        )
    else:
        return
    warnings.warn(f"{label} {problem} {_MEND}", TrainingWarning, stacklevel=3)


def train(study: str, seed: int = 0, config: Config = None, **settings: Any) -> Network:
    """Train one network in memory. It gets the same weights as in the pipeline.

    `config` is a config file or a mapping like one, and `settings` change single settings of
    the study's reading or corpus. `max_epochs=0` gives the network as it was before training.
    """
    if not isinstance(settings.get("max_epochs"), bool) and settings.get("max_epochs") == 0:
        del settings["max_epochs"]
        return _start(study, seed, config, settings).outcome().with_history()
    run, label = _start(study, seed, config, settings), f"{study}, seed {seed}"
    for _ in _epochs(run, label):
        pass
    _warn_of_failure(outcome := run.outcome(), label)
    return outcome.with_history()


def checkpoints(
    study: str | Network,
    seed: int | None = None,
    *,
    epochs: Iterable[int],
    config: Config = None,
    **settings: Any,
) -> dict[int, Network]:
    """Give one network as it was after each of these epochs. Epoch 0 is before training.

    Name a study and a seed as for `train`, or give a network from `load` or a measure's own. It is
    trained again in memory, up to the last of the epochs, even if the pipeline stopped it sooner.
    """
    from srnlab.retraining import confirm_same_course, restart

    end_any_trial()
    wanted = whole_numbers("epochs", epochs)
    if not wanted:
        raise InputError("epochs must name at least one epoch")
    if isinstance(study, Network):
        if seed is not None or config is not None or settings:
            raise InputError(
                "a network is trained again with its own seed and settings. To change them, give "
                "the name of its study in its place."
            )
        run, label = restart(study)
    else:
        seed = 0 if seed is None else seed
        run, label = _start(study, seed, config, settings), f"{study}, seed {seed}"
    run.go_on_to(wanted[-1])
    kept = {0: run.outcome()} if 0 in wanted else {}
    for epoch in _epochs(run, label) if wanted[-1] else ():
        if epoch in wanted:
            kept[epoch] = run.outcome()
    last = run.outcome()
    if isinstance(study, Network):
        confirm_same_course(study, last)
    if last.status != UNTRAINED:
        _warn_of_failure(last, label)
    return {epoch: kept.get(epoch, last).with_history() for epoch in wanted}


def _hearing_its_answers(network: Network) -> Network:
    """Give a network weights for feedback, which start at 0 and so change nothing yet."""
    from srnlab.kirov_frank.probes.any_model import alphabet_size_of

    cues = [CUE] if CUE in network.inputs else []
    if alphabet_size_of(network):
        cues = [symbol for symbol in network.inputs if not symbol.isdigit()]
    if not cues:
        raise InputError(f"feedback needs a network for recall, or one with the input {CUE}")
    silent = np.zeros((len(network.w_input), len(network.outputs)))
    state = np.pad(network.initial_state, (0, len(network.outputs)))
    return network.replace(w_feedback=silent, cues=cues, initial_state=state)


def fit(
    network: Network,
    examples: Iterable[tuple[Symbols, Symbols]],
    learning_rate: float = 0.01,
    ignore: str | None = None,
    train_bias: bool = True,
    *,
    backpropagation: str | int = "full",
    carry_state: bool = False,
    gradient_clip: float | None = None,
    error_clip: float | None = None,
    optimizer: str = "sgd",
    momentum: float = 0,
    batch_size: int = 1,
    feedback: str | None = None,
) -> Network:
    """Give a new network that has learned from each (input, target) pair once, in order.

    A target equal to `ignore` gives no error. `backpropagation="one_step"` updates after each
    step, and with `carry_state` the state is not reset between examples. By default a network
    that hears its answers hears the right ones. Each call starts its optimiser afresh. Outputs
    that stand for logits learn by the cross-entropy.
    """
    from srnlab.engine.learners import learner_for

    end_any_trial()
    if not isinstance(network, Network):
        raise InputError(f"only a Network can be trained here, not {network!r:.60}")
    if not isinstance(ignore, str | None):
        raise InputError(f"ignore must be a symbol or None, not {ignore!r}")
    ignore = BLANK if ignore is None and BLANK not in network.outputs else ignore
    pairs = read_pairs(examples, network.inputs, [*network.outputs, ignore or BLANK])
    if feedback is None:
        feedback = "teacher" if network.cues else "none"
    method = Method(
        learning_rate=learning_rate,
        backpropagation=backpropagation,
        gradient_clip=gradient_clip,
        error_clip=error_clip,
        optimizer=optimizer,
        momentum=momentum,
        batch_size=batch_size,
        feedback=feedback,
        train_hidden_bias=flag("train_bias", train_bias),
        train_output_bias=flag("train_bias", train_bias),
        carry_state=carry_state,
    )
    if method.feedback != "none" and not network.cues:
        network = _hearing_its_answers(network)
    output_activation = network.output_activation
    if network.output_meaning == LOGITS:
        network = network.replace(output_activation="softmax")
    learner = learner_for(network, Corpus(pairs, network.inputs, network.outputs, ignore), method)
    learner.learn(np.arange(len(pairs)))
    learned = learner.network().replace(output_activation=output_activation)
    if not np.isfinite(learned.largest_weight):
        message = f"The network diverged: its weights are no longer numbers. {_MEND}"
        warnings.warn(message, TrainingWarning, stacklevel=2)
    return learned

"""One cached network: how it was trained, what it gets wrong, and a trace of any input."""

from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis import learning
from srnlab.analysis.subjects import labelled
from srnlab.cache import CachedStudy
from srnlab.engine.corpus import Corpus, join_symbols, unit_numbers
from srnlab.engine.network import Network
from srnlab.errors import InputError, unknown
from srnlab.papers.harris_elman.evaluation import Items
from srnlab.papers.kirov_frank import tasks
from srnlab.papers.kirov_frank.machines import MACHINES, PROPOSED
from srnlab.store.corpora import read_examples
from srnlab.store.tables import read_table

Tables = dict[str, pd.DataFrame]


def _mistakes(network: Network, corpus: Corpus, lengths: np.ndarray) -> Tables:
    """Accuracy by length, and each wrong example with its output. `·` marks an unscored step."""
    chosen = learning.responses(network, corpus)
    right, wrong = learning.right_examples(chosen, corpus), learning.wrong_steps(chosen, corpus)
    written = np.where(corpus.steps.answers > 0, np.array(network.outputs)[chosen], "·")
    rows = []
    for number in sorted(np.flatnonzero(~right).tolist(), key=lambda number: lengths[number]):
        example, steps = corpus.examples[number], slice(*corpus.steps.starts[number : number + 2])
        texts = map(join_symbols, (example.input, example.target, list(written[steps])))
        rows.append((lengths[number], *texts, " ".join(map(str, np.flatnonzero(wrong[steps]) + 1))))
    accuracy = learning.accuracy_by_length({0: right}, lengths, corpus.weights)
    return {
        "accuracy": accuracy.drop(columns="seed"),
        "wrong": pd.DataFrame(rows, columns=["length", "input", "target", "output", "wrong_steps"]),
    }


def _recall_mistakes(study: CachedStudy, network: Network, seed: int, settings: Any) -> Tables:
    examples = read_examples(study.folder / "corpus" / f"{settings['task']}.csv")
    corpus = tasks.recall_corpus(examples, settings["alphabet_size"])
    return _mistakes(network, corpus, corpus.lengths // 2)


def _corpus_mistakes(study: CachedStudy, network: Network, seed: int, settings: Any) -> Tables:
    splits = {}
    for split in ("train", "test"):
        if examples := read_examples(study.folder / "corpus" / f"{split}.csv"):
            corpus = Corpus(examples, network.inputs, network.outputs, settings["no_target"])
            splits[split] = _mistakes(network, corpus, corpus.lengths)
    return {
        name: pd.concat([labelled(own[name], split=split) for split, own in splits.items()])
        for name in splits["train"]
    }


def _script_mistakes(study: CachedStudy, network: Network, seed: int, settings: Any) -> Tables:
    """A stream has no lengths, so these go by slot."""
    items = Items(read_table(study.folder / "corpus.csv"))
    top = np.array(items.words)[items.run(network, seed).output.argmax(axis=1)]
    rows = items.table.assign(target=items.table.word, output=top, accuracy=top == items.table.word)
    wrong = rows[~rows.accuracy].groupby(["slot", "target", "output"]).size()
    return {
        "accuracy": rows.groupby(["slot", "role"], as_index=False).accuracy.mean(),
        "wrong": wrong.reset_index(name="times"),
    }


_MISTAKES = {
    "kirov_frank": _recall_mistakes,
    "harris_elman": _script_mistakes,
    "corpora": _corpus_mistakes,
}


def network_tables(study: CachedStudy, seed: int) -> Tables:
    outcome, settings = study.outcome(seed), study.block(seed).settings
    row = {key: value for key, value in study.rows[seed].items() if key not in ("task", "seed")}
    described = row | {key: value for key, value in settings.items() if key != "block"}
    return {
        "settings": pd.DataFrame({"name": list(described), "value": map(str, described.values())}),
        "curve": learning.learning_curves([outcome]).drop(columns="seed").dropna(axis=1, how="all"),
        **_MISTAKES[study.name.partition("/")[0]](study, outcome.network, seed, settings),
    }


def _recall_targets(symbols: list[str]) -> list[str] | None:
    """The right outputs, if the input is a string followed by cues that it can answer."""
    string = [int(symbol) for symbol in symbols if symbol.isdigit()]
    cues = symbols[len(string) :]
    if any(cue.isdigit() or cues.count(cue) > len(string) for cue in cues):
        return None
    return list(tasks.example(string, cues).target)


def _state_after_script(study: CachedStudy, network: Network) -> np.ndarray:
    if not study.name.startswith("harris_elman/"):
        raise InputError("only the networks of harris_elman have scripts to start after")
    words = read_table(study.folder / "corpus.csv").query("script == 0").word
    return network.run(list(words)).hidden[-1]


def trace_table(
    study: CachedStudy, seed: int, text: str, machine: str | None, after_script: bool = False
) -> pd.DataFrame:
    """The network's trace. For a recall task, also the target and a machine's state."""
    network = study.outcome(seed).network
    trace = network.run(text, _state_after_script(study, network) if after_script else None)
    if not trace.inputs:
        raise InputError(f"the input is empty. Use the symbols {', '.join(network.inputs)}")
    frame = trace.to_frame()
    if not study.name.startswith("kirov_frank/"):
        if machine:
            raise InputError("only the recall tasks of kirov_frank have idealized machines")
        return frame
    name = machine or PROPOSED[study.name.rpartition("/")[2]]
    if name not in MACHINES:
        raise InputError(unknown("machine", name, MACHINES))
    automaton = MACHINES[name](len(network.outputs) - 1)
    inputs = unit_numbers(trace.inputs, network.inputs, "input")[None]
    try:
        states = automaton.states(inputs)[0]
    except OverflowError:
        raise InputError(f"the input is too long for the {name} machine's pointer") from None
    beside: dict[str, Any] = {}
    if targets := _recall_targets(trace.inputs):
        missed = [t not in (tasks.NULL, s) for t, s in zip(targets, trace.symbols, strict=True)]
        beside = {"target": targets, "wrong": missed}
    beside |= {
        f"{name}_{v}": column for v, column in zip(automaton.variables, states.T, strict=True)
    }
    return pd.concat([frame.iloc[:, :3], pd.DataFrame(beside), frame.iloc[:, 3:]], axis=1)

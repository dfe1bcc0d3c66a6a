"""What the commands and the report show of Kirov & Frank's networks."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from srnlab.analysis.mistakes import mistakes
from srnlab.config.studies import stored_settings
from srnlab.engine.network import Network
from srnlab.engine.symbols import has_words
from srnlab.engine.training import Run
from srnlab.errors import InputError, one_of
from srnlab.kirov_frank import corpus as tasks
from srnlab.kirov_frank.machines import AUTOMATA, PROPOSED
from srnlab.kirov_frank.settings import RecallCorpus, RecallSettings
from srnlab.kirov_frank.training import start, untrained_network
from srnlab.presenter import ExplorerGuide, Presenter, TraceOptions
from srnlab.store.cache import CachedStudy
from srnlab.store.networks import Block
from srnlab.store.results import Results


def recall_mistakes(study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
    """Test a network on the corpus that its own stored settings describe."""
    block = study.block(seed)
    settings = stored_settings(RecallCorpus, block)
    examples = tasks.task_examples(block.settings["task"], settings)
    corpus = tasks.recall_corpus(examples, settings.alphabet_size)
    return mistakes(study.outcome(seed).network, corpus, corpus.lengths // 2)


def _targets(symbols: list[str]) -> list[str] | None:
    """Give the right outputs, if the input is a string followed by cues that it can answer."""
    string = [int(symbol) for symbol in symbols if symbol.isdigit()]
    cues = symbols[len(string) :]
    if any(cue.isdigit() or cues.count(cue) > len(string) for cue in cues):
        return None
    return list(tasks.example(string, cues).target)


def recall_trace(study: CachedStudy, seed: int, text: str, machine: str | None) -> pd.DataFrame:
    """Give a network's trace, with the targets and an idealized machine's state beside it."""
    network = study.outcome(seed).network
    trace = network.run(text)
    name = one_of("machine", machine or PROPOSED[study.name.rpartition("/")[2]], AUTOMATA)
    automaton = AUTOMATA[name](len(network.outputs) - 1)
    try:
        states = np.array(list(automaton.walk(trace.inputs)), float)
    except OverflowError:
        raise InputError(f"the input is too long for the {name} machine's pointer") from None
    beside: dict[str, Any] = {}
    if targets := _targets(trace.inputs):
        missed = [t not in (tasks.NULL, s) for t, s in zip(targets, trace.symbols, strict=True)]
        beside = {"target": targets, "wrong": missed}
    for variable, column in zip(automaton.variables, states.T, strict=True):
        beside[f"{name}_{variable}"] = column
    frame = trace.to_frame()
    return pd.concat([frame.iloc[:, :3], pd.DataFrame(beside), frame.iloc[:, 3:]], axis=1)


class RecallPresenter(Presenter):
    trace_options = ("machine",)

    def mistakes(self, study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
        return recall_mistakes(study, seed)

    def trace(
        self, study: CachedStudy, seed: int, text: str, options: TraceOptions
    ) -> pd.DataFrame:
        return recall_trace(study, seed, text, options.machine)

    def explorer_guide(self, results: Results, folder: str, block: Block) -> ExplorerGuide:
        task = block.settings["task"]
        gap = " " if has_words(block.outcomes[0].network.inputs) else ""
        return ExplorerGuide(
            name=f"{folder}/{task}",
            sample=gap.join("01101"),
            task="recall",
            cues=[tasks.CUE[way] for way in tasks.directions(task)],
            switches=task == "interleaved",
            glossary="F asks for the next symbol from the front, and B from the back. The output N "
            "means “nothing”.",
        )

    def restart(self, block: Block, folder: Path, seed: int) -> Run:
        return start(stored_settings(RecallSettings, block), block.settings["task"], seed)

    def untrained(self, block: Block, seed: int) -> Network:
        return untrained_network(
            stored_settings(RecallSettings, block), block.settings["task"], seed
        )

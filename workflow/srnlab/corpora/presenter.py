"""What the commands and the report show of the networks that learned a user's corpus."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from srnlab.analysis.lines import with_unknown
from srnlab.analysis.mistakes import mistakes
from srnlab.analysis.subjects import labelled
from srnlab.analysis.surprisal import counted_bits, surprisals
from srnlab.config.studies import stored_settings
from srnlab.corpora import explorer, findings
from srnlab.corpora.experiments.page import ExperimentPage
from srnlab.corpora.measuring.stored import input_lengths, stored_corpora
from srnlab.corpora.settings import CorpusTraining
from srnlab.corpora.training import Trainer
from srnlab.corpora.units import untrained_twin
from srnlab.engine.corpus import Corpus
from srnlab.engine.history import NOT_DIVERGED
from srnlab.engine.network import Network
from srnlab.engine.symbols import CUE, END, START, UNKNOWN, split_symbols, tidy
from srnlab.engine.training import Run
from srnlab.errors import InputError
from srnlab.presenter import ExplorerGuide, Presenter, TraceOptions
from srnlab.store.cache import CachedStudy
from srnlab.store.corpora import read_examples, read_stored_codes
from srnlab.store.manifest import Reading
from srnlab.store.networks import Block
from srnlab.store.results import Results
from srnlab.store.tables import Tables
from srnlab.wording import joined

_LONGEST_ANSWER = 100
_MOST_SURPRISING = 200


def corpora_of(study: CachedStudy, seed: int) -> dict[str, Corpus]:
    files = {split: study.trained_on(seed, f"corpus/{split}.csv") for split in ("train", "test")}
    return stored_corpora(study.block(seed), files)


def corpus_mistakes(study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
    """For a text, `accuracy` is in bits, and `wrong` lists the most surprising symbols."""
    network, settings = study.outcome(seed).network, study.block(seed).settings
    corpora, task, splits = corpora_of(study, seed), settings.get("task"), {}
    if task == "predict":
        for split, corpus in corpora.items():
            rows = surprisals(network, corpus, settings["carry_state"])
            unigram, bigram = np.mean(counted_bits(corpora["train"], corpora[split]), axis=1)
            means = {"bits": rows.bits.mean(), "unigram_bits": unigram, "bigram_bits": bigram}
            wrong = rows.nlargest(_MOST_SURPRISING, "bits")
            splits[split] = {"accuracy": pd.DataFrame([means]), "wrong": wrong}
    else:
        splits = {s: mistakes(network, c, input_lengths(c, task)) for s, c in corpora.items()}
    return {
        name: pd.concat([labelled(found[name], split=split) for split, found in splits.items()])
        for name in splits["train"]
    }


def corpus_trace(study: CachedStudy, seed: int, text: str, warms_up: bool) -> pd.DataFrame:
    """Add the task's markers to the input, unless it has them, and follow it.

    The explorer does the same in report/templates/trial.js.
    """
    network, settings = study.outcome(seed).network, study.block(seed).settings
    task, is_stream, state = settings.get("task"), settings.get("carry_state"), None
    if warms_up:
        if not is_stream:
            raise InputError("--warm-up goes with a stream. This network starts each input afresh.")
        examples = read_examples(study.trained_on(seed, "corpus/train.csv"))
        state = network.run(explorer.start_of_stream(examples)[0]).hidden[-1]
    typed = split_symbols(tidy(text), network.inputs)
    symbols = with_unknown(typed, network)
    unseen = [repr(symbol) for symbol in dict.fromkeys(typed) if symbol not in network.inputs]
    if task == "predict" and not is_stream and symbols[:1] != [START]:
        symbols = [START, *symbols]
    if task == "classify" and END not in symbols:
        symbols = [*symbols, END]
    if task == "transduce" and CUE not in symbols:
        answer = network.run(symbols + [CUE] * _LONGEST_ANSWER).symbols[len(symbols) :]
        symbols += [CUE] * (answer.index(END) + 1 if END in answer else len(answer))
    frame = network.run(symbols, state).to_frame()
    if unseen:
        frame.attrs["note"] = f"The network has no unit for {joined(unseen)}, and got {UNKNOWN}."
    return frame


class CorpusPage(NamedTuple):
    """One entry's part of the report. Only a grid or stimuli make an `experiment`."""

    experiment: ExperimentPage | None
    paragraphs: list[str]


def corpus_page(results: Results, reading: Reading) -> CorpusPage:
    tables = Tables({}, lambda name: results.table(f"{reading.folder}/{name}"))
    experiment = ExperimentPage(tables) if len(tables("cells")) else None
    has_grid = experiment is not None and experiment.axes
    return CorpusPage(experiment, [] if has_grid else findings.description(results, reading))


class CorpusPresenter(Presenter):
    analysed = NOT_DIVERGED
    trace_options = ("warm_up",)

    def mistakes(self, study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
        return corpus_mistakes(study, seed)

    def trace(
        self, study: CachedStudy, seed: int, text: str, options: TraceOptions
    ) -> pd.DataFrame:
        return corpus_trace(study, seed, text, options.warm_up)

    def details(self, results: Results) -> dict[str, Any]:
        return {each.name: corpus_page(results, each) for each in results.readings("corpora")}

    def explorer_guide(self, results: Results, folder: str, block: Block) -> ExplorerGuide:
        train, test = (
            results.path(f"data/{folder}/corpus/{split}.csv") for split in ("train", "test")
        )
        return explorer.guide(folder, train, test, block)

    def restart(self, block: Block, folder: Path, seed: int) -> Run:
        settings, corpus = stored_settings(CorpusTraining, block), folder / "corpus"
        names = dict.fromkeys(["train", *(str(s.file) for s in settings.stages if s.file)])
        parts = {name: read_examples(corpus / f"{name}.csv") for name in names}
        is_coded = block.outcomes[0].network.input_codes is not None
        codes = read_stored_codes(corpus / "codes.csv") if is_coded else {}
        return Trainer(settings, parts, codes).start(seed)

    def untrained(self, block: Block, seed: int) -> Network:
        settings = stored_settings(CorpusTraining, block)
        return untrained_twin(settings, block.outcomes[0].network, seed)

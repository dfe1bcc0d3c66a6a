"""Training on a user's examples."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count

import numpy as np

from srnlab.corpora.settings import CorpusTraining
from srnlab.corpora.units import (
    WINDOW,
    Codes,
    code_matrix,
    gives_features,
    unit_symbols,
    unscored_symbol,
    untrained_network,
)
from srnlab.engine.calibration import calibrated
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.learners import learner_for
from srnlab.engine.method import Learning, Method
from srnlab.engine.outcome import Outcome
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Run, Stage, all_reach, cyclic_stage, sampled_stage
from srnlab.errors import InputError
from srnlab.files import digest
from srnlab.jobs.files import Files
from srnlab.store.corpora import read_examples, read_stored_codes


class Trainer:
    """Starts networks on one corpus. Their tests draw from it too, and never from a test file."""

    def __init__(
        self, settings: CorpusTraining, parts: Mapping[str, Sequence[Example]], codes: Codes
    ) -> None:
        """`parts` has the examples of `train`, and those of each stage that names another part."""
        examples = [example for part in parts.values() for example in part]
        inputs, outputs = unit_symbols(settings, examples, bool(codes))
        window = WINDOW if settings.carry_state else None
        ignore = unscored_symbol(settings.task, settings.no_target)
        self._corpus = Corpus(examples, inputs, outputs, ignore, window=window)
        names = np.repeat(list(parts), [len(part) for part in parts.values()])
        if window:  # a window belongs to the part in which it begins
            names = np.repeat(names, [len(example.input) for example in examples])[::window]
        self._is_in = {name: names == name for name in parts}
        self._samplers = {
            name: Sampler(self._corpus.weights * is_in)
            for name, is_in in self._is_in.items()
            if not window
        }
        self._codes = {"input_codes": code_matrix(codes, inputs)} if codes else {}
        if codes and gives_features(settings):
            self._codes["output_codes"] = code_matrix(codes, outputs)
        untested = {"test_examples": 0} if settings.task == "predict" else {}
        self._settings = settings.model_copy(update=untested)

    def _stage(
        self, learner: Learning, stream: Stream, part: str, settings: CorpusTraining
    ) -> Stage:
        if not settings.carry_state:
            stage = sampled_stage(learner, self._samplers[part], stream, settings)
            weights = self._corpus.weights * self._is_in[part]
            return stage._replace(confirms=partial(all_reach, learner, weights))
        windows, epoch = np.flatnonzero(self._is_in[part]), WINDOW * settings.epoch_examples
        if not len(windows):
            raise InputError(f"the stream of {part} is shorter than a window of {WINDOW} symbols")
        lengths, last_mark = self._corpus.lengths[windows], epoch * settings.max_epochs
        stage = cyclic_stage(learner, lengths, count(epoch, epoch), last_mark, int(windows[0]))
        return stage._replace(learning_rate=settings.learning_rate)

    def start(self, seed: int) -> Run:
        settings, corpus = self._settings, self._corpus
        network = untrained_network(settings, corpus.inputs, corpus.outputs, seed, **self._codes)
        biases = dict.fromkeys(["train_hidden_bias", "train_output_bias"], settings.train_bias)
        learner = learner_for(network, corpus, Method.of(settings, **biases))
        stream = Stream("corpora", seed, "examples")
        stages = [
            self._stage(learner, stream, part or "train", stage)
            for part, stage in settings.in_stages()
        ]
        run = Run(learner, seed, stages, settings.target_accuracy)
        if settings.task == "predict":
            run.completed = partial(calibrated, corpus=corpus, is_stream=settings.carry_state)
        return run


def train(
    files: Files, seeds: range, settings: CorpusTraining, digests: dict[str, str]
) -> Iterator[Outcome]:
    parts, codes = {}, {}
    for path in files.inputs("corpus"):
        parts[path.stem] = read_examples(path)
        files.confirm(path, digest(parts[path.stem]) == digests[path.stem])
    for path in files.inputs("codes"):
        codes = read_stored_codes(path)
        files.confirm(path, digest(codes) == digests["codes"])
    trainer = Trainer(settings, parts, codes)
    for seed in seeds:
        yield trainer.start(seed).finish()

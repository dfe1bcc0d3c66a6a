"""Training on a user's examples."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from srnlab.engine.calibration import calibrated
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.learner import Learner
from srnlab.engine.randomness import Sampler, Stream
from srnlab.engine.training import Run, cyclic_run, sampled_run
from srnlab.files import digest
from srnlab.jobs.blocks import seeds_of
from srnlab.jobs.files import Files
from srnlab.kinds.corpora.settings import CorpusTraining
from srnlab.kinds.corpora.units import (
    WINDOW,
    Codes,
    code_matrix,
    gives_features,
    unit_symbols,
    unscored_symbol,
    untrained_network,
)
from srnlab.store.corpora import read_examples, read_stored_codes
from srnlab.store.networks import Block, write_block


class Trainer:
    """Starts networks on one corpus. Their tests draw from it too, and never from a test file."""

    def __init__(self, settings: CorpusTraining, examples: Sequence[Example], codes: Codes) -> None:
        inputs, outputs = unit_symbols(settings, examples, bool(codes))
        window = WINDOW if settings.carry_state else None
        ignore = unscored_symbol(settings.task, settings.no_target)
        self._corpus = Corpus(examples, inputs, outputs, ignore, window=window)
        self._sampler = Sampler(self._corpus.weights)
        self._codes = {"input_codes": code_matrix(codes, inputs)} if codes else {}
        if codes and gives_features(settings):
            self._codes["output_codes"] = code_matrix(codes, outputs)
        untested = {"test_examples": 0} if settings.task == "predict" else {}
        self._settings = settings.model_copy(update=untested)

    def start(self, seed: int) -> Run:
        settings, corpus = self._settings, self._corpus
        learner = Learner(
            untrained_network(settings, corpus.inputs, corpus.outputs, seed, **self._codes),
            corpus,
            learning_rate=settings.learning_rate,
            backpropagation=settings.backpropagation,
            gradient_clip=settings.gradient_clip,
            carry_state=settings.carry_state,
            train_hidden_bias=settings.train_bias,
            train_output_bias=settings.train_bias,
        )
        if settings.carry_state:
            epoch = WINDOW * settings.epoch_examples
            marks, last_mark = count(epoch, epoch), epoch * settings.max_epochs
            run = cyclic_run(learner, corpus.lengths, seed, marks, last_mark)
        else:
            stream = Stream("corpora", seed, "examples")
            run = sampled_run(learner, self._sampler, stream, seed, settings)
        if settings.task == "predict":
            run.completed = partial(calibrated, corpus=corpus, is_stream=settings.carry_state)
        return run


def run(
    files: Files, settings: CorpusTraining, digests: dict[str, str], block: str, fingerprint: str
) -> None:
    path, seeds, codes = files.input("corpus"), seeds_of(block), {}
    examples = read_examples(path)
    files.confirm(path, digest(examples) == digests["train"])
    for path in files.inputs("codes"):
        codes = read_stored_codes(path)
        files.confirm(path, digest(codes) == digests["codes"])
    trainer = Trainer(settings, examples, codes)
    stored = settings.model_dump() | {"block": [seeds.start, seeds.stop]}
    outcomes = [trainer.start(seed).finish() for seed in seeds]
    write_block(files.output("networks"), Block(outcomes, stored, fingerprint))

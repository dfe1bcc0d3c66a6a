"""srnlab's own engine, called as the pipeline calls it."""

import numpy as np

from benchmarks.workloads import Weights, Workload
from srnlab.engine.learner import Learner
from srnlab.engine.randomness import Stream
from srnlab.engine.training import cyclic_run, sampled_run


class Engine:
    def __init__(self, work: Workload) -> None:
        self.work = work

    def _learner(self) -> Learner:
        return Learner(
            self.work.network,
            self.work.corpus,
            learning_rate=self.work.rate,
            backpropagation=self.work.settings.backpropagation,
            train_hidden_bias=self.work.kind != "recall",
            train_output_bias=self.work.kind != "recall",
            carry_state=self.work.kind == "stream",
        )

    def weights_after(self, order: np.ndarray) -> Weights:
        learner = self._learner()
        learner.learn(order)
        return vars(learner.network())

    def train(self, rounds: int) -> int:
        work = self.work
        if work.sampler is None:
            lengths = work.corpus.lengths
            items = rounds * len(lengths)
            run = cyclic_run(self._learner(), lengths, 0, [items], items)
            return int(run.finish().curve.presented[-1])
        schedule = work.settings.model_copy(update={"max_epochs": rounds, "target_accuracy": None})
        outcome = sampled_run(self._learner(), work.sampler, Stream("timing"), 0, schedule).finish()
        return int(outcome.curve.presented[-1])

"""srnlab's own engine, called as the pipeline calls it."""

import numpy as np

from benchmarks.workloads import Weights, Workload
from srnlab.engine.learner import Learner
from srnlab.engine.method import Method
from srnlab.engine.randomness import Stream
from srnlab.engine.training import Run, cyclic_stage, sampled_stage


class Engine:
    def __init__(self, work: Workload) -> None:
        self.work = work

    def _learner(self) -> Learner:
        learns = self.work.kind != "recall"
        method = Method.of(
            self.work.settings,
            train_hidden_bias=learns,
            train_output_bias=learns,
            carry_state=self.work.kind == "stream",
        )
        return Learner(self.work.network, self.work.corpus, method)

    def weights_after(self, order: np.ndarray) -> Weights:
        learner = self._learner()
        learner.learn(order)
        return vars(learner.network())

    def train(self, rounds: int) -> int:
        work, learner = self.work, self._learner()
        if work.sampler is None:
            items = rounds * len(work.corpus.lengths)
            stage = cyclic_stage(learner, work.corpus.lengths, [items], items)
        else:
            schedule = work.settings.model_copy(update={"max_epochs": rounds})
            stage = sampled_stage(learner, work.sampler, Stream("timing"), schedule)
        return int(Run(learner, 0, [stage]).finish().curve.presented[-1])

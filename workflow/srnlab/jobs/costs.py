"""Estimates of a job's time and memory, on a core that is a few times slow."""

from dataclasses import dataclass

from srnlab.engine.gates import GATES
from srnlab.engine.method import Method
from srnlab.jobs.blocks import seeds_of
from srnlab.jobs.study import Study


@dataclass(frozen=True)
class Cost:
    """The time and memory that a job needs beyond starting Python, for a cluster's scheduler."""

    seconds: float = 0
    megabytes: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, self.megabytes + other.megabytes)

    def __mul__(self, count: float) -> "Cost":
        """Give the cost of doing the work so many times and keeping all the results."""
        return Cost(self.seconds * count, self.megabytes * count)

    def in_turn(self, count: int) -> "Cost":
        """Give the cost of doing the work so many times in the same memory."""
        return Cost(self.seconds * count, self.megabytes)


def _units(study: Study) -> int:
    return GATES[study.settings.architecture] * study.settings.hidden_units


def _corpus_cost(study: Study) -> Cost:
    return Cost(2e-5, 4e-4) * study.workload.corpus_steps


def training_cost(study: Study, block: str) -> Cost:
    settings, size, method = study.settings, study.workload, Method.of(study.settings)
    inputs = size.symbols if settings.feedback == "none" else 2 * size.symbols
    weights = (
        _units(study) * (settings.hidden_units + inputs) + settings.hidden_units * size.symbols
    )
    seconds_a_step = 3e-7 + 6e-10 * weights
    if not method.is_plain and settings.backpropagation != "full":  # it updates at every window
        seconds_a_step += 2.4e-9 * weights / settings.batch_size
    network = Cost(size.training_steps * seconds_a_step, 2e-5 * (weights + 5 * size.epochs))

    steps_kept = min(method.window or size.longest_example, size.longest_example)
    rows = steps_kept if size.is_stream else steps_kept * settings.batch_size
    row = _units(study) + 5 * settings.hidden_units + 3 * size.symbols
    learner = Cost(megabytes=4e-6 * (rows * row + 6 * weights))
    return network * len(seeds_of(block)) + learner + _corpus_cost(study)


def analysis_cost(study: Study, block: str) -> Cost:
    """Estimate a few passes through the corpus for each network of a block."""
    size, units = study.workload, _units(study)
    passes = Cost(
        seconds=2e-9 * (size.corpus_steps + 1e5) * (units + 10) * (units + size.symbols),
        megabytes=5e-5 * size.states_held * (units + size.symbols),
    )
    return (passes + _corpus_cost(study)).in_turn(len(seeds_of(block)))


def pooling_cost(networks: float) -> Cost:
    """Estimate joining, summarising or drawing the tables of so many networks."""
    return Cost(0.02, 0.6) * networks

"""Estimates of the time and memory that the jobs of a user's corpus need."""

from srnlab.corpora.settings import CorpusSummary, CorpusTraining, StimuliSummary
from srnlab.engine.gates import GATES
from srnlab.jobs.blocks import Cost, learner_cost, seeds_of, training_cost


def _holding(corpus: CorpusSummary) -> Cost:
    """Estimate reading the examples and keeping them in memory."""
    return Cost(2e-5, 4e-4) * corpus.steps + Cost(2e-6, 5e-5) * corpus.legal_symbols


def training(settings: CorpusTraining, corpus: CorpusSummary, block: str) -> Cost:
    epochs = sum(stage.max_epochs for _, stage in settings.in_stages())
    steps = epochs * (settings.epoch_examples + settings.test_examples) * corpus.mean_length
    one = training_cost(settings, steps, corpus.outputs, epochs)
    scratch = learner_cost(
        settings, corpus.outputs, corpus.longest, 1 if settings.carry_state else None
    )
    return one * len(seeds_of(block)) + _holding(corpus) + scratch


def analysis(settings: CorpusTraining, corpus: CorpusSummary, block: str) -> Cost:
    units = GATES[settings.architecture] * settings.hidden_units
    one = _holding(corpus) + Cost(2e-9 * corpus.steps * (units + 10) * (units + corpus.outputs))
    return one.in_turn(len(seeds_of(block)))


def pooling(networks: int) -> Cost:
    return Cost(0.02, 0.5) * networks


def stimuli(table: StimuliSummary, block: str) -> Cost:
    return Cost(2e-4, 1e-4) * table.rows * len(seeds_of(block))


def comparison(networks: int) -> Cost:
    return Cost(0.05, 0.01) * networks

"""Estimates of the time and memory that the jobs of a user's corpus need."""

from srnlab.jobs.blocks import Cost, seeds_of, training_cost
from srnlab.kinds.corpora.settings import CorpusSummary, CorpusTraining


def _holding(corpus: CorpusSummary) -> Cost:
    """Estimate reading the examples and keeping them in memory."""
    return Cost(2e-5, 4e-4) * corpus.steps + Cost(2e-6, 5e-5) * corpus.legal_symbols


def training(settings: CorpusTraining, corpus: CorpusSummary, block: str) -> Cost:
    examples = settings.max_epochs * (settings.epoch_examples + settings.test_examples)
    steps = examples * corpus.mean_length
    one = training_cost(steps, settings.hidden_units, corpus.outputs, settings.max_epochs)
    scratch = Cost(0, 12e-6 * corpus.longest * (settings.hidden_units + corpus.outputs))
    return one * len(seeds_of(block)) + _holding(corpus) + scratch


def analysis(settings: CorpusTraining, corpus: CorpusSummary, block: str) -> Cost:
    units = settings.hidden_units
    one = _holding(corpus) + Cost(2e-9 * corpus.steps * (units + 10) * (units + corpus.outputs))
    return one.in_turn(len(seeds_of(block)))


def pooling(networks: int) -> Cost:
    return Cost(0.02, 0.5) * networks

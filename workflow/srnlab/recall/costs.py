"""Estimates of the time and memory that this paper's jobs need."""

from srnlab.jobs.blocks import Cost, seeds_of, training_cost
from srnlab.recall.settings import RecallSettings


def training(settings: RecallSettings, block: str) -> Cost:
    examples = settings.max_epochs * (settings.epoch_examples + settings.test_examples)
    steps = examples * 2 * min(settings.max_length, settings.length_scale + 1)
    one = training_cost(steps, settings.hidden_units, settings.alphabet_size, settings.max_epochs)
    return one * len(seeds_of(block)) + Cost(megabytes=4e-4 * settings.corpus_steps)


def analysis(settings: RecallSettings, block: str) -> Cost:
    units = settings.hidden_units
    seconds = (settings.corpus_steps + 1e5) * (2e-6 + 3e-10 * units**2)
    megabytes = 4e-4 * settings.corpus_steps + 0.15 * settings.max_length * units
    return Cost(seconds, megabytes).in_turn(len(seeds_of(block)))


def pooling(settings: RecallSettings, networks: int) -> Cost:
    """A reading's tables grow with its networks, and with the square of the strings' length."""
    return Cost(2e-4, 4e-3) * (networks * settings.max_length**2)

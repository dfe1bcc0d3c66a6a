"""Estimates of the time and memory that the jobs of a recall study need."""

from srnlab.engine.gates import GATES
from srnlab.jobs.blocks import Cost, learner_cost, seeds_of, training_cost
from srnlab.recall.settings import RecallSettings


def training(settings: RecallSettings, block: str) -> Cost:
    epochs = sum(stage.max_epochs for _, stage in settings.in_stages())
    examples = epochs * (settings.epoch_examples + settings.test_examples)
    steps = examples * 2 * min(settings.max_length, settings.length_scale + 1)
    one = training_cost(settings, steps, settings.alphabet_size + 2, epochs)
    scratch = learner_cost(settings, settings.alphabet_size + 2, 3 * settings.max_length)
    return one * len(seeds_of(block)) + Cost(megabytes=4e-4 * settings.corpus_steps) + scratch


def analysis(settings: RecallSettings, block: str) -> Cost:
    units = GATES[settings.architecture] * settings.hidden_units
    seconds = (settings.corpus_steps + 1e5) * (2e-6 + 3e-10 * units**2)
    megabytes = 4e-4 * settings.corpus_steps + 0.15 * settings.max_length * units
    return Cost(seconds, megabytes).in_turn(len(seeds_of(block)))


def pooling(settings: RecallSettings, networks: int) -> Cost:
    """A reading's tables grow with its networks, and with the square of the strings' length."""
    return Cost(2e-4, 4e-3) * (networks * settings.max_length**2)

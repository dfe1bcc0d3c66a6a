"""Estimates of the time and memory that this paper's jobs need."""

from srnlab.jobs.blocks import Cost, seeds_of, training_cost
from srnlab.kinds.harris_elman.settings import ScriptSummary, StreamTraining


def training(settings: StreamTraining, script: ScriptSummary, block: str) -> Cost:
    one = training_cost(settings.items, settings.hidden_units, script.vocabulary, 100)
    return one * len(seeds_of(block)) + Cost(megabytes=1e-3 * script.items)


def analysis(settings: StreamTraining, script: ScriptSummary, block: str) -> Cost:
    """Estimate one pass through the corpus for each network of a block."""
    values = script.items * (settings.hidden_units + script.vocabulary)
    seconds = 5e-5 * script.items + 1e-9 * values * settings.hidden_units
    return Cost(seconds, 5e-5 * values).in_turn(len(seeds_of(block)))


def pooling(networks: int) -> Cost:
    return Cost(0.02, 0.6) * networks

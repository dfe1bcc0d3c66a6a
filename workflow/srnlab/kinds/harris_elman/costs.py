"""Estimates of the time and memory that this paper's jobs need."""

from srnlab.engine.gates import GATES
from srnlab.jobs.blocks import Cost, learner_cost, seeds_of, training_cost
from srnlab.kinds.harris_elman.settings import ScriptSummary, StreamTraining

_LONGEST_SCRIPT = 1_000  # items


def training(settings: StreamTraining, script: ScriptSummary, block: str) -> Cost:
    epochs = sum(stage.max_epochs or 100 for stage in settings.stages) or 100
    one = training_cost(settings, settings.items * epochs / 100, script.vocabulary, epochs)
    scratch = learner_cost(settings, script.vocabulary, _LONGEST_SCRIPT, at_once=1)
    return one * len(seeds_of(block)) + Cost(megabytes=1e-3 * script.items) + scratch


def analysis(settings: StreamTraining, script: ScriptSummary, block: str) -> Cost:
    """Estimate one pass through the corpus for each network of a block."""
    values = script.items * (
        GATES[settings.architecture] * settings.hidden_units + script.vocabulary
    )
    seconds = 5e-5 * script.items + 1e-9 * values * settings.hidden_units
    return Cost(seconds, 5e-5 * values).in_turn(len(seeds_of(block)))


def pooling(networks: int) -> Cost:
    return Cost(0.02, 0.6) * networks

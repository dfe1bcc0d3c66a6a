"""How a corpus meets its network: which units there are, and their first weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from srnlab.corpora.settings import CorpusTraining
from srnlab.engine.corpus import Example, alphabets
from srnlab.engine.initial import random_network
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream
from srnlab.engine.symbols import BLANK, CUE, UNKNOWN

WINDOW = 20  # the steps of a stream that count as one example, and that errors go back through

Codes = dict[str, list[float]]  # each symbol's features


def unscored_symbol(task: str | None, no_target: str | None) -> str | None:
    return no_target if task in (None, "aligned") else BLANK


def gives_features(settings: CorpusTraining) -> bool:
    """Tell whether codes, if there are any, are the targets as well as the inputs."""
    return settings.output_activation != "softmax" and settings.task != "classify"


def unit_symbols(
    settings: CorpusTraining, examples: Sequence[Example], has_codes: bool
) -> tuple[list[str], list[str]]:
    """List the inputs and outputs. The unknown symbol gets a unit for what a test may bring."""
    inputs, outputs = alphabets(examples, unscored_symbol(settings.task, settings.no_target))
    if settings.task not in (None, "aligned") and not has_codes:
        inputs = sorted({*inputs, UNKNOWN})
    if settings.task == "predict":
        outputs = inputs if settings.carry_state else sorted({*outputs, *{UNKNOWN} & {*inputs}})
    return inputs, outputs


def code_matrix(codes: Codes, symbols: Sequence[str]) -> np.ndarray:
    """Give each symbol's row of features. A marker without a code gets a unit of its own."""
    extra = [symbol for symbol in symbols if symbol not in codes]
    nothing = [0.0] * len(next(iter(codes.values())))
    return np.array([[*codes.get(s, nothing), *(s == e for e in extra)] for s in symbols], float)


def untrained_network(
    settings: CorpusTraining, inputs: Sequence[str], outputs: Sequence[str], seed: int, **codes: Any
) -> Network:
    return random_network(
        Stream("corpora", seed, "weights"),
        inputs,
        outputs,
        settings.hidden_units,
        settings.weight_range,
        settings.recurrent_range,
        settings.architecture,
        [CUE] if settings.feedback != "none" else (),
        activation=settings.activation,
        output_activation=settings.output_activation,
        initial_state=settings.initial_context,
        **codes,
        **({} if settings.train_bias else {"b_hidden": 0.0, "b_output": 0.0}),
    )


def untrained_twin(settings: CorpusTraining, like: Network, seed: int) -> Network:
    """Give a seed's network before training, with the symbols and codes of a trained one."""
    codes = {"input_codes": like.input_codes, "output_codes": like.output_codes}
    return untrained_network(settings, like.inputs, like.outputs, seed, **codes)

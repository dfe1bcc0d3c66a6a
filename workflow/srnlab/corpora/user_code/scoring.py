"""Giving networks to a user's measure. All of this runs in the user's process."""

import math
import random
import warnings
from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

import numpy as np

from srnlab.config.calls import Call
from srnlab.corpora.user_code.calling import function_of
from srnlab.corpora.user_code.curves import curve_of
from srnlab.corpora.user_code.mistakes import CodeError, NotFiniteError
from srnlab.corpora.user_code.record import Score
from srnlab.engine.network import Network
from srnlab.errors import TrainingWarning
from srnlab.store.scope import BeforeTrainingError, Scope, reading_only

# What no training would mend. A division by zero, say, may come from the network's ignorance.
_SURE_MISTAKES = (NameError, ImportError, AttributeError, TypeError, SyntaxError)


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


def _checked(result: object, place: str, seed: int) -> Score:
    if result is None:
        return None
    if hasattr(result, "to_frame") and hasattr(result, "index"):  # spares importing pandas
        return curve_of(result, place, seed)
    if isinstance(result, np.ndarray) and not result.ndim:
        result = result.item()
    if isinstance(result, bool | np.bool_):
        return bool(result)
    if not isinstance(result, Real):
        raise CodeError(
            f"{place} returned {type(result).__name__}. It must return a number, True, False, "
            "None, or for a curve a pandas Series."
        )
    if not math.isfinite(result):
        raise NotFiniteError(
            f"{place} returned {result} for seed {seed}. If the measure does not apply to this "
            "network, return None. The network is then left out, and counted."
        )
    return float(result)


def score(
    call: Call, networks: Iterable[tuple[int, Network]], scope: Scope
) -> tuple[list[Score], int]:
    """Score each network, and count those that diverged or collapsed as the measure trained them.

    A network's seed decides any random numbers that the measure draws.
    """
    scores, failed = [], 0
    seed_global_generators(0)  # for what the file draws as it loads, which all blocks must share
    with reading_only(scope), function_of(call, ["network"]) as measure:
        for seed, network in networks:
            seed_global_generators(seed)
            with warnings.catch_warnings(
                record=True, action="always", category=TrainingWarning
            ) as caught:
                scores.append(_checked(measure(network), measure.place, seed))
            failed += any(each.category is TrainingWarning for each in caught)
            for each in caught:
                warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
    return scores, failed


class Trial(NamedTuple):
    """What a measure gave for an untrained network, or what there is to warn of."""

    score: Score = None
    warning: str = ""


def try_untrained(call: Call, network: Network, scope: Scope) -> Trial:
    try:
        with warnings.catch_warnings(action="ignore"):
            (first, second), _ = score(call, [(0, network), (0, network)], scope)
    except NotFiniteError:
        return Trial()
    except CodeError as error:
        if isinstance(error.__cause__, BeforeTrainingError):
            return Trial()
        if error.__cause__ is None or isinstance(error.__cause__, _SURE_MISTAKES):
            raise CodeError(f"{error} (This was a try on an untrained network.)") from None
        return Trial(warning=f"fails before training: {error}")
    if first != second:
        return Trial(
            first,
            "gave one network two scores, so its results cannot be repeated. Within the function, "
            "draw from `np.random` or `random`, which srnlab seeds, or make a generator from "
            "`network.training.seed`.",
        )
    return Trial(first)

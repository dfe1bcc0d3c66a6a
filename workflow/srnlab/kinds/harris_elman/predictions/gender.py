"""Does an LSTM keep the gender that the paper's network loses?"""

from functools import partial

import pandas as pd

from srnlab.analysis.answers import NO, PARTLY, UNDECIDED, YES, CannotTellError, interval
from srnlab.engine.network import Network
from srnlab.grids.answering import (
    NEGATIVE,
    POSITIVE,
    TRAINED,
    UNTRAINED,
    trained_cells,
    write_answer,
)
from srnlab.grids.cells import Cell
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kinds.harris_elman.evaluation import Items
from srnlab.kinds.harris_elman.forgetting import HELD
from srnlab.kinds.harris_elman.predictions.variants import variant_items
from srnlab.kinds.harris_elman.settings import VariantTraining
from srnlab.kinds.harris_elman.training import untrained_network

_PAPER, _SAME_TRAINING = "srn", "srn_trained_alike"
_SYSTEMS = {TRAINED: "lstm", POSITIVE: "reminded", NEGATIVE: "shuffled", UNTRAINED: "untrained"}


def measure(network: Network, seed: int, variant: str) -> pd.DataFrame:
    """Give each pronoun's margin, in an order of the scripts that the network never saw."""
    items = Items(variant_items(variant, seed, fresh=True))
    margins = items.margins({seed: items.run(network, seed, fresh=True)})
    return margins.loc[margins.group == "pronouns", ["seed", "slot", "margin"]]


def _held(scores: pd.DataFrame, system: str) -> pd.DataFrame:
    """Give the interval of each slot's margin."""
    slots = scores[scores.system == system].groupby("slot").margin
    if not len(slots):
        raise CannotTellError(f"There are no usable networks of the system {system}.")
    return pd.DataFrame({slot: interval(own, system)._asdict() for slot, own in slots}).T


def rule(scores: pd.DataFrame, case: str) -> tuple[str, str]:
    """Look at the pronouns whose margin is reliably below `HELD` in the paper's network."""
    paper = _held(scores, _PAPER)
    lost = paper.index[paper.high < HELD]
    if lost.empty:
        raise CannotTellError("The paper's network reliably loses no pronoun.")
    own = _held(scores, _SYSTEMS[case]).loc[lost]
    is_kept = own.low > HELD
    if is_kept.all():
        answer = YES
    elif is_kept.any():
        answer = PARTLY
    else:
        answer = NO if (own.high < HELD).all() else UNDECIDED
    evidence = (
        f"The paper's network has a margin reliably below {HELD} at {len(lost)} of {len(paper)} "
        f"pronouns, with a mean of {paper['mean'][lost].mean():.2f}. The LSTM's is reliably above "
        f"it at {is_kept.sum()} of those, with a mean of {own['mean'].mean():.2f}."
    )
    if case == TRAINED and _SAME_TRAINING in set(scores.system):
        alike = _held(scores, _SAME_TRAINING).loc[lost]
        evidence += (
            " A simple network with the same training has that at "
            f"{(alike.low > HELD).sum()}, with a mean of {alike['mean'].mean():.2f}."
        )
        if (alike.low > HELD).all():
            evidence += " So the training is enough to keep the gender, and gates are not needed."
    return answer, evidence


def run(files: Files, cells: list[Cell[VariantTraining]]) -> None:
    parts = [pd.DataFrame({"system": pd.array([], "str"), "seed": [], "slot": [], "margin": []})]
    for cell in trained_cells(files, cells):
        system, variant = " ".join(cell.levels.values()), cell.settings.variant
        for seed, network in cell.networks.items():
            parts.append(measure(network, seed, variant).assign(system=system))
            if system == _SYSTEMS[TRAINED]:
                untrained = untrained_network(cell.settings, network.inputs, seed)
                parts.append(measure(untrained, seed, variant).assign(system=_SYSTEMS[UNTRAINED]))
    scores = pd.concat(parts).astype({"seed": int, "slot": int})
    write_tables(files, {"scores": scores})
    write_answer(files, "Does an LSTM keep the gender?", partial(rule, scores))

"""What an experiment's measures are called, in the user's own names for the conditions."""

import pandas as pd

from srnlab.corpora.experiments.design import MEASURES
from srnlab.wording import joined, quoted


def measure_name(measure: str, references: pd.DataFrame) -> str:
    if measure not in ("preferred", "effect_bits"):
        return MEASURES.get(measure, measure)
    first = joined(map(quoted, references.reference.unique()), "or")
    if measure == "preferred":
        return f"Share of items in which {first} is preferred"
    return f"Advantage in bits of {first}"


def condition_name(condition: str, references: pd.DataFrame) -> str:
    """Name a condition together with what it is set against."""
    against = references.reference[references.condition == condition]
    return f"{quoted(condition)} against {joined(map(quoted, against), 'or')}"


def pairing(references: pd.DataFrame) -> str:
    """Say what is set against what."""
    pairs = [condition_name(name, references) for name in references.condition.unique()]
    return (
        f"Each item sets {joined(pairs)}. The latter is the reference. It is preferred if its "
        "critical words surprise the network less, and its advantage is the difference."
    )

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


def pairing(references: pd.DataFrame) -> str:
    """Say what is set against what."""
    pairs = [
        f"{quoted(row.condition)} against {quoted(row.reference)}"
        for row in references.itertuples()
    ]
    return (
        f"Each item sets {joined(pairs)}. The latter is the reference. It is preferred if its "
        "critical words surprise the network less, and its advantage is the difference."
    )

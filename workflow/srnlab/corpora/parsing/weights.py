"""The `weight` column."""

import math

from srnlab.corpora.parsing.numbers import read_numbers
from srnlab.corpora.parsing.sheets import Sheet


def read_weights(sheet: Sheet) -> dict[int, float]:
    missing = [row for row in sheet.rows if sheet.cell(row, "weight") == ""]
    if len(missing) == len(sheet.rows):
        return dict.fromkeys(sheet.rows, 1.0)
    if missing:
        problem = "the weight is missing. Give one, or 0 to keep it out of training."
        raise sheet.error(missing[0], problem)
    weights = read_numbers(sheet, "weight", "weight")
    for row, weight in weights.items():
        if not 0 <= weight < math.inf:
            problem = f"the weight {weight:g} is negative or too large. Use 0 or more."
            raise sheet.error(row, problem)
    if not 0 < sum(weights.values()) < math.inf:
        problem = "the weights add up to 0 or overflow. Give some a weight like 1."
        raise sheet.error(min(weights), problem)
    return weights

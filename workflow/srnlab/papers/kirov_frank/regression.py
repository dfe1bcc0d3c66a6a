"""The logistic regression of section 4.2.1 (Figure 14).

The paper has five predictors, but lag = time − position exactly. Leaving lag out gives the
same predictions and coefficients that are identified.
"""

import re
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.tools.sm_exceptions import ModelWarning

from srnlab.analysis.similarity import pearson
from srnlab.analysis.subjects import per_seed
from srnlab.papers.kirov_frank.recall import POINT, mutual_information

PREDICTORS = ["intercept", "backward", "length", "position", "time"]
_NOTE = """
Mixed networks' outputs, pooled. Fitted on first recall at all lengths.
The paper's fifth predictor, lag, equals time - position and is left out.
The standard errors treat outputs as independent, which they are not. The claim's interval
comes from fitting each network apart (regression_by_seed.csv).
"""


def design(points: pd.DataFrame) -> np.ndarray:
    """`time` is the step, from 1, at which the symbol is asked for."""
    backward = (points.direction == "backward").to_numpy()
    length, position = points.length.to_numpy(), points.position.to_numpy()
    time = points.recall.to_numpy() * length + np.where(backward, length + 1 - position, position)
    return np.column_stack([np.ones(len(points)), backward, length, position, time])


def _fit(points: pd.DataFrame, share: np.ndarray) -> Any:
    """A binomial GLM on the counts n·share and n·(1 − share), or None if it has no solution."""
    first = (points.recall == 1).to_numpy()
    share = share.clip(0, 1)
    if not first.any() or np.ptp(share[first]) < 1e-9:
        return None
    counts = points.strings.to_numpy()[:, None] * np.column_stack([share, 1 - share])
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("error", ModelWarning)
        try:
            result = GLM(counts[first], design(points)[first], Binomial()).fit()
        except (ModelWarning, ValueError):
            return None
    return result if result.converged else None


def _predict(result: Any, points: pd.DataFrame) -> np.ndarray:
    return np.full(len(points), np.nan) if result is None else result.predict(design(points))


def pooled_regression(
    confusions: pd.DataFrame, alphabet_size: int
) -> tuple[dict[str, pd.DataFrame], str]:
    """Its tables and its printed summary. Information is a share of the most there can be."""
    groups = confusions.groupby(POINT)
    points = groups["count"].sum().reset_index(name="strings")
    counts = np.zeros((len(points), alphabet_size, alphabet_size + 1))
    cell = np.array([groups.ngroup(), confusions.target, confusions.output], int)
    np.add.at(counts, tuple(cell), confusions["count"].to_numpy())
    share = mutual_information(counts) / np.log2(alphabet_size) if len(points) else np.zeros(0)
    result = _fit(points, share)
    coefficients = pd.DataFrame(
        {"term": PREDICTORS, "coefficient": np.nan, "standard_error": np.nan}
    )
    summary = "No regression: it needs usable mixed networks whose first recall varies.\n"
    if result is not None:
        coefficients = coefficients.assign(coefficient=result.params, standard_error=result.bse)
        printed = str(result.summary(yname="information", xname=PREDICTORS))
        # Without the clock, two builds give the same bytes.
        summary = re.sub(r"(?m)^(Date|Time):.{33}", " " * 38, printed) + "\n" + _NOTE
    predictions = points.assign(
        information=share, predicted=_predict(result, points), n=confusions.seed.nunique()
    )
    return {"regression_predictions": predictions, "regression_coefficients": coefficients}, summary


def regression_by_seed(
    information: pd.DataFrame, alphabet_size: int, lengths: Sequence[int]
) -> pd.DataFrame:
    """How well each network's own fit predicts its second recall, and how well zero does."""

    def measure(points: pd.DataFrame) -> list[float]:
        share = points.information.to_numpy() / np.log2(alphabet_size)
        second = ((points.recall == 2) & points.length.isin(lengths)).to_numpy()
        predicted, observed = _predict(_fit(points, share), points)[second], share[second]
        errors = [np.mean((predicted - observed) ** 2), np.mean(observed**2)]
        return [*errors, pearson(predicted, observed)]

    networks = dict(iter(information.groupby("seed")))
    return per_seed(networks, None, ["model_error", "zero_error", "r"], measure)

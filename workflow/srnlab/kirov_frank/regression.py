"""The logistic regression of section 4.2.1 (Figure 14).

The paper has five predictors, but lag = time − position exactly. Leaving lag out gives the
same predictions and coefficients that are identified.
"""

import re
import warnings
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.tools.sm_exceptions import ModelWarning

from srnlab.analysis.intervals import summarise
from srnlab.analysis.similarity import pearson
from srnlab.analysis.subjects import per_seed
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.kirov_frank.corpus import CUE
from srnlab.kirov_frank.errors import POINT, mutual_information, shown_lengths
from srnlab.kirov_frank.settings import Shape

PREDICTORS = ["intercept", "backward", "length", "position", "time"]
_NOTE = """
Mixed networks' outputs, pooled. Fitted on first recall at all lengths.
The paper's fifth predictor, lag, equals time - position and is left out.
The standard errors treat outputs as independent, which they are not. The claim's interval
comes from fitting each network apart (regression_by_seed.csv).
"""


def design(points: pd.DataFrame) -> np.ndarray:
    """Give the predictors of each point. `time` is the step at which its symbol is asked for."""
    backward = (points.direction == "backward").to_numpy()
    length, position = points.length.to_numpy(), points.position.to_numpy()
    time = points.recall.to_numpy() * length + np.where(backward, length + 1 - position, position)
    return np.column_stack([np.ones(len(points)), backward, length, position, time])


def _fit(points: pd.DataFrame, share: np.ndarray) -> Any:
    """Fit a binomial GLM to the counts n·share and n·(1 − share). None means no solution."""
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
    """Fit all networks' outputs together, and give the tables and the printed summary.

    Information is taken as a share of the most that a symbol can hold.
    """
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


_SCORES = ["model_error", "zero_error", "r", "first_error", "observed", "predicted"]


def _second_recall_scores(second: pd.DataFrame) -> list[float]:
    """Score the model against two baselines: no information left, and as much as the first time."""
    observed, predicted = second.share.to_numpy(), second.predicted.to_numpy()
    return [
        np.mean((predicted - observed) ** 2),
        np.mean(observed**2),
        pearson(predicted, observed),
        np.mean((second.first_share.to_numpy() - observed) ** 2),
        np.mean(observed),
        np.mean(predicted),
    ]


def regression_by_seed(information: pd.DataFrame, shape: Shape) -> pd.DataFrame:
    """Score how well each network's own fit predicts its second recall.

    The scores are mean squared errors over both directions, and then for each apart.
    """

    mixed, lengths = information[information.task == "mixed"], shown_lengths(shape.max_length)

    def measure(points: pd.DataFrame) -> list[float]:
        share = points.information.to_numpy() / np.log2(shape.alphabet_size)
        points = points.assign(share=share, predicted=_predict(_fit(points, share), points))
        first, second = (points[(points.recall == r) & points.length.isin(lengths)] for r in (1, 2))
        second = second.assign(first_share=first.share.to_numpy())  # the points are in one order
        parts = [second, *(second[second.direction == way] for way in CUE)]
        return [score for part in parts for score in _second_recall_scores(part)]

    columns = [*_SCORES, *(f"{way}_{score}" for way in CUE for score in _SCORES)]
    return per_seed(dict(iter(mixed.groupby("seed"))), None, columns, measure)


def regression_checks(by_seed: pd.DataFrame) -> pd.DataFrame:
    """Summarise each score over networks, for both directions together and for each apart."""
    tall = pd.concat(
        pd.DataFrame({"direction": way, "measure": score, "value": by_seed[prefix + score]})
        for way, prefix in {"both": "", **{way: f"{way}_" for way in CUE}}.items()
        for score in _SCORES
    )
    return summarise(tall, ["direction", "measure"], "value")


def run(files: Files, shape: Shape) -> None:
    tables, size = input_tables(files), shape.alphabet_size
    made, summary = pooled_regression(tables("confusions").query("task == 'mixed'"), size)
    information = tables("information").query("task == 'mixed'")
    by_network = information.groupby(POINT).information.mean().to_numpy() / np.log2(size)
    made["regression_predictions"]["information_by_network"] = by_network
    made["regression_by_seed"] = regression_by_seed(information, shape)
    made["regression_checks"] = regression_checks(made["regression_by_seed"])
    write_tables(files, made)
    files.output("regression_summary").write_text(summary, "utf-8")

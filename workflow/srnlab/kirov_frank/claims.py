"""The paper's claims about training and recall, each reduced to a statistic per network."""

from collections.abc import Iterator

import pandas as pd

from srnlab.engine.history import CONVERGED, FINISHED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables, write_tables
from srnlab.kirov_frank.curve_claims import (
    LENGTHS,
    mixed_claims,
    second_curve_claims,
    single_task_claims,
)
from srnlab.kirov_frank.errors import POINT
from srnlab.kirov_frank.section import PAPER_TASKS
from srnlab.kirov_frank.state_claims import published_values, state_claims
from srnlab.store.tables import Tables
from srnlab.verdicts import TOLERANCE, Claim, bound, claim_tables, direction, pattern, with_remark

CHANCE = 0.5


def training_claims(tables: Tables, max_epochs: int) -> Iterator[Claim]:
    training, errors = tables("training").set_index("seed"), tables("errors")
    by_task = {task: training[training.task == task] for task in PAPER_TASKS}

    def where_stopped(rows: pd.DataFrame, values: pd.Series) -> pd.Series:
        """Without a stopping level there is nothing to reach."""
        return values.astype(float).mask(rows.status == FINISHED)

    reached = {t: where_stopped(rows, rows.status == CONVERGED) for t, rows in by_task.items()}
    yield Claim(
        "training.all_converge",
        "A network learns its task to the required accuracy, within the limit on epochs.",
        "Whether it did, over the networks of all three tasks. The paper says that all did.",
        ("training.csv",),
        pattern(reached),
    )
    epochs = {
        task: where_stopped(rows, rows.epochs.where(rows.status == CONVERGED, max_epochs))
        for task, rows in by_task.items()
        if task != "mixed"
    }
    yield Claim(
        "training.forward_slower",
        "Forward recall takes longer to learn than backward recall.",
        "Epochs, forward minus backward. A network that did not learn in time counts at the limit.",
        ("training.csv",),
        direction(epochs),
    )
    first = errors[errors.recall == 1]
    nulls = {task: first[first.task == task].groupby("seed").nulls.sum() for task in PAPER_TASKS}
    yield Claim(
        "output.never_null",
        "A network never gives the output N (“nothing”) during recall.",
        "Whether it gives no N in the first recall of any string, over the networks of all three "
        "tasks.",
        ("errors.csv",),
        pattern({task: counts == 0 for task, counts in nulls.items()}),
    )


def _regression_claim(fits: pd.DataFrame) -> Claim:
    return Claim(
        "extended.regression_captures",
        "For longer strings, a regression that is fitted to the first recall does well at "
        "capturing the second.",
        "Lengths 5–7, each network fitted apart: the model's mean squared error on the second "
        "recall's mutual information, minus that of assuming that the second equals the first.",
        ("regression_by_seed.csv",),
        with_remark(
            direction({"mixed": fits.model_error - fits.first_error}, above=False),
            f"the regression's squared error is {fits.model_error.mean():.3f}, and that of "
            f"assuming that nothing is left is {fits.zero_error.mean():.3f}",
        ),
    )


def extended_claims(tables: Tables) -> Iterator[Claim]:
    errors = tables("errors")
    shown = errors[(errors.task == "mixed") & errors.length.isin(LENGTHS)]
    first, second = (shown[shown.recall == r].groupby("seed").error.mean() for r in (1, 2))
    yield Claim(
        "extended.second_worse",
        "A second recall, in the other direction, is worse than the first.",
        "Mixed networks, lengths 5–7: mean error of the second recall minus that of the first.",
        ("errors.csv",),
        direction({"mixed": second - first}),
    )
    yield Claim(
        "extended.second_beats_chance",
        "The second recall is usually better than chance.",
        "Mixed networks, lengths 5–7: mean error of the second recall, against 0.5.",
        ("errors.csv",),
        with_remark(
            direction({"mixed": second}, above=False, threshold=CHANCE),
            f"just repeating the last answer has an error rate of {shown.repeat_error.mean():.2f}",
        ),
    )
    by_point = shown.pivot(index="seed", columns=POINT, values="error")
    yield Claim(
        "extended.never_above_chance",
        "Error rates above chance do not arise in practice.",
        f"The largest mean error among the points of Figure 13, against chance plus {TOLERANCE}.",
        ("errors.csv",),
        bound("mixed", by_point, CHANCE + TOLERANCE),
    )
    yield from second_curve_claims(errors)
    yield _regression_claim(tables("regression_by_seed").set_index("seed"))


def judge(tables: Tables, max_epochs: int) -> list[Claim]:
    """Judge every claim: of a reading, of a further set of its seeds, or of a cell of a grid."""
    return [
        *training_claims(tables, max_epochs),
        *single_task_claims(tables("errors")),
        *mixed_claims(tables("errors")),
        *state_claims(tables, published_values(tables)),
        *extended_claims(tables),
    ]


def run(files: Files, reading: str, fitted: list[str], judged: bool, max_epochs: int) -> None:
    """Judge the claims under one reading. Only a reading with the paper's corpus is `judged`."""
    claims = judge(input_tables(files), max_epochs) if judged else []
    write_tables(files, claim_tables(claims, "kirov_frank", reading, fitted))

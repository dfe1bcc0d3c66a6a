"""The paper's claims about training and recall, each reduced to a statistic per network."""

from collections.abc import Iterator, Mapping

import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.engine.outcome import CONVERGED, FINISHED
from srnlab.steps.files import Files
from srnlab.steps.tables import input_tables, write_tables
from srnlab.store.tables import Tables
from srnlab.studies.kirov_frank.replication.recall import POINT
from srnlab.studies.kirov_frank.replication.state_claims import published_values, state_claims
from srnlab.studies.kirov_frank.settings import PAPER_TASKS
from srnlab.verdicts import Claim, claim_tables, direction, fact

LENGTHS = (5, 6, 7)
CHANCE = 0.5


def _curves(errors: pd.DataFrame, task: str, way: str, length: int) -> pd.DataFrame:
    """Give the errors of the first recall as a table of seeds × positions."""
    rows = errors.query("task == @task and direction == @way and recall == 1 and length == @length")
    table = rows.pivot(index="seed", columns="position", values="error")
    return table.reindex(columns=range(1, length + 1))


def _bow(errors: pd.DataFrame, task: str) -> pd.Series:
    curves = _curves(errors, task, "forward", 7)
    return curves[[4, 5]].mean(axis=1) - curves[[1, 7]].max(axis=1)


def _dip(errors: pd.DataFrame, task: str, length: int) -> pd.Series:
    curves = _curves(errors, task, "backward", length)
    return curves[3] - curves[[1, 2]].mean(axis=1)


def training_claims(tables: Tables, max_epochs: int) -> Iterator[Claim]:
    training, errors = tables("training").set_index("seed"), tables("errors")
    by_task = {task: training[training.task == task] for task in PAPER_TASKS}

    def where_stopped(rows: pd.DataFrame, values: pd.Series) -> pd.Series:
        """Without a stopping level there is nothing to reach."""
        return values.astype(float).mask(rows.status == FINISHED)

    reached = {t: where_stopped(rows, rows.status == CONVERGED) for t, rows in by_task.items()}
    count, total = sum(int(v.sum()) for v in reached.values()), sum(map(len, reached.values()))
    yield Claim(
        "training.all_converge",
        "Every network reaches the criterion before the cap on epochs.",
        "The share of networks, over the three tasks, that converged. It must be 1.",
        ("training.csv",),
        fact(count == total, count / max(total, 1), f"{count} of {total} converged", reached),
    )
    epochs = {
        task: where_stopped(rows, rows.epochs.where(rows.status == CONVERGED, max_epochs))
        for task, rows in by_task.items()
        if task != "mixed"
    }
    yield Claim(
        "training.forward_slower",
        "Forward recall takes longer to learn than backward recall.",
        "Epochs, forward minus backward. An unconverged network counts at the cap.",
        ("training.csv",),
        direction(epochs),
    )
    first = errors[errors.recall == 1]
    nulls = {task: first[first.task == task].groupby("seed").nulls.sum() for task in PAPER_TASKS}
    count = int(sum(values.sum() for values in nulls.values()))
    yield Claim(
        "output.never_null",
        "Networks never give the null symbol during recall.",
        "The number of N outputs during first recall, over all strings and networks. It must be 0.",
        ("errors.csv",),
        fact(count == 0, count, f"{count} null outputs during recall", nulls),
    )


def _monotonic_claim(errors: pd.DataFrame) -> Claim:
    curves = {length: _curves(errors, "backward", "backward", length) for length in LENGTHS}
    falls = pd.concat([table[1] - table[length] for length, table in curves.items()], axis=1)
    rises = pd.concat(
        table.diff(axis=1).iloc[:, 1:].melt(var_name="position").assign(length=length)
        for length, table in curves.items()
    )
    intervals = summarise(rises, ["length", "position"], "value", sum(LENGTHS) - len(LENGTHS))
    reliable, falling = int((intervals.low > 0).sum()), int((falls.mean() > 0).sum())
    return Claim(
        "errors.backward_monotonic",
        "In backward recall, error falls steadily with position.",
        "Lengths 5–7: mean error is lower at the last position than at the first, and no rise "
        "between neighbours has its simultaneous 95% interval above 0. The estimate counts "
        "such rises; a seed's value is its mean fall.",
        ("errors.csv",),
        fact(
            falling == len(LENGTHS) and reliable == 0,
            reliable,
            f"error falls overall at {falling} of 3 lengths, with {reliable} reliable rises",
            {"backward": falls.mean(axis=1)},
        ),
    )


def error_claims(errors: pd.DataFrame) -> Iterator[Claim]:
    bow = "the mean error at positions 4–5 minus the higher of the two ends"
    yield Claim(
        "errors.forward_bowed",
        "In forward recall, the middle of a string is recalled worst.",
        f"Length 7: {bow}.",
        ("errors.csv",),
        direction({"forward": _bow(errors, "forward")}),
    )
    yield _monotonic_claim(errors)
    yield Claim(
        "errors.mixed_forward_more_bowed",
        "The forward curve is more bowed in mixed networks than in forward ones.",
        f"Length 7: {bow}, in mixed minus forward networks.",
        ("errors.csv",),
        direction({task: _bow(errors, task) for task in ("mixed", "forward")}),
    )
    for length in LENGTHS:
        yield Claim(
            f"errors.mixed_backward_dip.{length}",
            f"Mixed networks' backward error dips at the first two positions (length {length}).",
            "Error at position 3 minus the mean of positions 1–2, in mixed minus backward "
            "networks.",
            ("errors.csv",),
            direction({task: _dip(errors, task, length) for task in ("mixed", "backward")}),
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
        direction({"mixed": second}, above=False, threshold=CHANCE),
    )
    points = 4 * sum(LENGTHS)
    above = int((summarise(shown, POINT, "error", points).low > CHANCE).sum())
    yield Claim(
        "extended.never_above_chance",
        "Error is nowhere above chance.",
        "The number of points of Figure 13 whose simultaneous 95% interval lies above 0.5. It "
        "must be 0. A seed's value is its highest error.",
        ("errors.csv",),
        fact(
            above == 0,
            above,
            f"{above} of {points} points lie reliably above chance",
            {"mixed": shown.groupby("seed").error.max()},
        ),
    )
    fits = tables("regression_by_seed").set_index("seed")
    yield Claim(
        "extended.regression_predicts",
        "A regression fitted to the first recall predicts the second.",
        "Lengths 5–7, each network fitted apart: the model's mean squared error on the second "
        "recall's mutual information, minus that of always predicting 0.",
        ("regression_by_seed.csv",),
        direction({"mixed": fits.model_error - fits.zero_error}, above=False),
    )


def all_claims(tables: Tables, published: Mapping[str, float], max_epochs: int) -> list[Claim]:
    return [
        *training_claims(tables, max_epochs),
        *error_claims(tables("errors")),
        *state_claims(tables, published),
        *extended_claims(tables),
    ]


def run(files: Files, reading: str, fitted: list[str], judged: bool, max_epochs: int) -> None:
    """Judge the claims under one reading. Only a reading with the paper's corpus is `judged`."""
    tables = input_tables(files)
    claims = all_claims(tables, published_values(tables), max_epochs) if judged else []
    write_tables(files, claim_tables(claims, "kirov_frank", reading, fitted))

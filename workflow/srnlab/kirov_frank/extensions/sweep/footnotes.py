"""The paper's footnotes on training, which only the sweep can judge."""

from dataclasses import replace

import pandas as pd

from srnlab.analysis.intervals import summarise
from srnlab.engine.history import CONVERGED
from srnlab.kirov_frank.section import PAPER_TASKS
from srnlab.verdicts import (
    INCONCLUSIVE,
    TOLERANCE,
    Claim,
    Judgement,
    direction,
    pattern,
    with_remark,
)

_ABOUT_80 = 0.9  # the accuracy up to which "about 80%" is taken to reach


def convergence(training: pd.DataFrame) -> pd.DataFrame:
    groups = training.assign(converged=training.status == CONVERGED).groupby(
        ["task", "backpropagation", "target_accuracy", "hidden_units"], dropna=False
    )
    counts = groups.agg(networks=("seed", "size"), converged=("converged", "sum")).reset_index()
    has_level = counts.target_accuracy.notna()  # without one there is nothing to reach
    return counts.assign(
        converged=counts.converged.where(has_level).astype("Int64"),
        share=(counts.converged / counts.networks).where(has_level),
    )


def best_cells(training: pd.DataFrame) -> pd.DataFrame:
    """Give, for each task and size, the networks of the cell that does best.

    Settings that break at one size would otherwise count against that size. Only cells with
    full backpropagation and the highest stopping level compete; a diverged network scores 0.
    """
    stop = training.target_accuracy.fillna(2)
    rows = training[(training.backpropagation == "full") & (stop == stop.max())]
    rows = rows.assign(exact_accuracy=rows.exact_accuracy.fillna(0))
    means = rows.groupby(["task", "hidden_units", "cell"], as_index=False).exact_accuracy.mean()
    best = (
        means.sort_values("exact_accuracy", kind="stable").groupby(["task", "hidden_units"]).tail(1)
    )
    return rows.merge(best[["task", "cell"]]).sort_values(["task", "hidden_units", "seed"])


def capacity(training: pd.DataFrame) -> pd.DataFrame:
    return summarise(best_cells(training), ["task", "hidden_units", "cell"], "exact_accuracy")


def _one_step_fails(training: pd.DataFrame, task: str) -> Judgement:
    rows = training.query(
        "task == @task and backpropagation == 'one_step' and hidden_units == 20"
        " and target_accuracy == 0.8"
    )
    reached = rows.status == CONVERGED
    best = reached.groupby(rows.cell).mean().nlargest(1).index
    in_best = rows[rows.cell.isin(best)].set_index("seed")
    return with_remark(
        pattern({f"one-step {task}": in_best.status != CONVERGED}),
        f"in all {rows.cell.nunique()} cells, {reached.sum()} of {len(rows)} reached 80%",
    )


def _units_stop_helping(training: pd.DataFrame, task: str) -> Judgement:
    rows = best_cells(training).query("task == @task").set_index("seed")
    sizes = sorted(set(rows.hidden_units))[-2:]
    if len(sizes) < 2:
        reason = "the grid needs two sizes with full backpropagation"
        return Judgement("direction", INCONCLUSIVE, reason)
    by_size = {f"{n}-unit": rows.exact_accuracy[rows.hidden_units == n] for n in sizes[::-1]}
    gain = direction(by_size, above=False, threshold=TOLERANCE)
    gain = with_remark(
        gain,
        f"going from {sizes[0]} to {sizes[1]} units changes the accuracy by {gain.estimate:+.3f} "
        f"(95% CI {gain.low:+.3f} to {gain.high:+.3f})",
    )
    if (rows.status[rows.hidden_units == sizes[0]] == CONVERGED).mean() > 0.5:
        remark = f"but most {sizes[0]}-unit networks are stopped before they show their limit"
        return with_remark(replace(gain, verdict=INCONCLUSIVE), remark)
    return gain


def _twenty_units_limit(training: pd.DataFrame, task: str) -> Judgement:
    rows = best_cells(training).query("task == @task and hidden_units == 20").set_index("seed")
    judgement = direction(
        {f"20-unit {task}": rows.exact_accuracy}, above=False, threshold=_ABOUT_80
    )
    if len(rows) and rows.target_accuracy.iloc[0] < _ABOUT_80:
        reason = f"the grid stops its networks before they could pass {_ABOUT_80}"
        return replace(judgement, verdict=INCONCLUSIVE, reason=reason)
    return with_remark(judgement, f"the best cell's networks reach {judgement.estimate:.3f}")


def footnote_claims(training: pd.DataFrame) -> list[Claim]:
    one_step = [
        Claim(
            f"footnote.one_step_fails.{task}",
            f"With one-step backpropagation, a network of 20 units does not reach 80% ({task}).",
            "Whether a network fails, in the one-step cell of 20 units in which most succeed.",
            ("training.csv",),
            _one_step_fails(training, task),
        )
        for task in PAPER_TASKS
    ]
    limits = [
        Claim(
            f"footnote.twenty_units_limit.{task}",
            f"Twenty units reach a limit of about 80% ({task}).",
            f"Exact accuracy of the 20-unit networks in their best cell, against {_ABOUT_80}.",
            ("capacity.csv",),
            _twenty_units_limit(training, task),
        )
        for task in PAPER_TASKS
    ]
    more_units = [
        Claim(
            f"footnote.units_stop_helping.{task}",
            f"There seems to be a limit to how much more hidden units help ({task}).",
            "Exact accuracy at the grid's largest size minus that at the next, each in its best "
            f"cell, against our tolerance of {TOLERANCE}.",
            ("capacity.csv",),
            _units_stop_helping(training, task),
        )
        for task in PAPER_TASKS
    ]
    return [*one_step, *more_units, *limits]

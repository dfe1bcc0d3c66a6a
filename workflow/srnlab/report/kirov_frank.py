"""What our controls found, in sentences. Every number and answer comes from a table."""

from collections.abc import Iterator

import pandas as pd

from srnlab.analysis.answers import MIN_NETWORKS, Interval
from srnlab.engine.history import CONVERGED
from srnlab.kirov_frank.section import PAPER_SHAPE
from srnlab.store.results import Results
from srnlab.verdicts import REPLICATES, standings
from srnlab.wording import counted, joined, quoted, span

NAME = "kirov_frank"
_STACK_FIT = "fit.backward.stack"
_SWEPT = {
    "packing": "the most bits in a dimension",
    "separation": "the separation score",
    "span_kappa": "the span formula's κ",
    "span_gain": "that κ less the majority's",
}


def _by_reading(results: Results, table: str) -> Iterator[tuple[str, pd.DataFrame]]:
    for reading in results.readings(NAME):
        if not (rows := results.table(f"{reading.folder}/controls/{table}")).empty:
            yield reading.name, rows


def findings(results: Results) -> list[str]:
    """Set the paper's fit to a stack beside that of a system which stores nothing."""
    identity = results.table(f"{NAME}/ideal/{PAPER_SHAPE.folder}/identity_fit")
    published = results.claims.published[results.claims.claim == _STACK_FIT]
    if identity.empty or published.empty:
        return []
    return [
        "A system whose states have nothing in common scores "
        f"{identity.set_index('model').r['stack']:.2f} on the measure that gave the paper its "
        f"{published.iloc[0]:.2f} for a stack."
    ]


def _untrained(results: Results) -> Iterator[str]:
    best = dict(_by_reading(results, "best_fits"))
    for reading, control in _by_reading(results, "untrained_claims"):
        claims = results.claims
        trained = claims[(claims.reading == reading) & (claims.claim == _STACK_FIT)].estimate.item()
        before = control.estimate[control.claim == _STACK_FIT].item()
        if pd.isna(trained):
            continue
        wins = best[reading].query("task == 'backward' and state == 'trained'").iloc[0]
        yield (
            f"Under {quoted(reading)}, backward networks fit the stack with r = {before:.2f} "
            f"before training and {trained:.2f} after it. The stack is the best of the machines "
            f"for {wins.best} of {wins.n} trained ones. Of the {len(control)} claims about hidden "
            f"states, {(control.verdict == REPLICATES).sum()} replicate in untrained networks."
        )


def _packing(results: Results) -> Iterator[str]:
    for reading, rows in _by_reading(results, "packing_checks_summary"):
        rows = rows[(rows.state == "trained") & (rows.n >= MIN_NETWORKS)]
        used, searched = (rows[rows.subspace == kind] for kind in ("used", "searched"))
        if len(searched):
            yield (
                f"Under {quoted(reading)}, strings of {used.length.min()} to "
                f"{used.length.max()} symbols give {span(used['mean'])} bits. A search "
                f"for the dimensions that suit recall best gives {span(searched['mean'])}."
            )


def _second_recall(results: Results) -> Iterator[str]:
    for reading, rows in _by_reading(results, "second_recall_summary"):
        glued = rows.query("state == 'glued' and measure == 'advantage'")
        for row in glued[glued.n >= MIN_NETWORKS].itertuples():
            points = Interval(100 * row.mean, 100 * row.low, 100 * row.high)
            yield (
                f"Under {quoted(reading)}, the advantage of the glued networks over repeating is "
                f"{points} percentage points."
            )


def _reaching(results: Results, claim: str) -> list[str]:
    """Say how many networks reach a published correlation, on all the seeds that were judged."""
    rows = standings(results.claims[results.claims.claim == claim], results.table("stability"))
    rows = rows[rows.total > 0]
    if rows.empty:
        return []
    counts = [
        f"{count:.0f} of {total:.0f} under {quoted(reading)}"
        for count, total, reading in zip(rows["count"], rows.total, rows.reading, strict=True)
    ]
    return [f"Networks that reach it: {joined(counts)}."]


def _sweep(results: Results) -> Iterator[str]:
    training = results.table(f"{NAME}/sweep/training")
    yield (
        f"The sweep trained {counted(len(training), 'network')} in "
        f"{counted(training.cell.nunique(), 'cell')}, with {training.hidden_units.min()} to "
        f"{training.hidden_units.max()} hidden units. {(training.status == CONVERGED).sum():,} "
        f"of them converged. An answer needs {MIN_NETWORKS} of each task that it uses."
    )
    for question, rows in results.table(f"{NAME}/sweep/cell_answers").groupby("question"):
        counts = [f"{answer} in {count}" for answer, count in rows.answer.value_counts().items()]
        yield f"{question} Over the cells, the answer is {joined(counts)}."
    statistics = results.table(f"{NAME}/sweep/cell_statistics").query("n >= @MIN_NETWORKS")
    for name, rows in statistics.groupby("statistic", sort=False):
        yield f"In cells with enough networks, {_SWEPT[str(name)]} is {span(rows['mean'])}."


def details(results: Results) -> dict[str, list[str]]:
    return {
        "untrained": list(_untrained(results)),
        "queue": _reaching(results, "fit.forward.queue"),
        "stack": [*_reaching(results, _STACK_FIT), *findings(results)],
        "second_recall": list(_second_recall(results)),
        "controls/learned_fractal": list(_packing(results)),
        "sweep": list(_sweep(results)) if "sweep" in results.manifest.extras else [],
    }
